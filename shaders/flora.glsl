// A flora.Vertex, and what of it goes on to leaf.glsl.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexPlace;
layout(location = 3) in vec2 surface; // its openness, and whether it is wood

out vec2 place;
out vec3 normal;
out float openness;
flat out float wood;

void passSurface() {
    place = vertexPlace;
    openness = surface.x;
    wood = surface.y;
}
