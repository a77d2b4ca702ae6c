// A pixel of the mesh of a tree.
uniform sampler2D foliage; // flora.Leaves

in vec2 place;
in vec3 normal;
in float openness;
flat in float wood;

// Returns its tone, which is about 1 outside a crown, and how much more it faces the sun. It discards gaps.
vec2 leafHere() {
    vec4 leaf = texture(foliage, place, -0.7); // the bias keeps leaves crisp on cards that are seen at a slant
    // Blurred from afar, sparse needles would fall short of a half, and vanish.
    if (leaf.a < max(0.5 - 14.0 * (fwidth(place.x) + fwidth(place.y)), 0.27)) {
        discard;
    }
    return leaf.rg / leaf.a * vec2(2.0 * openness, 0.9) - vec2(0.0, 0.45);
}
