// What is laid over land, water and trees alike, in the screen's colours: a picture to trace over, and a grid.
#include "ink.glsl"
#include "land.glsl"

uniform sampler2D tracing; // with its colours multiplied by its alpha

// The brightness from which the grid is drawn dark. Few colours should be near it, or its lines would look broken.
#ifdef TRACING
const float bright = 0.45; // under that of land seen through paper
#else
const float bright = 0.62; // between grass and sand
#endif

vec3 charted(vec3 color, vec3 near) {
#ifdef TRACING
    vec4 picture = tracingOpacity * texture(tracing, cellUnder(near) / lastCell);
    color = color * (1.0 - picture.a) + picture.rgb;
#endif
#ifdef GRID
    vec2 square = gridPhase + near.xz / gridStep;
    float room = min(roomFor(square.x), roomFor(square.y));
    vec3 ink = vec3(1.0 - 0.85 * smoothstep(bright, bright + 0.02, dot(color, vec3(0.3, 0.55, 0.15))));
    color = mix(color, ink, 0.4 * room * max(line(square.x, 1.0), line(square.y, 1.0)));
#endif
    return color;
}
