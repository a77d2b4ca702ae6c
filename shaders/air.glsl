// The sky, and the haze that takes its colour.
#include "land.glsl"

uniform sampler2D sky; // a view.Sky

// The sky's light along a ray, were that to rise by up in each metre. Below the horizon it is the horizon's.
vec3 skyColor(vec3 ray, float up) {
    float sunward = dot(ray.xz, sunHeading) * inversesqrt(max(1.0 - up * up, 1e-4));
    return textureLod(sky, sqrt(max(vec2(0.5 - 0.5 * sunward, up), 0.0)), 0.0).rgb;
}

// The sky tilts with a camera that looks down on the block, to stay a backdrop.
// Being darker so far up, it is brightened to match.
vec3 backdrop(vec3 ray) { return skyColor(ray, dot(ray, skyUp) + horizonDip) * (1.0 + 2.7 * horizonDip); }

// Light from a point, as it arrives through the air. Blue is the first to give way, and the air is thickest low down.
vec3 hazed(vec3 color, vec3 near) {
#ifdef HAZE
    float low = 1.0 - clamp((near.y + eye.y - seaLevel) / levelSpan, 0.0, 1.0);
    float thickness = max(length(near) - hazeStart, 0.0) * hazeDensity * (0.45 + 0.75 * low * low);
    // Near air lies partly in the land's shadow, so only far air has all of the horizon's glow.
    vec3 glow = skyAbove + skyAround;
#ifdef BLOCK
    return mix(color, glow, thickness / (1.0 + thickness) * vec3(0.65, 0.8, 1.0));
#else
    float shown = 1.0 - smoothstep(0.4 * sight, sight, length(near.xz));
#ifdef MIRRORED
    float beyond = beyondEdge(cellUnder(near));
    thickness += 0.6 * beyond;
    shown *= 1.0 - smoothstep(0.35, 0.95, beyond);
#endif
    vec3 veil = 1.0 - shown * exp2(-thickness * vec3(0.8, 1.05, 1.5));
    return mix(color, mix(glow, backdrop(seenAlong(near)), 0.15 + 0.85 * veil.g), veil);
#endif
#else
    return color;
#endif
}
