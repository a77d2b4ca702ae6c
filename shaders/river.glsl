// The channel of a river within its ribbon, which is wide enough for gravel on both sides.
#include "grain.glsl"
#include "ground.glsl"
#include "land.glsl"

in vec4 river; // from -1 to 1 across the ribbon, widths from the source, the width, and how far it has faded in
in vec3 flow;  // the way downstream, east and south, and the fall in each metre
in float bedded; // 1 where the land is fine enough to have its bed

// Noise that stays with the bed: red shapes its bars, and alpha its pools and riffles.
vec4 riverBed() { return grainAt(vec2(0.06 * river.x, 0.023 * river.y)); }

// The share of the river that shows. It fades at its ends, and runs unseen under snow, which is what is white.
float riverShown(vec3 near) {
#ifdef MATERIALS
    vec3 ground = groundColor(cellUnder(near), 0.0, 1.0, 6.0 * river.z + spacing.x).rgb;
    return river.w * (1.0 - smoothstep(0.66, 0.8, min(ground.r, ground.b)));
#else
    return river.w;
#endif
}

// 1 in the middle of the water, 0 at its edges, and less on dry gravel.
float withinChannel(vec3 near, vec4 bed) {
    float drawn = 1.0 - abs(2.0 * river.x + 1.1 * bed.r) + 0.5 * bed.a - 0.05;
    // In a true bed, the water ends where it meets the banks.
    float depth = (near.y + eye.y - surfaceAt(cellUnder(near))) / (DEPTH_PER_WIDTH * river.z * stretch);
    return mix(drawn, min(depth + 0.4 * bed.a, drawn + 0.4), bedded);
}
