// The SEA, a LAKE or a RIVER. All have the same colours, so that they meet with no seam.
#include "grain.glsl"
#include "marks.glsl"
#include "mirror.glsl"

in vec3 near;
#ifndef RIVER
flat in vec3 faceNormal;
#endif

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed; // the share of each colour of the bed that gets through

#ifdef WAVES
#define WATER_TIME time
#else
#define WATER_TIME 0.0
#endif

// A point of the water's surface. Its depth is a share of that at which the bed is lost to sight.
struct Water {
    float depth, cover, foam;
    vec3 normal;
};

// The metres of water through which the bed can still be seen.
float clarity() { return min(0.16 * levelSpan, 0.02 * landSize * stretch); }

// The same for lakes and rivers, which carry silt.
float freshClarity() { return min(0.2 * clarity(), 2.5 * stretch); }

#ifdef RIVER

#include "river.glsl"

Water waterAt(vec2 cell) {
    // The pattern is drawn out along the stream, and carried down it.
    vec2 place = vec2(0.17 * river.x, 0.07 * (river.y - 0.5 * WATER_TIME));
    vec4 eddy = grainAt(place), ripple = grainAt(place * vec2(3.1, 6.3) + 0.05 * eddy.ra);
    vec4 bed = riverBed();
    float inside = withinChannel(near, bed), rapids = smoothstep(0.03, 0.4, flow.z) + 0.6 * max(bed.a - 0.1, 0.0);

    Water water;
    water.cover = riverShown(near) * smoothstep(0.0, 0.06 + min(footprint(near) / river.z, 0.5), inside);
    float deepest = max(DEPTH_PER_WIDTH * river.z * stretch / freshClarity(), 0.3);
    water.depth = deepest * max(inside, 0.0) * (1.0 - 1.6 * bed.a);
    water.foam = smoothstep(0.0, 0.35, 0.6 * rapids - 0.42 + 0.7 * eddy.a + 0.7 * ripple.r) * min(6.0 * rapids, 0.85);
    vec2 slope = (0.22 + 0.6 * rapids) * (eddy.gb + ripple.gb);
    slope = slope.x * vec2(-flow.y, flow.x) + (slope.y - min(flow.z, 1.0)) * flow.xy;
    water.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    return water;
}

#else

// Whether a point of the surface or of a side is part of this water.
bool isWet(vec2 cell, bool side) {
    vec2 within = cell - 0.01 * faceNormal.xz; // a side belongs to the cell behind it
    // A border's sides are made to fit, and only those on the map's edge need cutting.
    bool fits = side && dot(min(cell, lastCell - cell), abs(faceNormal.xz)) > 0.5;
#ifdef SEA
    return fits || !isLeftOut(within) && seaReaches(within);
#else
    return !isLeftOut(within);
#endif
}

