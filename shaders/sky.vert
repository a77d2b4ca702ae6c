// A BACKDROP is so smooth that its colour is worked out only at the corners of a grid, of one strip to each row.
#include "air.glsl"
#include "tone.glsl"

#ifdef BACKDROP
out vec2 screen;
out vec3 plain;

void main() {
    screen = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) * (2.0 / float(BACKDROP_CELLS)) - 1.0;
    plain = toScreen(backdrop(seenAlong(ahead(screen))));
    gl_Position = vec4(screen, 1.0, 1.0);
}
#else
#include "screen.glsl"
#endif
