// Insets are squares of finer land that lie over the map, each in a layer of two textures. See render/inset.go.
#include "frame.glsl"

const int INSET_SIDE = 961, INSET_FEATHER = 96;

uniform sampler2DArray insetHeights;
uniform sampler2DArray insetNormals;

// Two lists of the insets follow the heights of the first layer: those to draw, and those that cast shadows.
#ifdef WINDOW
const int insetList = INSET_SIDE + 1;
#else
const int insetList = INSET_SIDE;
#endif

// A search goes through the insets that cover a place, from the finest on, until they hide all that is under them.
struct Search {
    int next;
    float uncovered; // the share that is left for the map
    float share;     // that of the inset last found
    vec3 place;      // in that inset: its column, row and layer
    vec2 last;       // its last column and row
    float spacing;   // the metres between its samples
};

Search newSearch() { return Search(0, 1.0, 0.0, vec3(0.0), vec2(0.0), 0.0); }

// Two of the numbers of an insetEntry.
vec2 insetPair(int inset, int pair) {
    ivec3 at = ivec3(6 * inset + 2 * pair, insetList, 0);
    return vec2(texelFetch(insetHeights, at, 0).r, texelFetch(insetHeights, at + ivec3(1, 0, 0), 0).r);
}

// Finds the next inset that covers a cell, if there is one. Those that are much finer than some metres are left out.
bool findInset(inout Search search, vec2 cell, float metres) {
    float cover = 0.0;
    // A software renderer skips no branch, but it does leave a loop.
    while (cover <= 0.0 && search.uncovered > 0.0) {
        vec2 cells = insetPair(search.next, 0), first = insetPair(search.next, 1);
        if (cells.x == 0.0) {
            break;
        }
        search.next++;
        vec2 scale = cells / lastCell, place = cell * scale - first;
        search.spacing = spacing.x / scale.x;
        search.last = min(cells - first, float(INSET_SIDE - 1));
        search.place.xy = clamp(place, vec2(0.0), search.last);
        // It fades out toward its edges, other than the map's own.
        vec2 before = mix(place, vec2(1e6), equal(first, vec2(0.0)));
        vec2 after = mix(search.last - place, vec2(1e6), equal(first + search.last, cells));
        vec2 within = min(before, after) / float(INSET_FEATHER);
        cover = clamp(min(within.x, within.y), 0.0, 1.0) * clamp(2.0 - metres / search.spacing, 0.0, 1.0);
    }
    vec2 opacityAndLayer = insetPair(max(search.next - 1, 0), 2);
    search.place.z = opacityAndLayer.y;
    search.share = search.uncovered * cover * opacityAndLayer.x;
    search.uncovered -= search.share;
    return cover > 0.0;
}

// The true height of the triangles of the inset that was found.
float insetSurface(Search search) {
    vec2 corner = floor(min(search.place.xy, search.last - 1.0)), f = search.place.xy - corner;
    int far = int(f.x + f.y >= 1.0);
    ivec3 at = ivec3(corner, search.place.z);
    float apex = texelFetch(insetHeights, at + ivec3(far, far, 0), 0).r;
    float east = texelFetch(insetHeights, at + ivec3(1, 0, 0), 0).r;
    float south = texelFetch(insetHeights, at + ivec3(0, 1, 0), 0).r;
    f = mix(f, 1.0 - f.yx, float(far));
    return apex + f.x * (east - apex) + f.y * (south - apex);
}

// What one of the two textures holds between the samples of the inset that was found.
vec4 insetTexel(sampler2DArray layers, Search search) {
    return textureLod(layers, vec3((search.place.xy + 0.5) / vec2(INSET_SIDE, INSET_SIDE + 2), search.place.z), 0.0);
}
