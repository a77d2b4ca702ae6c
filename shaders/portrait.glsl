// An impostor shows one of VIEWS pictures of a model, which are taken from level with it up to straight above.
uniform float radii[MODELS];

const float quarterTurn = 1.570796;

// Half the width and height of a picture, which has the point half way up the model at its middle.
vec2 portraitSize(int model, float elevation) {
    float radius = radii[model], upright = 0.53 * cos(elevation), level = radius * sin(elevation);
    return 1.04 * vec2(radius, mix(length(vec2(upright, level)), upright + level, 0.6));
}
