// A tile's place on the map, and its heights. Each export replaces this file.

uniform mat4 to_world = mat4(1.0);
uniform mat4 to_map = mat4(1.0);
uniform vec3 corner;
uniform vec3 spacing = vec3(1.0);
uniform sampler2D heights : filter_nearest, repeat_disable;

// Returns the column and row, within the tile, of a point of the map.
vec2 sample_at(vec3 point) {
	return clamp(((point - corner) / spacing).xz, vec2(0.0), vec2(textureSize(heights, 0) - 1));
}

float height_of(ivec2 at) {
	return texelFetch(heights, min(at, textureSize(heights, 0) - 1), 0).r;
}
