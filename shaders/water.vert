#include "frame.glsl"

#ifdef RIVER
#include "ribbon.glsl"
#else
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;

out vec3 near;
flat out vec3 faceNormal;

void main() {
    near = position * vec3(1.0, stretch, 1.0) - eye;
    faceNormal = vertexNormal;
    gl_Position = toClip * vec4(near, 1.0);
}
#endif
