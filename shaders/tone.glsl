// Between linear light and the screen's colours.

vec3 toLinear(vec3 srgb) { return srgb * (srgb * (srgb * 0.3053 + 0.6822) + 0.0125); }

// A film's curve: a toe that deepens shadows, and a long shoulder on which highlights keep their shape and pale.
vec3 filmic(vec3 light) {
    light = mix(light, vec3(dot(light, vec3(0.25, 0.6, 0.15))), 0.06);
    light *= 1.3 * (light + 0.02) / (light + 0.045);
    return light * inversesqrt(1.0 + light * (0.3 + light));
}

// PLAIN pictures show data, and get no curve but sRGB's.
vec3 toScreen(vec3 light) {
    light = max(light, 0.0);
#ifndef PLAIN
    light = filmic(light);
#endif
    // This is the inverse of toLinear, to within a step of a byte.
    vec3 root = sqrt(light + 0.000054) - 0.00738;
    return root * (1.0074 + 0.4059 * (0.9926 - root) / (2.0028 + root));
}
