// The shadow that a block casts on the floor under it.
#include "marks.glsl"

// How much of the floor's light the block leaves, at a point on the floor.
float floorShade(vec2 point, vec2 push, float blur) {
#ifdef CUT
    // The share of a disc that no land stands on, from a spiral of blurred looks.
    const int looks = 12;
    float level = log2(1.2 * blur / spacing.x), open = 0.0;
    for (int i = 0; i < looks; i++) {
        float turn = 2.4 * float(i), reach = 1.2 * blur * sqrt((float(i) + 0.5) / float(looks));
        vec2 cell = (point - push + reach * vec2(cos(turn), sin(turn))) / spacing;
        vec2 onMap = clamp(0.5 + min(cell, lastCell - cell) * spacing / blur, 0.0, 1.0);
        open += 1.0 - onMap.x * onMap.y * (1.0 - leftOutAround(cell, level));
    }
    return smoothstep(0.0, 1.0, open / float(looks));
#else
    vec2 halfSize = 0.5 * lastCell * spacing;
    vec2 outside = abs(point - halfSize - push) - halfSize + blur;
    float away = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
    return smoothstep(-0.5 * blur, 2.2 * blur, away);
#endif
}

// The share of the backdrop's colour on screen that is left, along a ray.
vec3 floorLight(vec3 origin, vec3 ray) {
    vec2 point = eye.xz + origin.xz + ray.xz * (eye.y - baseLevel) / max(-ray.y, 1e-4);
    float contact = floorShade(point, vec2(0.0), 0.022 * landSize);
    float soft = floorShade(point, -toSun.xz * 0.07 * landSize, 0.1 * landSize);
    return mix(vec3(0.72, 0.74, 0.78), vec3(1.0), contact) * mix(vec3(0.66, 0.69, 0.75), vec3(1.0), soft);
}
