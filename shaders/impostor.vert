// Trees, shrubs and rocks as pictures that face the eye, or for their SHADOW the sun. Each has four vertices.
#include "tree.glsl"
#include "portrait.glsl"

uniform sampler2D placings;

out vec2 place;          // in the first of two views
flat out float nextView; // the share of the second
flat out vec3 sunInView;
flat out vec3 barkTint;

void main() {
    int number = gl_VertexID >> 2;
    vec4 placing = texelFetch(placings, ivec2(number % PLACINGS_ACROSS, number / PLACINGS_ACROSS), 0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
#ifdef SHADOW
    vec3 foot = vec3(placing.x, smoothHeightAt(placing.xy / spacing), placing.y) - eye;
    Tree tree = treeOf(placing, foot);
    vec3 back = normalize(vec3(toSun.x, max(toSun.y, 0.2), toSun.z));
#else
    Tree tree = standing(placing);
    vec3 middle = tree.foot + vec3(0.0, 0.5 * tree.size.y, 0.0), back = -seenAlong(middle);
#endif
    // From straight above, any way round will do.
    vec3 right = normalize(vec3(back.z, 0.0, -back.x) + 1e-3 * vec3(tree.luck.x - 0.5, 0.0, tree.luck.z - 0.49));
    vec3 above = cross(back, right);
    right *= tree.luck.z < 0.5 ? -1.0 : 1.0;

    float elevation = asin(clamp(back.y, 0.0, 1.0)), view = elevation / quarterTurn * float(VIEWS - 1);
#if defined(DETAIL) && !defined(SHADOW)
    float first = min(floor(view), float(VIEWS - 2));
#else
    float first = floor(view + 0.25 + 0.5 * tree.luck.w);
#endif
    nextView = view - first;
    place = (vec2(tree.model, first) + 0.5 + 0.5 * corner) / vec2(MODELS, VIEWS);
    corner *= portraitSize(tree.model, elevation);
    vec3 offset = leaning(tree, (vec3(0.0, 0.5, 0.0) + corner.x * right + corner.y * above) * tree.size);
#ifdef SHADOW
    vec2 fallen = placing.xy + offset.xz - back.xz * offset.y / back.y;
    gl_Position = vec4(windowPlace(treeWindow, fallen / spacing) * 2.0 - 1.0, 0.0, 1.0);
#else
    vec3 albedo = albedoOf(tree);
    illuminate(tree, albedo, middle, false);
    barkTint = 0.6 * barkAlbedo / max(albedo, 0.01);
    sunInView = toSun * mat3(right, above, back);
    // It stands at the near side of its crown, or a slope would cut it off.
    vec3 near = towardEye(tree.foot + offset, 0.6 * radii[tree.model] * tree.size.x / length(lineOfSight(middle)));
    gl_Position = handover > 0.0 ? toClip * vec4(near, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
