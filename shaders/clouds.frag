// Marches through the cloud slab, which is above all land.
#ifdef DETAIL
#define CLOUD_WISPS
#endif
#include "air.glsl"
#include "cloud.glsl"
#include "tone.glsl"
#include "wind.glsl"

in vec2 screen;
out vec4 pixel;

void main() {
    vec3 origin = rayStart(ahead(screen)), ray = seenAlong(ahead(screen));
    float climb = abs(ray.y) < 1e-4 ? 1e-4 : ray.y;
    vec2 crossings = (cloudBase + vec2(0.0, cloudDepth) - eye.y) / climb;
    float enter = max(min(crossings.x, crossings.y), 0.0), leave = max(crossings.x, crossings.y);
    float stride = min(leave - enter, 4.0 * cloudDepth) / float(CLOUD_STEPS);

    // From above, clouds keep over a block. Otherwise they sink into the haze of the horizon.
    float reach = 1.0;
#ifdef BLOCK
    vec2 middle = eye.xz + origin.xz + ray.xz * (enter + 0.5 * stride * float(CLOUD_STEPS));
    middle /= lastCell * spacing;
    vec2 inside = 1.0 - smoothstep(0.4, 0.56, abs(middle - 0.5));
    reach = mix(reach, inside.x * inside.y, smoothstep(-cloudDepth, cloudDepth, eye.y - cloudBase));
#endif
    if (stride <= 0.0 || reach <= 0.0) {
        discard;
    }

    vec3 ambient = 0.9 * skyAbove + 0.6 * skyAround, color = vec3(0.0);
    float lining = 0.95 + 1.5 * pow(max(dot(ray, toSun), 0.0), 12.0); // droplets scatter light forward
    // Starting each ray at random turns the bands between steps into a fine grain.
    float clear = 1.0, start = 0.2 + 0.6 * texelFetch(windNoise, ivec2(gl_FragCoord.xy) & 255, 0).b;
    for (int i = 0; i < CLOUD_STEPS; i++) {
        vec3 near = origin + ray * (enter + (float(i) + start) * stride);
        float rise = (near.y + eye.y - cloudBase) / cloudDepth;
        float density = max(cloudDensity(near.xz, rise) - (1.0 - reach), 0.0);
        float sunward = cloudDensity(near.xz + toSun.xz * 0.35 * cloudDepth, rise + 0.35 * toSun.y);
        float taken = clear * (1.0 - exp2(-9.0 * density * stride / cloudDepth));
        color += taken * (ambient * (0.72 + 0.2 * rise) + sunlight * lining * exp2(-3.2 * sunward));
        clear -= taken;
    }
    float seen = exp2(-0.45 * max(enter - hazeStart, 0.0) / landSize);
    color = mix(backdrop(ray), color / max(1.0 - clear, 1e-4), sqrt(seen));
    pixel = vec4(toScreen(color), (1.0 - clear) * (0.5 + 0.48 * reach) * min(3.0 * seen, 1.0));
}
