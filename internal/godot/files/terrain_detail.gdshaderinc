// Detail from close by. Each export replaces this file.

uniform sampler2D clouds : filter_linear_mipmap, repeat_enable;
uniform sampler2D pebbles : filter_linear_mipmap, repeat_enable;

// Returns a noise from -1 to 1 that repeats after so many metres, and its rise along each axis.
vec3 relief(sampler2D noise, vec2 at, float metres) {
	vec2 uv = at / metres;
	float here = texture(noise, uv).r;
	vec2 beside = vec2(texture(noise, uv + vec2(0.004, 0.0)).r, texture(noise, uv + vec2(0.0, 0.004)).r);
	return vec3(2.0 * here - 1.0, 5.0 * (beside - here));
}

// Returns relief that is not stretched on a surface with any normal: its rise in xyz, and the noise in w.
vec4 solid_relief(sampler2D noise, vec3 at, vec3 normal, float metres) {
	vec3 share = pow(abs(normal), vec3(6.0));
	share /= share.x + share.y + share.z;
	vec3 x = share.x * relief(noise, at.zy, metres);
	vec3 y = share.y * relief(noise, at.xz, metres);
	vec3 z = share.z * relief(noise, at.xy, metres);
	return vec4(y.y + z.y, x.z + z.z, x.y + y.z, x.x + y.x + z.x);
}

// Returns a colour in sRGB as the renderer wants it.
vec3 albedo_of(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return color;
#else
	return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
#endif
}
