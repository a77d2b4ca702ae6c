// The materials at a point: their weights, parted along crisp borders, and what follows from those.
#include "crag.glsl"
#include "ground.glsl"

const int sheets = max(int(SHEETS), 3); // the palette fills three

uniform sampler2DArray weights; // four materials to a sheet: rock is y of the third, and road its w
// Times a sheet's weights, these give: sRGB and roughness; the shares of sand, scree, rock and snow;
// and the shares of soil and of grass, the strength of strata, and the share that has a texture of its own.
uniform mat4 looks[sheets], stony[sheets], others[sheets];

vec4 held[sheets]; // the weights

// The sums of what the matrices give.
struct Mixture {
    vec4 look, stony, others;
};

Mixture mixture() {
    Mixture sum = Mixture(vec4(0.0), vec4(0.0), vec4(0.0));
    for (int i = 0; i < sheets; i++) {
        sum.look += looks[i] * held[i];
        sum.stony += stony[i] * held[i];
        sum.others += others[i] * held[i];
    }
    return sum;
}

// The weight of the material at a place in the list. It needs no index that is not a constant.
float weightOf(float place) {
    float weight = 0.0;
    for (int i = 0; i < sheets; i++) {
        weight += dot(held[i], vec4(equal(vec4(0.0, 1.0, 2.0, 3.0), vec4(place - 4.0 * float(i)))));
    }
    return weight;
}

// Sets the weights. It returns what the colour map has beyond the materials' plain colours,
// such as strata and biomes, as a factor, and in alpha the share under trees.
vec4 readWeights(vec2 place, float level) {
    for (int i = 0; i < sheets; i++) {
        held[i] = textureLod(weights, vec3(place, i), level);
    }
    vec4 blend = textureLod(paint, place, level);
    return vec4((blend.rgb + 0.004) / (mixture().look.rgb + 0.004), blend.a);
}

// Gives each point to the surface that is strongest there. Rock takes what stands proud, and the others fill in
// between, each with a luck of its own. A sharpness of 0 changes nothing.
void part(float proud, vec2 luck, float sharpness) {
    Mixture m = mixture();
    vec4 hard = log2(m.stony + 1e-4) + vec4(luck.x - proud, -luck.y, 4.2 * proud, -2.4 * proud + 0.5 * luck.x);
    vec2 soft = log2(m.others.xy + 1e-4) + vec2(luck.y + proud, -0.5 * luck.x);
    float most = max(max(max(hard.x, hard.y), max(hard.z, hard.w)), max(soft.x, soft.y));
    // Snow has the crispest edge, and soil and grass grade into each other.
    sharpness *= 0.25 + min(dot(m.stony, vec4(1.0, 1.5, 3.0, 8.0)), 0.75 + 4.0 * m.stony.w);
    hard = exp2((hard - most) * sharpness);
    soft = exp2((soft - most) * sharpness);
    float total = dot(hard, m.stony) + dot(soft, m.others.xy) + 1e-30;
    for (int i = 0; i < sheets; i++) {
        held[i] *= (hard * stony[i] + vec4(soft, 0.0, 0.0) * others[i]) / total;
    }
}

// Parts the materials by the crags, and by patches of noise. It returns the share that is road,
// which is at most that given. Close is 1 where a sample spans a pixel or more, and 0 from afar.
float drawBorders(vec3 near, vec3 normal, Relief crags, vec2 patches, float close, float road) {
    float steeper = 0.0;
#ifdef INSETS
    // Cliffs that are too small for the map's samples are rock too.
    vec3 coarse = normalAt(cellUnder(near), max(footprint(near), spacing.x));
    steeper = steepened(coarse, hillshade * stretch).y - normal.y;
    held[2].y += smoothstep(0.05, 0.3, steeper) * (1.0 - smoothstep(0.55, 0.8, normal.y));
#endif
    float ledge = tilted(normal, 0.6 * crags.slope).y - normal.y;
    float paved = road * min(30.0 * held[2].w, 1.0);
#ifdef ROADS
    held[2].w *= 0.01;
#endif
    vec2 luck = 3.0 * (patches + vec2(crags.tone, -crags.tone));
    part(1.5 * crags.height + 3.0 * steeper - 1.2 * ledge, luck, 0.4 + 4.0 * close);
    for (int i = 0; i < sheets; i++) {
        held[i] *= 1.0 - paved;
    }
    held[2].w += paved;
    return paved;
}
