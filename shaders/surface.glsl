// The ground from close by, where each material has its own surface.
#include "border.glsl"
#include "canopy.glsl"
#include "grain.glsl"
#include "tone.glsl"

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

// Beds of rock, as a tone and as how far each leans out. There are thick and thin ones.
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

// The relief of the surface that covers most of a point. It is laid at its true size,
// and again seven times as large for its boulders, tussocks or drifts.
Relief textureOf(Mixture m, vec3 near, vec3 normal, float metres, vec3 sway) {
    float soil = m.others.x, grass = m.others.y;
    float most = max(max(max(m.stony.x, m.stony.y), max(m.stony.z, m.stony.w)), max(soil, grass));
    float kind = most == grass ? GRASS : most == soil ? SOIL : most == m.stony.x ? SAND :
        most == m.stony.y ? SCREE : most == m.stony.z ? ROCK : SNOW;
    float pixel = metres * repeats[4].w, shown = smoothstep(0.3, 0.7, most);
    Relief small = reliefAt(kind, placeIn(repeats[4], near) + sway, normal, pixel);
    Relief large = reliefAt(kind, 8.0 * placeIn(repeats[5], near) + 0.5 * sway, normal, 8.0 * metres * repeats[5].w);
    float grainy = shown * (1.0 - smoothstep(0.015, 0.06, pixel)) * (1.0 - 0.5 * m.stony.z);
    float lumpy = shown * (1.0 - smoothstep(0.1, 0.4, pixel));
    lumpy *= dot(m.stony, vec4(0.1, 0.8, 0.0, 0.6)) + 0.3 * soil + 0.5 * grass;
    return Relief(grainy * small.slope + lumpy * large.slope, 0.0, grainy * small.tone + lumpy * large.tone);
}

// The surface at a point, of which the share road is road.
Surface groundAt(vec3 near, vec2 cell, vec3 normal, float road) {
    // Ground that is seen at a slant is blurred halfway to what its longer side would need.
    float metres = 0.6 * footprint(near) * inversesqrt(max(abs(dot(normal, seenAlong(near))), 0.08));
    vec4 broad = grainAt(grainPlace(0, near).xz), patches = grainAt(grainPlace(1, near).xz * 4.0 + 0.5 * broad.ra);
    // These push the textures about, which hides their repeats.
    vec3 bend = vec3(broad.r, 0.3 * broad.a, broad.a);
    vec3 sway = min(1e-4 * landSize, 0.6) * vec3(patches.r, 0.0, patches.a);
    Relief crags = cragsAt(near, normal, metres, 0.25 * bend);

    // The weights are read a little astray, or borders would follow the map's cells.
    float level = paintLevel(1.3 * metres), close = 1.0 - smoothstep(0.0, 1.5, level);
    vec2 astray = 1.1 * close * patches.ra / vec2(textureSize(paint, 0));
    vec4 tint = readWeights(cornerToCorner(paint, cell) + astray, level);
    float paved = drawBorders(near, normal, crags, patches.ar, close, road);
    Mixture m = mixture();
    vec3 color = m.look.rgb * tint.rgb;
#ifdef DESIGNS
    vec3 design = vec3(1.0 - m.others.w);
    for (int i = 0; i < designCount; i++) {
        design += weightOf(designMeans[i].w) * designAt(i, near, normal, metres);
    }
    color *= design;
#endif

    float soil = m.others.x, grass = m.others.y, plain = 1.0 - m.others.w;
    Relief own = textureOf(m, near, normal, metres, sway);
    vec2 strata = m.others.z * (1.0 - normal.y * normal.y) * strataAt(near, metres, broad.r + 0.15 * crags.height);
    // Bushes dot the grass and the soil, and gather in patches. They are too flat to be seen from close by.
    Relief dots = reliefAt(CANOPY, 2.0 * placeIn(repeats[5], near) + 0.2 * sway, normal, 2.0 * metres * repeats[5].w);
    float bush = smoothstep(0.27, 0.4, dots.tone + 0.5 * dots.height + 0.5 * patches.r + 0.25 * crags.height);
    bush *= (grass + soil) * (1.0 - paved) * smoothstep(0.01, 0.1, metres);
    bush *= smoothstep(0.02, 0.06, distance(m.look.rgb, m.look.gbr)); // grey soil is barren

    float craggy = dot(m.stony, vec4(0.015, 0.2, 0.85, 0.1)) + 0.1 * soil + 0.07 * grass;
    vec3 slope = craggy * crags.slope + own.slope + 0.7 * bush * dots.slope;
    slope += vec3(patches.g, 0.0, patches.b) * (0.25 * grass + 0.15 * soil);
    slope.y += 5.0 * strata.y;
    float tone = own.tone * (dot(m.stony, vec4(0.35, 1.4, 0.9, 0.08)) + soil + 1.3 * grass) + 1.6 * strata.x +
        crags.tone * (dot(m.stony, vec4(0.03, 0.55, 1.0, 0.0)) + 0.4 * soil + 0.35 * grass);
    // Plants are dry in patches and lush in others, and rock is stained.
    float dry = grass * (0.7 * patches.a + 0.3 * crags.height + 0.6 * own.tone) + 0.7 * m.stony.z * patches.r;
    vec3 stops = 1.2 * tone + dry * vec3(0.75, 0.3, -0.05) - bush * vec3(1.5, 1.05, 1.3);

    Surface surface;
    surface.albedo = toLinear(min(color, 1.0)) * exp2(plain * stops);
    surface.normal = tilted(normal, plain * slope / hillshade);
    surface.roughness = m.look.a;
    surface.shade = vec2(1.0, clamp(1.0 + 1.2 * plain * craggy * crags.tone, 0.3, 1.15));
#ifdef CROWNS
    Canopy canopy = canopyAt(near, normal, metres, tint.a, patches.r + 0.5 * crags.height, 0.3 * bend);
    float cover = canopy.cover * (1.0 - paved);
    vec3 leaves = toLinear(min(looks[1][0].rgb * tint.rgb, 1.0)); // the forest floor's colour
    surface.albedo = mix(surface.albedo, leaves * canopy.tint, cover);
    surface.normal = normalize(mix(surface.normal, canopy.normal, cover));
    surface.roughness = mix(surface.roughness, 1.0, cover);
    surface.shade = mix(surface.shade, canopy.shade, cover);
#endif
    return surface;
}
