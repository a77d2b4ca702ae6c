// A dungeon's masonry or rock, in the colours of the vertices. Each export replaces this file.
shader_type spatial;

#include "terrain_detail.gdshaderinc"

// In metres.
uniform float cell = 3.0;
uniform float ground;
uniform float headroom = 3.75;
uniform bool is_cave = false;

// In cells from the floor's corner.
varying vec3 point;
varying vec3 facing;

void vertex() {
	point = (VERTEX - vec3(0.0, ground, 0.0)) / cell;
	facing = NORMAL;
}

// Returns the slope of the edges of stones that are 1 × 1, and in z, how much of the point is mortar.
vec3 joints(vec2 at, vec2 blur) {
	vec2 from_joint = at - round(at);
	vec2 sharpness = min(0.06 / blur, 1.0);
	vec2 mortar = sharpness * (1.0 - smoothstep(vec2(0.004), 0.02 + blur, abs(from_joint)));
	vec2 bevel = sharpness * sign(from_joint) * (1.0 - smoothstep(vec2(0.01), 0.05 + blur, abs(from_joint)));
	return vec3(bevel, max(mortar.x, mortar.y));
}

// Returns a number from 0 to 1 that is the same all over one stone.
float chance(vec2 at) {
	return textureLod(clouds, floor(at) * vec2(0.173, 0.311), 0.0).r;
}

void fragment() {
	vec4 bumps = solid_relief(clouds, point, facing, 1.5);
	vec3 rise = 0.25 * bumps.xyz;
	float shade = 1.0 + 0.13 * bumps.w;
	vec3 blur = fwidth(point) + 1e-5;
	float top = headroom / cell;
	float across = dot(point, abs(facing));
	if (is_cave) {
		vec4 crags = solid_relief(pebbles, point, facing, 3.5);
		float roughness = facing.y > 0.9 ? 0.3 : 1.0;
		rise -= 0.9 * roughness * crags.xyz;
		shade -= 0.2 * roughness * (crags.w + 0.3);
	} else if (abs(facing.y) > 0.99 && min(abs(point.y), abs(point.y - top)) < 0.005) {
		vec2 stones = facing.y > 0.0 ? vec2(3.0, 4.0) : vec2(2.0, 3.0); // to a cell
		vec2 at = stones * point.xz;
		at.x += 3.0 * chance(vec2(7.0, at.y));
		vec3 joint = joints(at, stones * blur.xz);
		rise += 0.5 * vec3(joint.x, 0.0, joint.y);
		shade *= (1.0 - 0.45 * joint.z) * (0.75 + 0.5 * chance(at));
	} else if (abs(facing.y) < 0.01 && abs(across - round(across)) < 0.003) {
		vec3 along = abs(facing.zyx);
		float course = 8.0 * point.y / top;
		vec2 at = vec2(4.0 * dot(point, along) + 0.5 * floor(course), course);
		vec3 joint = joints(at, vec2(4.0 * dot(blur, along), 8.0 * blur.y / top));
		rise += 0.6 * (joint.x * along + vec3(0.0, joint.y, 0.0));
		shade *= (1.0 - 0.55 * joint.z) * (0.8 + 0.4 * chance(at));
	}
	ALBEDO = albedo_of(COLOR.rgb * shade);
	NORMAL = normalize(mat3(VIEW_MATRIX) * mat3(MODEL_MATRIX) * (facing - rise));
	ROUGHNESS = 0.7;
	SPECULAR = 0.3;
}
