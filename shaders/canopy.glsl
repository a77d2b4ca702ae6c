// Forest that is too far for single trees, drawn as treetops on the ground.
#include "crag.glsl"

uniform float treeReach; // the metres from the eye within which single trees are drawn

struct Canopy {
    float cover;
    vec3 tint, normal;
    vec2 shade; // the shares of the sun and of the sky that the crowns leave each other
};

// The canopy where trees cover a share of the ground. Clumps is noise that gathers them.
Canopy canopyAt(vec3 near, vec3 normal, float metres, float share, float clumps, vec3 bend) {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 place = placeIn(repeats[5], near) + bend;
    float pixel = metres * repeats[5].w, blurred = smoothstep(0.006, 0.04, pixel);
    Relief crowns = reliefAt(CANOPY, place, up, pixel);
    Relief sunward = reliefAt(CANOPY, place + 0.016 * vec3(sunHeading, 0.0).xzy, up, pixel);
    // Stands of taller and shorter trees still show when crowns are too small to.
    Relief stands = reliefAt(CANOPY, placeIn(repeats[0], near) + bend, up, metres * repeats[0].w);

    Canopy canopy;
    float edge = 0.04 + 0.3 * blurred;
    float chance = 0.5 + 1.3 * crowns.tone - 0.4 * crowns.height - 0.45 * clumps;
    canopy.cover = smoothstep(-edge, edge, 1.25 * share - 0.1 - chance) * min(8.0 * share, 1.0);
    canopy.cover *= smoothstep(0.6 * treeReach, treeReach + 1e-3, seenFrom(near));
    float hue = crowns.tone + 0.6 * blurred * stands.tone + 0.3 * clumps;
    canopy.tint = max(1.0 + hue * vec3(1.5, 1.0, 0.3), 0.2);
    canopy.normal = tilted(normalize(normal + up), 0.8 * crowns.slope + 0.45 * blurred * stands.slope);
    float over = sunward.height - crowns.height - 0.25 * toSun.y;
    float height = crowns.height + 0.6 * blurred * stands.height;
    canopy.shade = vec2(1.0 - 0.85 * smoothstep(-0.12, 0.1, over), 1.0) * clamp(0.85 + 1.7 * height, 0.15, 1.2);
    return canopy;
}
