// The mesh of one tree, shrub or rock.
#include "tree.glsl"
#include "flora.glsl"

uniform vec4 placing;

void main() {
    passSurface();
    Tree tree = standing(placing);
    float c = cos(6.28319 * tree.luck.z), s = sin(6.28319 * tree.luck.z);
    mat3 turn = mat3(c, 0, -s, 0, 1, 0, s, 0, c);
    vec3 near = tree.foot + leaning(tree, turn * position * tree.size);
    normal = turn * vertexNormal;
#ifdef SWAY
    float flutter = kindOf(tree) == ROCK_KIND ? 0.0 : (1.0 - wood) * windStrength * openness;
    near.y += 0.003 * tree.size.y * flutter * sin(3.0 * time + 40.0 * (position.x + position.z));
#endif
    illuminate(tree, wood > 0.5 ? barkAlbedo : albedoOf(tree), near, wood > 0.5);
    backlight *= 1.0 - wood;
    gl_Position = toClip * vec4(near, 1.0);
}
