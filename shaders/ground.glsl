// The ground's colour in sRGB: the blend of its MATERIALS, a PAINT by place, or else a table's.
#include "marks.glsl"

uniform sampler2D palette; // by elevation and steepness
uniform sampler2D paint;   // by place

// The mipmap of the paint that has a texel in so many metres.
float paintLevel(float metres) { return log2(metres * float(textureSize(paint, 0).x) / (spacing.x * lastCell.x)); }

// The colour over some metres. With MATERIALS, alpha is the share of the ground that is under trees.
vec4 groundColor(vec2 cell, float height, float upright, float metres) {
#if defined(MATERIALS) || defined(PAINT)
    return textureLod(paint, cornerToCorner(paint, cell), paintLevel(metres));
#else
    float elevation = (height - seaLevel) / levelSpan;
    elevation = mix(elevation, max(elevation, lowland), dryness(cell));
    return textureLod(palette, vec2((elevation + 0.75) / 2.0, sqrt(max(1.0 - upright, 0.0))), 0.0);
#endif
}
