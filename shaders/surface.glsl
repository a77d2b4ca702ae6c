// The ground from close by. Its materials' blend is parted along crisp borders, and each has its own surface.
#include "canopy.glsl"
#include "grain.glsl"
#include "ground.glsl"
#include "tone.glsl"

const int sheets = int(SHEETS + 0.5);

uniform sampler2DArray weights; // four materials to a sheet
// Times a sheet's weights, these give: sRGB and roughness; the shares of sand, scree, rock and snow;
// and the shares of soil and of grass, the strength of strata, and the share that has a texture of its own.
uniform mat4 looks[sheets], stony[sheets], others[sheets];

#ifdef DESIGNS
const int designCount = int(DESIGNS + 0.5);
uniform sampler2DArray designs;          // the materials' own textures
uniform vec4 designRepeats[designCount]; // as repeats
uniform vec4 designMeans[designCount];   // and in w, the material's place

// How many times its mean a material's own texture is at a point.
vec3 designAt(int design, vec3 near, vec3 normal, float metres) {
    vec3 place = placeIn(designRepeats[design], near), share = pow(abs(normal), vec3(8.0));
    float level = log2(metres * designRepeats[design].w * float(textureSize(designs, 0).x));
    vec4 texel = share.y * textureLod(designs, vec3(place.xz, design), level) +
        share.x * textureLod(designs, vec3(place.z, -place.y, design), level) +
        share.z * textureLod(designs, vec3(place.x, -place.y, design), level);
    texel /= share.x + share.y + share.z;
    return (texel.rgb + 0.004) / (designMeans[design].rgb + 0.004) + 1.0 - texel.a;
}
#endif

struct Surface {
    vec3 albedo, normal;
    float roughness;
    vec2 shade; // the shares of the sun and of the sky that its own relief leaves
};

// Shares of the ground, by surface.
struct Shares {
    vec4 stony, others; // as the matrices give them
};

Shares sharesOf(vec4 held[sheets]) {
    Shares shares = Shares(vec4(0.0), vec4(0.0));
    for (int i = 0; i < sheets; i++) {
        shares.stony += stony[i] * held[i];
        shares.others += others[i] * held[i];
    }
    return shares;
}

vec4 lookOf(vec4 held[sheets]) {
    vec4 look = vec4(0.0);
    for (int i = 0; i < sheets; i++) {
        look += looks[i] * held[i];
    }
    return look;
}

// Gives each point to the surface that is strongest there. Rock takes what stands out, and the others fill in
// between, each with a luck of its own. A sharpness of 0 changes nothing.
void part(inout vec4 held[sheets], float proud, vec2 luck, float sharpness) {
    Shares shares = sharesOf(held);
    vec4 hard = log2(shares.stony + 1e-4) + vec4(luck.x - proud, -luck.y, 4.2 * proud, -2.4 * proud + 0.5 * luck.x);
    vec2 soft = log2(shares.others.xy + 1e-4) + vec2(luck.y + proud, -0.5 * luck.x);
    float most = max(max(max(hard.x, hard.y), max(hard.z, hard.w)), max(soft.x, soft.y));
    // Snow has the crispest edge, and soil and grass grade into each other.
    sharpness *= 0.25 + min(dot(shares.stony, vec4(1.0, 1.5, 3.0, 8.0)), 0.75 + 4.0 * shares.stony.w);
    hard = exp2((hard - most) * sharpness);
    soft = exp2((soft - most) * sharpness);
    float total = dot(hard, shares.stony) + dot(soft, shares.others.xy) + 1e-30;
    for (int i = 0; i < sheets; i++) {
        held[i] *= (hard * stony[i] + vec4(soft, 0.0, 0.0) * others[i]) / total;
    }
}

// Beds of rock, as a tone and as how far each leans out. They are as thick as suits the distance.
vec2 strataAt(vec3 near, float metres, float fold) {
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 2; i++) {
        vec3 place = placeIn(repeats[i], near);
        float pixel = metres * repeats[i].w;
        vec2 uv = vec2(0.31 + 0.05 * fold, place.y + (0.02 + 0.1 * float(i)) * fold);
        vec4 beds = textureLod(surfaces, vec3(uv.yx, ROCK), log2(pixel * SURFACE_SIDE)) - 0.5;
        sum += beds.ag;
    }
    return sum;
}

