// How far ahead of the eye the land is, more exactly than the depth buffer can say.
#include "marks.glsl"

#if defined(CUT) || defined(TOP)
in vec3 near;
#endif
out float depth;

void main() {
#ifdef TOP
    depth = -near.y;
#else
    depth = 1.0 / gl_FragCoord.w;
#endif
#ifdef CUT
    if (isLeftOut(cellUnder(near))) {
        discard;
    }
#endif
}
