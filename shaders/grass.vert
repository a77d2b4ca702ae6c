// One square plot of grass. Each nine vertices are a blade, and later blades vanish sooner with distance.
#include "light.glsl"
#include "ground.glsl"
#include "road.glsl"
#include "wind.glsl"

uniform vec4 plot; // its corner relative to the eye, its side, and a number of its own
uniform vec2 turf; // blades in a plot at the eye, and the distance at which they end

out vec3 color;

const vec2 outline[9] = vec2[](
    vec2(-1, 0), vec2(1, 0), vec2(-0.75, 0.55), vec2(-0.75, 0.55), vec2(1, 0), vec2(0.75, 0.55),
    vec2(-0.75, 0.55), vec2(0.75, 0.55), vec2(0, 1));

vec2 dice(int n) { return texelFetch(windNoise, ivec2(n, n >> 8) & 255, 0).ba; }

void main() {
    int blade = gl_VertexID / 9, roll = int(plot.w) + 2 * blade;
    vec2 corner = outline[gl_VertexID % 9], luck = dice(roll + 1);
    vec3 root = vec3(plot.xy + dice(roll) * plot.z, 0.0).xzy;
    vec2 cell = cellUnder(root);
    float height = surfaceAt(cell);
    root.y = height - eye.y;
    vec3 normal = normalAt(cell, spacing.x), ground = groundColor(cell, height, normal.y, 0.01).rgb;

    float away = length(root), thinning = 1.0 + away * away / GRASS_THINNING;
    float size = clamp(4.0 * (1.0 - float(blade) * thinning / turf.x), 0.0, 1.0) *
        (1.0 - smoothstep(0.7, 1.0, away / turf.y));
    // Grass grows where the ground is green.
    size *= smoothstep(0.0, 0.035, ground.g - max(ground.r, ground.b)) * max(step(seaLevel, height), dryness(cell)) *
        float(cell == clamp(cell, vec2(0.0), lastCell) && !isLeftOut(cell));
#ifdef ROADS
    size *= float(!isRoad(cell));
#endif

    float push = gust(root, GUST_REPEATS), angle = 6.28319 * luck.x;
    vec2 facing = vec2(cos(angle), sin(angle));
    vec2 lean = 0.3 * facing + wind * push * (1.1 + 0.15 * sin(7.0 * time + 40.0 * luck.y));
    vec3 stalk = normalize(vec3(lean * corner.y, 1.0).xzy) * corner.y * (0.25 + 0.35 * luck.y);
    vec3 near = root + size * (stalk + vec3(-facing.y, 0.0, facing.x) * corner.x * 0.011 * sqrt(thinning));

    // Bent blades catch more light, which is what shows a gust crossing a field.
    vec3 albedo = toLinear(ground) * mix(vec3(0.62), vec3(1.5, 1.45, 1.05) + 0.7 * push, corner.y) *
        (0.85 + 0.3 * luck.x);
    color = emitted(lit(albedo, 1.0, steepened(normal, stretch), near, shadeAt(root)), near);
    gl_Position = toClip * vec4(near, 1.0);
}
