// Sun and sky light on a surface. All of it is linear.
#include "air.glsl"
#include "cloud.glsl"
#include "tone.glsl"
#include "window.glsl"

// Red is how far the sun clears the skyline, which unlike a shadow stays sharp between texels.
// Green is the share of the sky that the land leaves, and blue is red again for landWindow.
uniform sampler2D landShade;
uniform sampler2D treeShade; // the share of the sun that trees leave: red for the map, and green for treeWindow

// The shares of the sun and of the sky that reach the ground under a point.
vec2 shadeAt(vec3 near) {
    vec2 cell = cellUnder(near), shade = textureLod(landShade, folded(cell) / lastCell, 0.0).rg;
#ifdef LAND_WINDOW
    vec2 place = windowPlace(landWindow, cell);
    shade.x = mix(shade.x, textureLod(landShade, place, 0.0).b, withinWindow(place));
#endif
    shade.x = smoothstep(-PENUMBRA, PENUMBRA, (shade.x - 0.5) * CLEARANCE_SPAN);
#ifdef TREE_SHADE
    float clear = textureLod(treeShade, cell / lastCell, 0.0).r;
#ifdef TREE_WINDOW
    vec2 spot = windowPlace(treeWindow, cell);
    clear = mix(clear, textureLod(treeShade, spot, 0.0).g, withinWindow(spot));
#endif
#if defined(MIRRORED) || defined(OCEAN)
    clear = beyondEdge(cell) > 0.0 ? 1.0 : clear;
#endif
    shade *= vec2(0.1, 0.8) + vec2(0.9, 0.2) * clear;
#endif
#if defined(MIRRORED) || defined(OCEAN)
    shade.x = mix(shade.x, 1.0, min(25.0 * beyondEdge(cell), 1.0)); // a mirrored shadow would fall the wrong way
#endif
#ifdef CLOUDS
    shade.x *= cloudShade(near);
#endif
    return shade;
}

// The light of the sky on a surface, and that of the ground around, which is taken to be of much the same colour.
vec3 ambient(vec3 albedo, vec3 normal) {
    vec3 fromSky = mix(skyAround, max(sign(normal.y), 0.0) * skyAbove, abs(normal.y));
    // Light that bounces again is deeper in colour, which keeps the shadows of sand and red rock warm.
    vec3 bounced = 0.04 + 0.42 * albedo + 0.45 * clamp(albedo - albedo.b, 0.0, 0.35);
    vec3 ground = bounced * (sunlight * (0.25 + 0.5 * toSun.y) + 0.3 * skyAbove);
    return fromSky + skyGlow * dot(normal.xz, sunHeading) + ground * (0.75 - 0.5 * normal.y);
}

// The share of sunlight that a surface mirrors along a ray: GGX, with Kelemen's visibility and Schlick's Fresnel.
float highlight(float roughness, vec3 normal, vec3 ray) {
    vec3 halfway = normalize(toSun - ray);
    float aligned = max(dot(normal, halfway), 0.0), steep = max(dot(halfway, toSun), 0.15);
    float width = roughness * roughness, spread = width / (1.0 + aligned * aligned * (width * width - 1.0));
    float grazing = (1.0 - steep) * (1.0 - steep);
    float mirrored = 0.03 + (1.0 - roughness) * grazing * grazing * (1.0 - steep);
    return 0.25 * spread * spread * mirrored / (steep * steep);
}

// The light that leaves a surface for the eye. Roughness is from about 0.2 for ice to 1 for a matte surface.
vec3 lit(vec3 albedo, float roughness, vec3 normal, vec3 near, vec2 shade) {
    vec3 direct = sunlight * (max(dot(normal, toSun), 0.0) * shade.x);
    vec3 color = albedo * (direct + ambient(albedo, normal) * shade.y);
#ifdef DETAIL
    color += direct * (min(4.0 - 4.0 * roughness, 1.0) * highlight(roughness, normal, seenAlong(near)));
#endif
    return color;
}

// What to write for light from a point. A DIRECT picture saves the pass of develop.frag.
vec3 emitted(vec3 light, vec3 near) {
#ifdef DIRECT
    return toScreen(hazed(light, near));
#else
    return light;
#endif
}
