// Continuous level of detail: toward the far end of its range, each odd vertex
// of a patch slides onto its even neighbour, which is the next level's mesh.
#include "land.glsl"

#ifdef MIRRORED
uniform vec2 mapOffset; // which image of the map is being drawn: -1, 0 or 1 to the east, and to the south
vec2 placed(vec2 cell) { return mix(cell, (mapOffset + 1.0) * lastCell - cell, abs(mapOffset)); }
#else
vec2 placed(vec2 cell) { return cell; }
#endif

float lodDistance(vec2 cell) { return seenFrom(vec3(nearPoint(placed(cell), 0.0).xz, lodDrop)); }

// How far, from 0 to 1, the vertices at a cell have slid toward the next level.
float slideAt(vec2 cell, float stride) {
    return clamp((lodDistance(cell) / (lodRange * stride) - 0.7) / 0.29, 0.0, 1.0);
}

// With INSETS, patches have vertices between the map's own samples too.
float vertexHeight(vec2 cell) {
#ifdef INSETS
    return surfaceAt(cell);
#else
    return heightAt(cell);
#endif
}

// Returns (cell.x, height, cell.y) for a vertex of the patch (first cell, stride).
vec3 patchVertex(vec3 placing, vec2 vertex) {
    float stride = placing.z;
    vec2 fine = min(placing.xy + vertex * stride, lastCell);
    vec2 coarse = min(placing.xy + (vertex - mod(vertex, 2.0)) * stride, lastCell);
    float slide = slideAt(fine, stride);
    vec3 to = vec3(coarse.x, vertexHeight(coarse), coarse.y);
    // Picked, not mixed, at the end, so that both levels meet in the same bits.
    return slide == 1.0 ? to : mix(vec3(fine.x, vertexHeight(fine), fine.y), to, slide);
}

// The height at which the patches draw a cell. Between two levels it errs upward, so that a wall leaves no gap.
float drawnHeight(vec2 cell, float rootStride) {
    float stride = min(exp2(ceil(log2(max(lodDistance(cell) / lodRange, 1.0)))), rootStride);
    float slide = slideAt(cell, stride);
    float fine = coarseSurfaceAt(cell, stride), coarse = coarseSurfaceAt(cell, 2.0 * stride);
    float height = mix(fine, coarse, slide) + 2.0 * abs(fine - coarse) * slide * (1.0 - slide);
#ifdef INSETS
    height += surfaceAt(cell) - coarseSurfaceAt(cell, 1.0);
#endif
    return height;
}
