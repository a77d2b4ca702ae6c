// Turns the light of all that was drawn into the screen's colours, and lays the chart over it.
#include "air.glsl"
#include "chart.glsl"
#include "marks.glsl"
#include "tint.glsl"
#include "tone.glsl"

uniform sampler2D sceneLight;
uniform sampler2D sceneDepth;

in vec2 screen;
out vec4 pixel;

// Whether a point is on a side of the block, or of its sea.
bool isOnSide(vec3 near) {
#if defined(BLOCK) && !defined(TOP)
    vec2 cell = cellUnder(near), inset = min(cell, lastCell - cell) * spacing;
    return min(inset.x, inset.y) < 0.3 * footprint(near);
#else
    return false;
#endif
}

void main() {
    float stored = texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r;
#ifdef TOP
    vec3 near = pointAt(screen, unproject.x + unproject.y * stored);
#else
    vec3 near = pointAt(screen, 1.0 / (unproject.x + unproject.y * (1.0 - stored)));
#endif
    vec3 color = texelFetch(sceneLight, ivec2(gl_FragCoord.xy), 0).rgb;
    color = min(toScreen(hazed(color, near)), 1.0);
    vec3 marked = charted(color, near);
#ifdef TINT
    float share = tintAt(cellUnder(near));
    marked = tinted(marked, share, tintLine(share));
#endif
#if defined(MIRRORED) || defined(OCEAN)
    marked = beyondEdge(cellUnder(near)) > 0.0 ? color : marked;
#endif
    pixel = vec4(isOnSide(near) ? color : marked, 1.0);
}
