// Bakes the land's own shadows and ambient occlusion, by looking out from each place for its horizon.
#include "marks.glsl"
#include "window.glsl"

in vec2 screen;
out vec4 pixel;

vec2 here;
float ground;

// The height that casts shadows. The WINDOW has one inset at most, the one that suits its size.
float castingHeight(vec2 cell) {
#if defined(INSETS) && defined(WINDOW)
    Search search = newSearch();
    findInset(search, cell, 0.0);
    return mix(smoothHeightAt(cell), stretch * insetTexel(insetHeights, search).r, search.share);
#else
    return smoothHeightAt(cell);
#endif
}

// The tangent of the angle up to the land, some metres along a heading.
float rise(vec2 heading, float metres) {
    vec2 cell = here + heading * metres / spacing;
    float height = castingHeight(cell);
    return cell == clamp(cell, vec2(0.0), lastCell) && !isLeftOut(cell) ? (height - ground) / metres : -1e3;
}

float sine(float tangent) { return tangent * inversesqrt(1.0 + tangent * tangent); }

// The tangent of the angle up to the skyline under the sun, of the land from some metres away.
float sunwardHorizon(float nearest) {
    float reach = clamp(2.0 * levelSpan * length(toSun.xz) / max(toSun.y, 0.02),
        4.0 * nearest, max(landSize, 5.0 * nearest));
    float growth = pow(reach / nearest, 1.0 / float(SUN_STEPS - 1)), metres = nearest;
    vec2 highest = vec2(-1e3, nearest); // and how far away that is
    for (int i = 0; i < SUN_STEPS; i++, metres *= growth) {
        float tangent = rise(sunHeading, metres);
        highest = tangent > highest.x ? vec2(tangent, metres) : highest;
    }
    // The crest lies between two steps. Closing in on it keeps those from showing in the shadow's edge.
    for (int i = 0; i < SUN_STEPS / 10; i++) {
        growth = sqrt(growth);
        vec2 tries = max(highest.y * vec2(growth, 1.0 / growth), nearest);
        vec2 beyond = vec2(rise(sunHeading, tries.x), tries.x), before = vec2(rise(sunHeading, tries.y), tries.y);
        highest = beyond.x > highest.x ? beyond : highest;
        highest = before.x > highest.x ? before : highest;
    }
    return highest.x;
}

void main() {
    here = windowCell(landWindow, screen * 0.5 + 0.5);
    ground = castingHeight(here);
    ground = seaReaches(here) ? max(ground, seaLevel) : ground;
#ifdef WINDOW
    float apart = spacingAt(here);
#else
    float apart = spacing.x;
#endif
    float nearest = max(length(fwidth(here) * spacing), 0.35 * apart);

    float clearance = toSun.y - sine(sunwardHorizon(max(nearest, 0.7 * apart)));
    float sun = 0.5 + clearance / CLEARANCE_SPAN;
#ifdef WINDOW
    pixel = vec4(sun);
#else
    // Opposite horizons cancel on an even slope, and add up in a hollow.
    float hollow = 0.0;
    for (int i = 0; i < SKY_HEADINGS; i++) {
        float angle = 3.14159 * (float(i) + 0.25) / float(SKY_HEADINGS);
        vec2 heading = vec2(cos(angle), sin(angle));
        float metres = 1.5 * nearest;
        for (int j = 0; j < 3; j++, metres *= 3.5) {
            float ahead = rise(heading, metres), behind = rise(-heading, metres);
            hollow += min(ahead, behind) > -1e3 ? sine(ahead) + sine(behind) : 0.0;
        }
    }
    pixel = vec4(sun, clamp(0.92 - 1.0 * hollow / float(3 * SKY_HEADINGS), 0.25, 1.0), 0.0, 1.0);
#endif
}
