#include "ribbon.glsl"
