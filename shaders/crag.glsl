// Relief that is finer than the mesh, from the pictures of texture.Surfaces.
#include "grain.glsl"

uniform sampler2DArray surfaces;
// The eye in repeats, and the repeats in a metre: for four sizes of crag, for the surfaces' own grain, and for crowns.
uniform vec4 repeats[6];

const float SOIL = 0.0, GRASS = 1.0, SAND = 2.0, SCREE = 3.0, ROCK = 4.0, SNOW = 5.0, CANOPY = 6.0;

// Heights and tones have a mean of 0, and most lie within a third of that. Slopes are rises per metre.
struct Relief {
    vec3 slope;
    float height, tone;
};

vec3 placeIn(vec4 size, vec3 near) { return size.xyz + near * size.w; }

// One surface, projected along the axis that is nearest to the normal, so that cliffs are not stretched.
// A pixel spans the given share of a repeat.
Relief reliefAt(float surface, vec3 place, vec3 normal, float pixel) {
    vec3 facing = abs(normal);
    bool level = facing.y > max(facing.x, facing.z), east = facing.x > facing.z;
    vec2 uv = level ? place.xz : vec2(east ? place.z : place.x, place.y);
    vec4 texel = textureLod(surfaces, vec3(uv, surface), log2(pixel * SURFACE_SIDE)) - 0.5;
    vec3 slope = level ? vec3(texel.g, 0.0, texel.b) : east ? vec3(0.0, texel.bg) : vec3(texel.gb, 0.0);
    return Relief(4.0 * slope, texel.r, texel.a);
}

vec3 tilted(vec3 normal, vec3 slope) { return normalize(normal - slope + normal * dot(normal, slope)); }

// Rock of all sizes. Each is bent and shifted by the one before, which hides its repeats, and is
// projected by that one's faces, so that projections change where the rock has an edge anyway.
Relief cragsAt(vec3 near, vec3 normal, float metres, vec3 bend) {
#ifdef FINE_DETAIL
    const int sizes = 4;
#else
    const int sizes = 3;
#endif
    Relief sum = Relief(vec3(0.0), 0.0, 0.0);
    for (int i = 0; i < sizes; i++) {
        float pixel = metres * repeats[i].w;
        Relief crags = reliefAt(ROCK, placeIn(repeats[i], near) + bend, normal - 0.5 * sum.slope, pixel);
        // Crags fade before their repeats are small enough to notice, and give way to smaller ones close by.
        float shown = (1.0 - smoothstep(0.012, 0.04, pixel)) * (0.35 + 0.65 * smoothstep(0.0, 0.0012, pixel));
        sum.slope += shown * crags.slope;
        sum.tone += shown * crags.tone;
        sum.height += (0.9 - 0.12 * float(i)) * (crags.height + 0.6 * crags.tone);
        bend = vec3(0.12, 0.05, -0.1) * crags.height + 2.0 * bend;
    }
    return sum;
}

// A slope and a value for a stone of its own, from the grain, which unlike the surfaces is there at every quality.
vec4 solidCrags(vec3 place, vec3 normal) {
    vec3 weight = normal * normal;
    weight *= weight;
    weight /= weight.x + weight.y + weight.z;
    vec4 x = grainAt(place.zy) * weight.x, y = grainAt(place.xz) * weight.y, z = grainAt(place.xy) * weight.z;
    return 1.5 * vec4(y.g + z.g, x.b + z.b, x.g + y.b, x.r + y.r + z.r);
}
