// The sides of the block: a strip that hangs from the edge of a patch, or on the BORDER from that of a cell.
#include "lod.glsl"
#include "marks.glsl"

uniform float rootStride; // of the patch that covers the whole map

layout(location = 0) in vec2 vertex; // along the edge, and 0 at the top or 1 at the base
layout(location = 1) in vec4 placing; // the patch, and its side: north, east, south, west

out vec3 near;
out float top;
out vec3 facing;

const vec2 outward[4] = vec2[](vec2(0, -1), vec2(1, 0), vec2(0, 1), vec2(-1, 0));

void main() {
    vec2 side = outward[int(placing.w)];
#ifdef BORDER
    vec2 cell = placing.xy + max(side, 0.0) + abs(side.yx) * vertex.x;
    vec3 point = vec3(cell.x, drawnHeight(cell, rootStride), cell.y);
    // The surface is cut by the pixel and the wall by the sample, so they overlap by about one.
    // A wall that faces away ducks instead, or it would draw a line along the skyline.
    vec3 away = nearPoint(cell, point.y);
    point.y -= sign(dot(side, away.xz)) * 2.0 * length(away) * length(rayUp) / viewport.y;
    // Lit by the border's general course, its steps do not show as stripes.
    float level = max(log2(lodDistance(cell) / lodRange), 0.0) + 2.0;
    vec2 reach = vec2(exp2(level), 0.0);
    side = 0.06 * side + vec2(leftOutAround(cell + reach, level) - leftOutAround(cell - reach, level),
        leftOutAround(cell + reach.yx, level) - leftOutAround(cell - reach.yx, level));
#else
    vec3 point = patchVertex(placing.xyz, max(side, 0.0) * float(PATCH_CELLS) + abs(side.yx) * vertex.x);
#endif
    top = point.y;
    near = nearPoint(point.xz, vertex.y == 0.0 ? top : baseLevel);
    facing = vec3(side.x, 0.0, side.y);
    gl_Position = toClip * vec4(near, 1.0);
}
