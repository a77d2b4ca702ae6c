#ifdef DEFERRED
#include "screen.glsl"
#else
#include "mesh.glsl"
#endif
