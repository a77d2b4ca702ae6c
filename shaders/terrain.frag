// The ground's colour and light. When DEFERRED it is worked out once for each pixel, and not for each triangle.
#include "light.glsl"
#include "grain.glsl"
#include "ground.glsl"
#include "ink.glsl"
#include "road.glsl"
#ifdef SHEETS
#include "surface.glsl"
#endif

#ifdef DEFERRED
uniform sampler2D landDepth; // from depth.frag
in vec2 screen;
#else
in vec3 near;
in vec2 meshPlace;
#endif
out vec4 pixel;

// The share of a pixel that is road: sharp from near by, and the picture's own mean from afar.
float roadAt(vec2 cell) {
    vec2 place = cornerToCorner(roads, cell), texel = place * vec2(textureSize(roads, 0));
    float depth = texture(roads, place).r;
    float texels = max(length(dFdx(texel)), length(dFdy(texel)));
    return clamp((depth - 0.5) / clamp(0.25 * texels, 0.04, 1.0) + 0.5, 0.0, 1.0);
}

void main() {
#ifdef DEFERRED
    vec3 near = pointAt(screen, texelFetch(landDepth, ivec2(gl_FragCoord.xy), 0).r);
#endif
    vec2 cell = folded(cellUnder(near));
    float height = near.y + eye.y;
    vec3 normal = normalAt(cellUnder(near), footprint(near));
    float upright = normal.y, road = 0.0, roughness = 0.85;
    normal = steepened(normal, hillshade * stretch);
#ifdef FACETS
    normal = normalize(mix(normal, normalize(cross(dFdx(near), dFdy(near))), FACETS));
#endif

#ifdef ROADS
    road = roadAt(cell);
#endif
    vec2 shade = shadeAt(near);

#ifdef SHEETS
    Surface surface = groundAt(near, cell, normal, road);
    vec3 albedo = surface.albedo;
    normal = surface.normal;
    roughness = surface.roughness;
    shade *= surface.shade;
#else
    vec4 ground = groundColor(cell, height, upright, footprint(near));
    vec3 albedo = toLinear(mix(ground.rgb, roadColor, road));
#if defined(MATERIALS) && !defined(FLAT) && !defined(UNLIT)
    // One look at the noise roughens steep ground and treetops, and leaves snow smooth.
    vec4 rough = grainAt(grainPlace(1, near).xz * 3.0);
    float strength = (0.25 + 1.3 * ground.a + 1.2 * (1.0 - upright)) * (1.1 - ground.b);
    albedo *= 1.0 + 0.6 * strength * rough.a;
    normal = normalize(normal - strength / hillshade * vec3(rough.g, 0.0, rough.b));
#endif
#endif
    float level = (height - seaLevel) / contourStep, index = level / INDEX_CONTOURS;
#ifdef CONTOURS
    albedo = mix(mix(albedo, vec3(0.8, 0.76, 0.66), 0.55), vec3(0.13, 0.055, 0.02),
        max(0.6 * line(level, 1.0), line(index, 1.8)));
#endif
    vec3 color = lit(albedo, roughness, normal, near, shade);
#if defined(UNLIT)
    color = albedo;
#elif !defined(NATURAL)
    color = mix(color, albedo * (0.55 + 0.3 * normal.y), 0.4); // data stays readable in shadow
#endif
#ifdef CONTOURS_OVER
    // Level ground that happens to lie on a contour has no line to draw.
    float sloping = smoothstep(1e-5, 1e-4, fwidth(level));
    float ink = max(0.5 * line(level, 0.9) * roomFor(0.6 * level), 0.8 * line(index, 1.5) * roomFor(index));
    color = mix(color, color * vec3(0.24, 0.13, 0.07), ink * sloping);
#endif
#if defined(WIREFRAME) && !defined(DEFERRED)
    float wire = max(max(line(meshPlace.x, 1.2), line(meshPlace.y, 1.2)), 0.7 * line(meshPlace.x + meshPlace.y, 1.0));
    color = mix(color, vec3(0.004, 0.007, 0.012), 0.9 * wire);
#endif
    pixel = vec4(emitted(color, near), 1.0);
#if defined(CUT) && !defined(DEFERRED)
    if (isLeftOut(cell)) {
        discard; // last, as the derivatives above need this pixel's neighbours
    }
#endif
}
