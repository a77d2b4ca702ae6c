#include "air.glsl"
#include "floor.glsl"
#include "tone.glsl"

in vec2 screen;
#ifdef BACKDROP
in vec3 plain;
#endif
out vec4 pixel;

// The sun's disc, in a glare that is too fine for the sky's texture.
vec3 sunDisc(vec3 ray) {
    float off = 1.0 - dot(ray, toSun);
    float glare = 40.0 * clamp(3.0 - off / 2e-5, 0.0, 1.0) + 2e-4 / (abs(off) + 1.5e-4);
    return sunlight * (glare * clamp(200.0 * ray.y, 0.0, 1.0));
}

void main() {
#ifdef BACKDROP
    vec3 color = plain;
#else
    vec3 ray = seenAlong(ahead(screen)), color = toScreen(backdrop(ray) + sunDisc(ray));
#endif
#ifdef BLOCK
    color *= floorLight(rayStart(ahead(screen)), lineOfSight(ahead(screen)));
#endif
    // An ordered dither hides the steps of so slow a gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.75, 0.5))) - 0.5;
    pixel = vec4(color + dither / 255.0, 1.0);
}
