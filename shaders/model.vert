// Trees, rocks and other coloured meshes, once for each placing.
#include "light.glsl"
#include "wind.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec3 vertexColor;
layout(location = 3) in vec4 placing; // the foot, and the height
layout(location = 4) in vec2 pose;    // the turn in radians, and how much the wind bends it

out vec3 color;
#ifdef STONY
out vec3 surface;
out vec3 facing;
#endif

void main() {
    float c = cos(pose.x), s = sin(pose.x);
    mat3 turn = mat3(c, 0, -s, 0, 1, 0, s, 0, c);
    vec3 offset = turn * position * placing.w;
#ifdef STONY
    surface = position;
    facing = vertexNormal;
#endif
#ifdef SHADOW
    vec2 fallen = placing.xz + offset.xz - toSun.xz * max(offset.y, 0.0) / max(toSun.y, 0.2);
    gl_Position = vec4(windowPlace(treeWindow, fallen / spacing) * 2.0 - 1.0, 0.0, 1.0);
    color = vec3(0.0);
#else
    vec3 foot = placing.xyz * vec3(1.0, stretch, 1.0) - eye;
#ifdef SWAY
    float push = gust(foot, GUST_REPEATS) * (0.8 + 0.2 * sin(1.7 * time + 9.0 * pose.x));
    offset.xz += wind * (0.16 * push * pose.y * position.y * offset.y);
#endif
    vec3 near = foot + offset;
    // The turn is random, so it also serves to vary the tint.
    vec3 albedo = toLinear(vertexColor) * (1.0 + pose.y * vec3(0.3, 0.2, 0.1) * sin(5.0 * pose.x));
    vec2 shade = shadeAt(foot) * mix(1.0, 0.55 + 0.6 * position.y, pose.y);
    color = emitted(lit(albedo, 1.0, turn * vertexNormal, near, shade), near);
    gl_Position = toClip * vec4(near, 1.0);
#endif
}
