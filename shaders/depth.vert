#include "mesh.glsl"
