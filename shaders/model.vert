// Markers and other coloured meshes, once for each placing.
#include "light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec3 vertexColor;
layout(location = 3) in vec4 placing; // the foot, and the height

out vec3 color;
#ifdef STONY
out vec3 surface;
out vec3 facing;
#endif

void main() {
#ifdef STONY
    surface = position;
    facing = vertexNormal;
#endif
    vec3 foot = placing.xyz * vec3(1.0, stretch, 1.0) - eye, near = foot + position * placing.w;
    color = emitted(lit(toLinear(vertexColor), 1.0, vertexNormal, near, shadeAt(foot)), near);
    gl_Position = toClip * vec4(near, 1.0);
}
