#ifdef STONY
#include "crag.glsl"

in vec3 surface;
in vec3 facing;
#endif

in vec3 color;
out vec4 pixel;

void main() {
    pixel = vec4(color, 1.0);
#ifdef STONY
    vec4 crags = solidCrags(0.14 * surface, facing);
    pixel.rgb *= 1.0 + (0.38 - 0.22 * abs(facing.y)) * (crags.w - dot(crags.xyz, toSun));
#endif
}
