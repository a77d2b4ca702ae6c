// The stones that a river runs over, and leaves in bars along its banks.
#include "light.glsl"
#include "river.glsl"

in vec3 near;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

void main() {
    vec4 bed = riverBed(), stones = grainAt(vec2(0.5 * river.x, 0.45 * river.y));
    float inside = withinChannel(near, bed), gentle = 1.0 - smoothstep(0.05, 0.3, flow.z);
    // A bar builds up on the side that the channel has swung away from.
    float bar = inside + gentle * 3.0 * max(bed.r * sign(river.x), 0.0) + 0.8 * stones.a;
    float cover = (0.8 - 0.35 * bedded) * riverShown(near) * smoothstep(0.0, 0.3, bar);
    cover *= 1.0 - smoothstep(0.75, 1.0, abs(river.x));
    float wet = smoothstep(-0.2, 0.05, inside);
    vec3 albedo = vec3(0.21, 0.185, 0.14) * (1.0 + 0.7 * stones.r) * (1.0 - 0.45 * wet);
    vec3 normal = steepened(normalAt(cellUnder(near), footprint(near)), stretch);
    added = vec4(emitted(lit(albedo, 0.9, normal, near, shadeAt(near)), near) * cover, 1.0);
    passed = vec4(1.0 - cover);
}
