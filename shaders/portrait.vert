// A model, for one of its impostor's pictures.
#include "flora.glsl"
#include "portrait.glsl"

uniform ivec2 portrait; // the model and the view

void main() {
    passSurface();
    float elevation = quarterTurn * float(portrait.y) / float(VIEWS - 1), c = cos(elevation), s = sin(elevation);
    mat3 toView = mat3(1, 0, 0, 0, c, s, 0, -s, c);
    vec3 seen = toView * (position - vec3(0.0, 0.5, 0.0));
    normal = toView * vertexNormal;
    gl_Position = vec4(seen.xy / portraitSize(portrait.x, elevation), -0.3 * seen.z, 1.0);
}
