// What water mirrors. Rays are followed over the heights, so that land off the screen shows too.
#include "air.glsl"
#include "ground.glsl"
#include "light.glsl"

vec3 mirroredSky(vec3 near, vec3 ray) {
#if defined(DIRECT) && defined(BLOCK)
    vec3 color = skyAbove + skyAround * (1.0 - ray.y);
#else
    vec3 color = skyColor(ray, ray.y);
#endif
#ifdef CLOUDS
    float metres = (cloudBase + 0.3 * cloudDepth - eye.y - near.y) / max(ray.y, 0.02);
    float cloud = cloudDensity(near.xz + ray.xz * metres, 0.3) * exp2(-0.45 * metres / landSize);
    color = mix(color, skyAbove + skyAround + 0.4 * sunlight, 0.8 * cloud);
#endif
    return color;
}

// How far the land stands over a ray, as a tangent, some metres along it.
float landOver(vec3 near, vec3 ray, float metres) {
    vec3 point = near + ray * metres;
    vec2 cell = folded(cellUnder(point));
    bool onMap = cell == clamp(cell, vec2(0.0), lastCell) && !isLeftOut(cell);
    return onMap ? (smoothHeightAt(cell) - point.y - eye.y) / metres : -1.0;
}

// The light that arrives at a point on the water along a rising ray.
vec3 mirrored(vec3 near, vec3 ray) {
    vec3 color = mirroredSky(near, ray);
#if MIRROR_STEPS > 0 && !defined(TOP)
    float nearest = 0.002 * landSize;
    float reach = clamp((seaLevel + 1.2 * levelSpan - near.y - eye.y) / ray.y, 2.0 * nearest, landSize);
    float growth = pow(reach / nearest, 1.0 / float(MIRROR_STEPS - 1));
    // Each of these is a distance, and how far the land is over the ray there.
    vec2 before = vec2(0.0, -ray.y), here = vec2(nearest, landOver(near, ray, nearest));
    for (int i = 1; i < MIRROR_STEPS && here.y < 0.0; i++) {
        before = here;
        here.x *= growth;
        here.y = landOver(near, ray, here.x);
    }
    float metres = mix(before.x, here.x, clamp(before.y / (before.y - here.y - 1e-6), 0.0, 1.0));
    vec3 hit = near + ray * metres;
    vec2 cell = cellUnder(hit);
    vec3 normal = normalAt(cell, 0.02 * metres);
    vec3 albedo = toLinear(groundColor(folded(cell), hit.y + eye.y, normal.y, 0.02 * metres).rgb);
    vec3 land = lit(albedo, 1.0, steepened(normal, hillshade * stretch), hit, shadeAt(hit));
    color = mix(color, land, here.y < 0.0 ? 0.0 : exp2(-metres * hazeDensity));
#endif
    return color;
}