Water waterAt(vec2 cell) {
    float metres = near.y + eye.y - surfaceAt(cell);
    bool side = faceNormal.y < 0.01;
    vec2 place = grainPlace(1, near).xz, drift = wind * WATER_TIME;
    vec4 swell = grainAt(place - 0.01 * drift), ripple = swell;
    vec2 slope = 0.45 * swell.gb;
#ifdef DETAIL
    ripple = grainAt(5.0 * place.yx + 0.015 * drift.yx);
    slope = 0.12 * swell.gb + 0.45 * ripple.bg;
#endif
#ifdef FINE_DETAIL
    slope += 0.6 * grainAt(grainPlace(2, near).xz - 0.04 * drift).gb;
#endif
    slope *= (0.12 + 0.8 * windStrength) * (1.0 + 1.2 * swell.a); // the wind ruffles it in patches

    Water water;
#ifdef SEA
    water.depth = metres / min(clarity(), 0.6 * seaDepth); // or a sea raised over low land would hardly show
#ifdef OCEAN
    vec2 inset = min(cell, lastCell - cell) / lastCell;
    water.depth = mix(4.0, min(water.depth, 4.0), smoothstep(0.0, 0.12, min(inset.x, inset.y)));
#endif
    // Broken lines of surf roll in over the shallows, and gather at the shore.
    float offshore = water.depth / 0.16; // 1 where the surf starts
#ifdef DETAIL
    vec3 bed = normalAt(cell, 2.0 * spacing.x); // a steep shore has surf too
    offshore = min(offshore, metres / stretch * bed.y / (length(bed.xz) + 0.02) / min(0.012 * landSize, 60.0));
#endif
    float roll = fract(2.6 * offshore + 0.12 * WATER_TIME + 1.5 * swell.a);
    float surf = (1.0 - smoothstep(0.2, 1.0, offshore)) * (0.3 + 0.4 * roll * min(8.0 - 8.0 * roll, 1.0));
    surf += 0.45 - 0.45 * smoothstep(0.0, 0.22, offshore);
    float lace = 0.0; // bubbles and streaks, which the mipmaps take away from afar
#ifdef FINE_DETAIL
    vec2 froth = grainPlace(2, near).xz - 0.04 * drift;
    lace = 1.2 * grainAt(froth).a + 1.1 * grainAt(5.0 * froth.yx).r;
#endif
    water.foam = 0.85 * smoothstep(0.45, 0.9, surf * (1.0 + 1.7 * ripple.a + 0.8 * swell.r + lace));
#else
    water.depth = metres / freshClarity();
    water.foam = 0.0;
    slope *= 0.3;
#endif
    water.cover = smoothstep(0.0, 0.008, water.depth) * float(isWet(cell, side));
    water.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    if (side) {
        water.depth = 1.2 + (seaLevel - near.y - eye.y) / clarity();
        water.foam = 0.0;
        water.normal = normalize(vec3(-near.x, 0.0, -near.z)); // or a border's steps would show as stripes
    }
    return water;
}

#endif

void main() {
    Water water = waterAt(folded(cellUnder(near)));
    if (water.cover <= 0.0 || length(near.xz) > sight) {
        discard;
    }
    vec2 shade = shadeAt(near);
    vec3 ray = seenAlong(near), normal = water.normal;
    vec3 daylight = skyAbove + sunlight * (max(toSun.y, 0.0) * (0.3 + 0.7 * shade.x));

    // Water takes red from the bed's light first, and scatters back a little green and blue of its own.
    vec3 through = exp2(-max(water.depth, 0.0) * vec3(13.0, 4.2, 3.6));
    float deep = 1.0 - exp2(-1.6 * max(water.depth, 0.0));
#ifdef SEA
    vec3 body = mix(vec3(0.015, 0.25, 0.25), vec3(0.004, 0.04, 0.105), deep);
#else
    vec3 body = mix(vec3(0.035, 0.085, 0.06), vec3(0.006, 0.036, 0.05), deep);
#endif
    vec3 color = body * daylight * (1.0 - through.g);

    float grazing = 1.0 - clamp(-dot(ray, normal), 0.0, 1.0);
    float level = step(0.1, normal.y), mirror = level * (0.035 + 0.8 * grazing * grazing * grazing * grazing);
    vec3 bounced = reflect(ray, normal);
    bounced.y = max(abs(bounced.y), 0.004);
    color = mix(color, mirrored(near, bounced), mirror);
    // Ripples too small to see spread the sun's glitter.
    float roughness = 0.2 + (0.08 + 0.2 * windStrength) * min(0.7 * footprint(near), 1.0);
    float glitter = level * shade.x * max(dot(normal, toSun), 0.0) * highlight(roughness, normal, ray);
    color += sunlight * min(glitter * min(3.0 * grazing * grazing, 1.0), 8.0); // from above it would veil all of a map

    color = mix(color, 0.8 * daylight, water.foam);
    through *= (1.0 - mirror) * (1.0 - water.foam);
#ifdef DIRECT
    // Blending the screen's colours is near enough, for one share of all three.
    through = vec3(through.g);
    color = emitted(color / max(1.0 - through.g, 0.01), near) * (1.0 - through.g);
#endif
    added = vec4(color * water.cover, 1.0);
    passed = vec4(mix(vec3(1.0), through, water.cover), 0.0);
}
