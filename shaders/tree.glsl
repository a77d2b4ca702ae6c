// What the meshes of trees, shrubs and rocks share with their impostors: where one stands, and its light.
#include "light.glsl"
#include "wind.glsl"

// The metres within which a forest is single trees, and the heights of a tree within which it is a mesh.
uniform vec2 reaches;
uniform vec3 leafColor;
uniform vec3 rockColor;

// The light that leaves a surface with no tone at all, one in shade, and one in full sun.
out vec3 unlit;
out vec3 shaded;
out vec3 sunlit;
// From 0 to 1 a tree's impostor fills in, from its lightest leaves on. From 1 to 2 its mesh wastes away.
flat out float handover;
flat out float backlight; // how much of the sun comes through its leaves toward the eye

struct Tree {
    int model;
    vec4 luck;    // four numbers of its own, from 0 to 1
    vec3 foot;    // near
    vec3 size;    // metres
    vec2 lean;    // east and south, for each metre up
};

int kindOf(Tree tree) { return tree.model / VARIANTS; }

// Unpacks a render.placing. Far trees sink into the canopy one by one.
Tree treeOf(vec4 placing, vec3 foot) {
    float away = seenFrom(foot);
    Tree tree;
    tree.model = int(placing.w);
    float lasting = fract(placing.w);
    tree.luck = fract(lasting * vec4(131.7, 317.3, 571.9, 919.1));
    tree.foot = foot;
    float height = placing.z * (1.0 - smoothstep(1.0 - SHRINKING, 1.0, away / (lasting * reaches.x)));
    tree.size = height * vec3(0.88 + 0.3 * tree.luck.y, 1.0, 0.88 + 0.3 * tree.luck.y);
    tree.lean = 0.09 * (tree.luck.zw - 0.5);
    handover = 2.0 + 10.0 * (away / (placing.z * reaches.y) - 1.0);
    return tree;
}

// The same on the ground as it is drawn, and in the wind.
Tree standing(vec4 placing) {
    vec2 cell = placing.xy / spacing;
    vec3 foot = vec3(placing.x, surfaceAt(cell), placing.y) - eye;
    Tree tree = treeOf(placing, foot);
#ifdef SWAY
    float push = gust(foot, GUST_REPEATS) * (0.8 + 0.2 * sin(1.7 * time + 50.0 * tree.luck.x));
    tree.lean += wind * (kindOf(tree) == ROCK_KIND ? 0.0 : 0.08 * push);
#endif
    return tree;
}

vec3 leaning(Tree tree, vec3 offset) { return offset + vec3(tree.lean * offset.y, 0.0).xzy; }

const vec3 barkAlbedo = vec3(0.19, 0.15, 0.1);

// Crowns hide their own shadows, so leaves are lighter than the forest that they add up to.
vec3 albedoOf(Tree tree) {
    const vec3 tints[3] = vec3[](vec3(1.15, 1.2, 1.3), vec3(1.7, 1.65, 1.25), vec3(1.9, 1.7, 1.5));
    if (kindOf(tree) == ROCK_KIND) {
        return toLinear(rockColor) * (0.8 + 0.4 * tree.luck.x);
    }
    vec3 hue = mix(vec3(0.82, 0.95, 1.1), vec3(1.3, 1.1, 0.85), tree.luck.x * tree.luck.x);
    return toLinear(leafColor) * tints[kindOf(tree)] * hue * (0.8 + 0.4 * tree.luck.w);
}

// The share of the sun that other trees leave to the ground on the sunny side of one.
float sunBeside(Tree tree) {
    vec2 cell = cellUnder(tree.foot) + sunHeading * 2.0 / spacing;
#ifdef TREE_WINDOW
    vec2 spot = windowPlace(treeWindow, cell);
    return mix(1.0, textureLod(treeShade, spot, 0.0).g, withinWindow(spot));
#else
    return textureLod(treeShade, cell / lastCell, 0.0).r;
#endif
}

// What is low, such as a trunk or a shrub, shares the ground's shadows.
void illuminate(Tree tree, vec3 albedo, vec3 near, bool isLow) {
    vec2 shade = shadeAt(tree.foot);
    shade.x *= isLow || kindOf(tree) >= SHRUB_KIND ? 0.12 + 0.88 * sunBeside(tree) : 1.0;
    vec3 ray = seenAlong(near);
    float through = max(dot(ray, toSun), 0.0);
    backlight = kindOf(tree) == ROCK_KIND ? 0.0 : 0.1 + 0.55 * through * through;
    vec3 fromSky = albedo * ambient(albedo, normalize(vec3(-0.5 * ray.x, 1.0, -0.5 * ray.z))) * (1.25 * shade.y);
    unlit = emitted(vec3(0.0), near);
    shaded = emitted(fromSky, near);
    sunlit = emitted(fromSky + albedo * sunlight * shade.x, near);
}
