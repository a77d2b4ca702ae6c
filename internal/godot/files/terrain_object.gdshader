// Trees, rocks and roads: the colours of the vertices, with a grain. Each export replaces this file.
shader_type spatial;

#include "terrain_detail.gdshaderinc"

// In sRGB. The default stands for the shade within a crown.
uniform vec3 tint = vec3(0.78);

varying vec3 point;
varying vec3 facing;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = normalize(mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	vec4 bumps = solid_relief(clouds, point, facing, 4.0);
	ALBEDO = albedo_of(COLOR.rgb * tint * (1.0 + 0.18 * bumps.w));
	NORMAL = normalize(mat3(VIEW_MATRIX) * (facing - 0.3 * bumps.xyz));
	ROUGHNESS = 0.9;
	SPECULAR = 0.1;
}
