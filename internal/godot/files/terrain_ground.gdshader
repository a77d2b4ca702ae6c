// The ground. From afar it has the colours that terrainview gives it. From close by, its
// materials part along ragged edges, and each has its own grain. Each export replaces this file.
shader_type spatial;
render_mode world_vertex_coords;

#include "terrain_detail.gdshaderinc"
#include "terrain_map.gdshaderinc"

uniform sampler2D normals : filter_linear_mipmap, repeat_disable;
uniform sampler2D colors : filter_linear_mipmap, repeat_disable;
// Each layer has the weights of four materials.
uniform sampler2DArray weights : filter_linear_mipmap, repeat_disable;
uniform sampler2DArray textures : filter_linear_mipmap, repeat_enable;
uniform int material_count;
// A material's colour in sRGB, and its roughness.
uniform vec4 tints[28];
// Its surface, its layer of the textures or -1, and the metres after which that repeats.
uniform vec4 looks[28];

// How much of each grain the surfaces have: soil, grass, sand, scree, rock and snow.
// The grains are fine, tufted, pebbly and craggy.
const vec4 GRAINS[6] = {
	vec4(0.5, 0.4, 0.25, 0.0), vec4(0.8, 0.8, 0.0, 0.0), vec4(0.25, 0.15, 0.0, 0.0),
	vec4(0.3, 0.2, 1.0, 0.2), vec4(0.3, 0.1, 0.1, 1.0), vec4(0.08, 0.12, 0.0, 0.1)
};

varying vec3 point;

void vertex() {
	vec3 flat_point = (to_map * vec4(VERTEX, 1.0)).xyz;
	vec2 at = round(sample_at(flat_point));
	point = corner + vec3(at.x, height_of(ivec2(at)), at.y) * spacing;
	VERTEX = (to_world * vec4(point + vec3(0.0, flat_point.y, 0.0), 1.0)).xyz;
}

void fragment() {
	vec2 uv = (sample_at(point) + 0.5) / vec2(textureSize(heights, 0));
	vec2 lean = texture(normals, uv).rg * (255.0 / 127.0) - 1.0;
	vec3 normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.001)), lean.y);
	float nearness = 1.0 - smoothstep(10.0, 120.0, length(VERTEX) / spacing.x);

	vec3 blend = vec3(0.0);
	vec4 parted = vec4(0.0);
	vec4 grains = vec4(0.0);
	float total = 0.0;
	vec4 sheet = vec4(0.0);
	vec2 east = dFdx(point.xz);
	vec2 south = dFdy(point.xz);
	for (int i = 0; i < material_count; i++) {
		if (i % 4 == 0) {
			sheet = texture(weights, vec3(uv, float(i / 4)));
		}
		float weight = sheet[i % 4];
		if (weight > 0.0) {
			vec4 tint = tints[i];
			blend += weight * tint.rgb;
			if (looks[i].y >= 0.0) {
				float metres = looks[i].z;
				vec3 at = vec3(point.xz / metres, looks[i].y);
				vec3 mean = textureLod(textures, at, 16.0).rgb;
				tint.rgb *= textureGrad(textures, at, east / metres, south / metres).rgb / max(mean, 0.01);
			}
			float ragged = textureGrad(clouds, point.xz / 23.0 + 0.37 * float(i), east / 23.0, south / 23.0).r;
			weight *= mix(1.0, weight * exp2(7.0 * ragged - 3.5), nearness);
			parted += weight * tint;
			grains += weight * GRAINS[int(looks[i].x)];
			total += weight;
		}
	}
	parted /= total;
	grains /= total;

	vec3 fine = grains.x * relief(clouds, point.xz, 0.9);
	vec3 tufts = grains.y * (0.6 * relief(clouds, point.zx, 5.3).xzy + 0.4 * relief(clouds, point.xz, 61.0));
	vec3 stones = -grains.z * (relief(pebbles, point.xz, 2.3) + vec3(0.3, 0.0, 0.0));
	vec4 crags = grains.w * (solid_relief(clouds, point, normal, 9.0) + solid_relief(clouds, point, normal, 83.0));
	vec3 level = fine + tufts + stones;
	normal = normalize(normal - 0.5 * vec3(level.y, 0.0, level.z) - 0.55 * crags.xyz);

	vec3 color = texture(colors, uv).rgb * parted.rgb / max(blend, 0.01);
	ALBEDO = albedo_of(color * (1.0 + 0.32 * level.x + 0.2 * crags.w));
	NORMAL = normalize(mat3(VIEW_MATRIX) * mat3(to_world) * normal);
	ROUGHNESS = parted.a;
	SPECULAR = 0.1;
}
