// Lines of even width on screen.

// 1 within half of width pixels of where x is whole. It fades out where the lines crowd.
float line(float x, float width) {
    float perPixel = max(length(vec2(dFdx(x), dFdy(x))), 1e-6);
    float pixels = abs(fract(x + 0.5) - 0.5) / perPixel;
    return clamp(0.5 * width + 0.5 - pixels, 0.0, 1.0) * (1.0 - 0.75 * smoothstep(0.1, 0.5, perPixel));
}

// 1 while lines at each whole x are well apart, and 0 once they would merge.
float roomFor(float x) { return 1.0 - smoothstep(0.1, 0.4, fwidth(x)); }
