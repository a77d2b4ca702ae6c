#include "frame.glsl"
#include "foliage.glsl"
#include "leaf.glsl"

out vec4 pixel;

void main() {
    vec2 leaf = leafHere();
    if (leaf.x < 1.2 * (handover - 1.0)) {
        discard;
    }
    pixel = vec4(foliageColor(vec3(1.0), leaf.x, dot(normal, toSun) + leaf.y), 1.0);
}
