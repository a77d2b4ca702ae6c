// The colour of a pixel of a tree, from the light that tree.glsl has found.
in vec3 unlit;
in vec3 shaded;
in vec3 sunlit;
flat in float handover;
flat in float backlight;

// Tone is about 1 on the outside of a crown, and sunward is the cosine of the angle to the sun.
vec3 foliageColor(vec3 tint, float tone, float sunward) {
    float sun = max(clamp(0.12 + sunward, 0.0, 1.0), backlight * tone) * smoothstep(0.1, 0.6, tone);
    vec3 dimming = tint * (0.15 + 0.85 * tone);
#ifdef DIRECT
    dimming = sqrt(dimming); // these are the screen's colours
#endif
    return unlit + dimming * (mix(shaded, sunlit, sun) - unlit);
}
