// The vertex shader of rivers. See riverVertex in render/river.go.
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 course;
layout(location = 2) in vec3 current;

out vec3 near;
out vec4 river;
out vec3 flow;

void main() {
    near = position * vec3(1.0, stretch, 1.0) - eye;
    river = course;
    flow = current;
    // Drawn a little toward the eye, to stay clear of the coarser mesh of distant land.
    gl_Position = toClip * vec4(towardEye(near, 0.015), 1.0);
}