// The surface at a point, of which the share road is road.
Surface groundAt(vec3 near, vec2 cell, vec3 normal, float road) {
    // Ground that is seen at a slant is blurred halfway to what its longer side would need.
    float metres = 0.8 * footprint(near) * inversesqrt(max(abs(dot(normal, seenAlong(near))), 0.08));
    vec4 broad = grainAt(grainPlace(0, near).xz), patches = grainAt(grainPlace(1, near).xz * 4.0 + 0.5 * broad.ra);
    vec3 bend = vec3(broad.r, 0.3 * broad.a, broad.a);
    Relief crags = cragsAt(near, normal, metres, 0.25 * bend);

    // The weights are read a little astray, or borders would follow the map's cells.
    float level = paintLevel(metres), close = 1.0 - smoothstep(0.0, 1.5, level);
    vec2 place = cornerToCorner(paint, cell) + close * 1.1 * patches.ra / vec2(textureSize(paint, 0));
    vec4 blend = textureLod(paint, place, level), held[sheets];
    for (int i = 0; i < sheets; i++) {
        held[i] = textureLod(weights, vec3(place, i), level);
    }
    // What the colour map has beyond the materials' plain colours, such as strata and biomes, is kept.
    vec3 tint = (blend.rgb + 0.004) / (lookOf(held).rgb + 0.004);

    float steeper = 0.0;
#ifdef INSETS
    // Cliffs that are too small for the map's samples are rock too.
    vec3 coarse = steepened(normalAt(cellUnder(near), max(metres, 1.01 * spacing.x)), hillshade * stretch);
    steeper = coarse.y - normal.y;
    held[2].y += smoothstep(0.05, 0.3, steeper) * (1.0 - smoothstep(0.55, 0.8, normal.y));
#endif
    float ledge = tilted(normal, 0.6 * crags.slope).y - normal.y;
    float proud = 1.5 * crags.height + 3.0 * steeper - 1.2 * ledge;
    float paved = road * min(30.0 * held[2].w, 1.0);
#ifdef ROADS
    held[2].w *= 0.01;
#endif
    part(held, proud, 3.0 * patches.ar + 3.0 * vec2(crags.tone, -crags.tone), 0.4 + 4.0 * close);
    for (int i = 0; i < sheets; i++) {
        held[i] *= 1.0 - paved;
    }
    held[2].w += paved;
    Shares shares = sharesOf(held);
    vec4 look = lookOf(held);
    vec3 color = look.rgb * tint;
#ifdef DESIGNS
    vec3 design = vec3(1.0 - shares.others.w);
    for (int i = 0; i < designCount; i++) {
        int layer = int(designMeans[i].w);
        design += held[layer / 4][layer % 4] * designAt(i, near, normal, metres);
    }
    color *= design;
#endif

    float plain = 1.0 - shares.others.w, soil = shares.others.x, grass = shares.others.y, rock = shares.stony.z;
    vec4 stones = shares.stony;
    float most = max(max(max(stones.x, stones.y), max(stones.z, stones.w)), max(soil, grass));
    float kind = most == grass ? GRASS : most == soil ? SOIL : most == stones.x ? SAND :
        most == stones.y ? SCREE : most == stones.z ? ROCK : SNOW;
    // Each surface is laid at its true size, and again six times as large for its boulders, tussocks or drifts.
    vec3 spot = placeIn(repeats[4], near);
    float pixel = metres * repeats[4].w;
    Relief large = reliefAt(kind, placeIn(repeats[5], near) * 8.0 + 0.3 * patches.rga, normal, 8.0 * metres * repeats[5].w);
    Relief small = reliefAt(kind, spot + vec3(patches.r, 0.0, patches.a), normal, pixel);
    float grainy = plain * (1.0 - smoothstep(0.015, 0.06, pixel)) * smoothstep(0.3, 0.7, most);
    float lumpy = plain * (1.0 - smoothstep(0.1, 0.4, pixel)) * smoothstep(0.3, 0.7, most) *
        (dot(stones, vec4(0.12, 0.8, 0.0, 0.6)) + 0.3 * soil + 0.5 * grass);

    vec2 strata = shares.others.z * (1.0 - normal.y * normal.y) * strataAt(near, metres, broad.r + 0.15 * crags.height);
    float craggy = plain * (dot(stones, vec4(0.015, 0.2, 0.85, 0.1)) + 0.13 * soil + 0.12 * grass);
    vec3 slope = craggy * crags.slope + (1.0 - 0.7 * rock) * grainy * small.slope + lumpy * large.slope;
    slope.y += 5.0 * strata.y;
    slope += vec3(patches.g, 0.0, patches.b) * (0.25 * grass + 0.15 * soil);

    float grain = grainy * small.tone + lumpy * large.tone;
    float tone = grain * (dot(stones, vec4(0.35, 1.4, 0.5, 0.08)) + 1.0 * soil + 1.3 * grass) + 1.6 * strata.x +
        plain * crags.tone * (dot(stones, vec4(0.05, 0.55, 1.0, 0.0)) + 0.4 * soil + 0.5 * grass);
    // Plants are dry in patches and lush in others, and rock is stained.
    float dry = plain * (grass * (0.7 * patches.a + 0.3 * crags.height + 0.6 * grain) + rock * 0.8 * patches.r);

    Surface surface;
    surface.albedo = toLinear(min(color, 1.0)) * exp2(1.2 * tone + dry * vec3(0.75, 0.3, -0.05));
    surface.normal = tilted(normal, slope / hillshade);
    surface.roughness = look.a;
    surface.shade = vec2(1.0, clamp(1.0 + 1.2 * craggy * crags.tone, 0.3, 1.15));
#ifdef CROWNS
    Canopy canopy = canopyAt(near, normal, metres, blend.a, patches.r + 0.5 * crags.height, 0.3 * bend);
    float cover = canopy.cover * (1.0 - paved);
    vec3 leaves = toLinear(min(looks[1][0].rgb * tint, 1.0));
    surface.albedo = mix(surface.albedo, leaves * canopy.tint, cover);
    surface.normal = normalize(mix(surface.normal, canopy.normal, cover));
    surface.roughness = mix(surface.roughness, 1.0, cover);
    surface.shade = mix(surface.shade, canopy.shade, cover);
#endif
    return surface;
}
