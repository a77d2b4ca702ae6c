// Writes the tone, the normal as seen, and the cover. Bark has the tone 0.
#include "leaf.glsl"

out vec4 pixel;

void main() {
    float tone = max(0.8 * leafHere().x, 0.12);
    pixel = vec4(wood > 0.5 ? 0.0 : tone, 0.5 + 0.5 * normalize(normal).xy, 1.0);
}
