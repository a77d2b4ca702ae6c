// The heightmap, addressed by cell: (column, row), with fractions between samples.
#include "frame.glsl"
#include "inset.glsl"

uniform sampler2D heights;
uniform sampler2D normals;

// The height of one of the map's own samples.
float heightAt(vec2 cell) { return stretch * texelFetch(heights, ivec2(cell), 0).r; }

vec2 cellUV(vec2 cell) { return (cell + 0.5) / (lastCell + 1.0); }

// Where a cell is in a picture whose corner texels lie on the map's corners.
vec2 cornerToCorner(sampler2D picture, vec2 cell) {
    vec2 size = vec2(textureSize(picture, 0));
    return (cell / lastCell * (size - 1.0) + 0.5) / size;
}

vec2 cellUnder(vec3 near) { return eyeCell + (near.xz + eyeInCell) / spacing; }

vec3 nearPoint(vec2 cell, float height) {
    vec2 flatPart = (cell - eyeCell) * spacing - eyeInCell;
    return vec3(flatPart.x, height - eye.y, flatPart.y);
}

// The height of the triangles of a mesh with a vertex on every so many of the map's own samples.
float coarseSurfaceAt(vec2 cell, float stride) {
    vec2 corner = floor(clamp(cell, vec2(0.0), lastCell - 1.0) / stride) * stride;
    vec2 size = min(vec2(stride), lastCell - corner);
    vec2 f = clamp((cell - corner) / size, 0.0, 1.0);
    float far = step(1.0, f.x + f.y);
    float apex = heightAt(corner + far * size);
    f = mix(f, 1.0 - f.yx, far);
    return apex + f.x * (heightAt(corner + vec2(size.x, 0)) - apex) + f.y * (heightAt(corner + vec2(0, size.y)) - apex);
}

// The height of the full mesh's triangles, with any INSETS.
float surfaceAt(vec2 cell) {
#ifdef INSETS
    Search search = newSearch();
    float height = 0.0;
    while (findInset(search, cell, 0.0)) {
        height += search.share * insetSurface(search);
    }
    return stretch * height + search.uncovered * coarseSurfaceAt(cell, 1.0);
#else
    return coarseSurfaceAt(cell, 1.0);
#endif
}

// The metres between the samples of that mesh.
float spacingAt(vec2 cell) {
#ifdef INSETS
    Search search = newSearch();
    float metres = 0.0;
    while (findInset(search, cell, 0.0)) {
        metres += search.share * search.spacing;
    }
    return metres + search.uncovered * spacing.x;
#else
    return spacing.x;
#endif
}

// The height between the map's own samples, which is smoother than the mesh's and quicker to find.
float smoothHeightAt(vec2 cell) { return stretch * textureLod(heights, cellUV(cell), 0.0).r; }

// How far beyond the map's edge a cell is, in shares of the map. On the map it is 0.
float beyondEdge(vec2 cell) { return length(max(abs(cell / lastCell - 0.5) - 0.5, 0.0)); }

// MIRRORED land goes on as its own mirror image. This is the cell of the map that shows at a cell.
vec2 folded(vec2 cell) {
#ifdef MIRRORED
    return lastCell - abs(lastCell - abs(cell));
#else
    return cell;
#endif
}

// The normal of the true land before any stretch, smoothed over some metres.
vec3 normalAt(vec2 cell, float metres) {
    vec2 n = textureLod(normals, cellUV(folded(cell)), log2(metres / spacing.x)).rg;
#ifdef INSETS
    Search search = newSearch();
    vec2 finer = vec2(0.0);
    while (findInset(search, folded(cell), metres)) {
        finer += search.share * insetTexel(insetNormals, search).rg;
    }
    n = finer + search.uncovered * n;
#endif
#ifdef MIRRORED
    n *= sign(cell) * sign(lastCell - cell);
#endif
    return normalize(vec3(n.x, 1.0 - abs(n.x) - abs(n.y), n.y));
}

// The normal of the same ground, made some times steeper.
vec3 steepened(vec3 normal, float times) { return normalize(vec3(times * normal.xz, normal.y).xzy); }
