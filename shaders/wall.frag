#include "light.glsl"
#include "grain.glsl"
#include "marks.glsl"

uniform vec3 rockColor;

in vec3 near;
in float top;
in vec3 facing;
out vec4 pixel;

void main() {
    vec3 normal = normalize(facing);
    float height = (near.y + eye.y - baseLevel) / landSize, buried = (top - near.y - eye.y) / landSize;
#ifdef CUT
    float along = dot((near + eye).xz, vec2(1.0, 0.6)) / landSize;
#else
    float along = dot((near + eye).xz, abs(normal.zx)) / landSize;
#endif
    // Noise stretched along the wall makes strata.
    float fold = grainAt(vec2(along * 0.25, height * 0.2)).r;
    float strata = grainAt(vec2(along * 0.06, height * 2.2 + fold * 0.05)).r;
    vec3 albedo = mix(vec3(0.15, 0.095, 0.062), vec3(0.33, 0.235, 0.155), smoothstep(-0.3, 0.35, strata));
#ifdef MATERIALS
    albedo = mix(albedo, toLinear(rockColor) * (0.8 + strata), 0.5);
#endif
    albedo *= 0.45 + 0.55 * smoothstep(0.002, 0.012, buried);
    vec3 color = lit(albedo, 1.0, normal, near, vec2(0.8, 1.2 + 2.0 * min(height, 0.15)));
    pixel = vec4(emitted(color, near), 1.0);
#if defined(CUT) && !defined(BORDER)
    if (isLeftOut(cellUnder(near))) {
        discard;
    }
#endif
}
