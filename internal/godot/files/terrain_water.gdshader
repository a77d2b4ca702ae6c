// The sea, lakes and rivers, which are clear where they are shallow. Each export replaces this file.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "terrain_detail.gdshaderinc"
#include "terrain_map.gdshaderinc"

// Colours in sRGB.
uniform vec3 shallow = vec3(0.16, 0.62, 0.55);
uniform vec3 deep = vec3(0.02, 0.2, 0.28);
// The size of a map that an ocean lies around, toward whose border the sea gets as deep as that.
uniform vec2 island = vec2(0.0);
uniform bool is_ocean = false;

varying vec3 point;

void vertex() {
	point = VERTEX;
}

float depth_at(vec3 surface) {
	vec2 at = sample_at(surface);
	ivec2 cell = ivec2(at);
	vec2 share = fract(at);
	float north = mix(height_of(cell), height_of(cell + ivec2(1, 0)), share.x);
	float south = mix(height_of(cell + ivec2(0, 1)), height_of(cell + ivec2(1, 1)), share.x);
	return max(surface.y - mix(north, south, share.y), 0.0);
}

void fragment() {
	float depth = depth_at(point);
	vec2 murk = 1.0 - exp(-depth / vec2(22.0, 4.0)); // of its colour, and of how much it hides
	if (is_ocean) {
		murk = vec2(1.0);
	} else if (island.x > 0.0) {
		vec2 inward = min(point.xz, island - point.xz) / island;
		murk = mix(vec2(1.0), murk, smoothstep(0.0, 0.04, min(inward.x, inward.y)));
	}
	vec3 waves = relief(clouds, point.xz + TIME * vec2(0.5, 0.2), 19.0);
	waves += relief(clouds, point.xz - TIME * vec2(0.4, 0.9), 97.0);
	vec3 normal = normalize(vec3(-0.2 * waves.y, 1.0, -0.2 * waves.z));
	NORMAL = normalize(mat3(VIEW_MATRIX) * mat3(MODEL_MATRIX) * normal);
	float grazing = pow(1.0 - abs(dot(NORMAL, VIEW)), 4.0);

	ALBEDO = albedo_of(mix(shallow, deep, mix(murk.x, 1.0, 0.8 * grazing)) * (1.0 - 0.6 * grazing));
	ALPHA = mix(mix(0.3, 0.85, grazing) * smoothstep(0.0, 0.15, depth), 1.0, murk.y);
	ROUGHNESS = 0.15;
	SPECULAR = 0.35;
}
