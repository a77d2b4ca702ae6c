// The vertex shader of rivers. See riverVertex in render/river.go.
#include "land.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 course;
layout(location = 2) in vec3 current;

out vec3 near;
out vec4 river;
out vec3 flow;
out float bedded;

void main() {
    float width = course.z, depth = DEPTH_PER_WIDTH * width * stretch;
    // The ribbon is twice as wide as the river. Its outer half is gravel.
    vec2 middle = position.xz / spacing;
    vec2 bank = clamp(middle + vec2(-current.y, current.x) * course.x * width / spacing, vec2(0.0), lastCell);
    // A wide river lies level between its banks. Coarse land has no bed for a narrow one, which lies on it.
    float level = max(position.y * stretch, surfaceAt(middle) + 0.5 * depth);
    bedded = clamp(width / spacingAt(middle) - 1.5, 0.0, 1.0);
    near = nearPoint(bank, level + (1.0 - bedded) * max(surfaceAt(bank) + 0.5 * depth - level, 0.0));
    river = course;
    flow = current;
    // Drawn a little toward the eye, to stay clear of the coarser mesh of distant land.
    gl_Position = toClip * vec4(towardEye(near, 0.015), 1.0);
}
