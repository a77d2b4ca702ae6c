// Smooths the steps of edges by blurring along them, after the idea of Lottes's FXAA.
#include "frame.glsl"

uniform sampler2D developed;

out vec4 pixel;

vec3 colorAt(vec2 offset) { return textureLod(developed, (gl_FragCoord.xy + offset) / viewport, 0.0).rgb; }

float brightnessAt(ivec2 offset) {
    return texelFetch(developed, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), ivec2(viewport) - 1), 0).g;
}

void main() {
    float rising = brightnessAt(ivec2(1, 1)) - brightnessAt(ivec2(-1, -1));
    float falling = brightnessAt(ivec2(1, -1)) - brightnessAt(ivec2(-1, 1));
    if (abs(rising) + abs(falling) < 0.12) {
        discard; // the picture holds a copy already
    }
    vec2 along = normalize(vec2(falling - rising, rising + falling));
    pixel = vec4(0.3 * (colorAt(0.9 * along) + colorAt(-0.9 * along)) + 0.4 * colorAt(0.3 * along.yx), 1.0);
}
