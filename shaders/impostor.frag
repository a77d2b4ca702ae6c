#include "foliage.glsl"

uniform sampler2D foliage; // what portrait.frag has drawn

in vec2 place;
flat in float nextView;
flat in vec3 sunInView;
flat in vec3 barkTint;
out vec4 pixel;

void main() {
    // It holds the tone, the normal as seen, and the cover, by which the rest are multiplied.
    vec4 seen = texture(foliage, place);
#ifdef SHADOW
    pixel = vec4(1.0 - 0.94 * smoothstep(0.2, 0.6, seen.a));
#else
#ifdef DETAIL
    seen = mix(seen, texture(foliage, place + vec2(0.0, 1.0 / float(VIEWS))), nextView);
#endif
    if (seen.a < 0.38 || seen.r < (1.0 - handover) * seen.a) {
        discard;
    }
    seen.rgb /= seen.a;
    vec3 normal = vec3(2.0 * seen.gb - 1.0, 0.0);
    normal.z = 0.85 * sqrt(max(1.0 - dot(normal, normal), 0.0));
    float leafy = smoothstep(0.0, 0.08, seen.r);
    vec3 tint = mix(barkTint, vec3(1.0), leafy);
    pixel = vec4(foliageColor(tint, mix(0.5, 1.25 * seen.r, leafy), dot(normal, sunInView)), 1.0);
#endif
}
