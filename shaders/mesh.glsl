// The vertex shader of the land's patches.
#include "lod.glsl"

layout(location = 0) in vec2 vertex;
layout(location = 1) in vec3 placing;

out vec3 near;
out vec2 meshPlace;

void main() {
    vec3 point = patchVertex(placing, vertex);
    near = nearPoint(placed(point.xz), point.y);
    meshPlace = (point.xz - placing.xy) / placing.z;
    gl_Position = toClip * vec4(near, 1.0);
}
