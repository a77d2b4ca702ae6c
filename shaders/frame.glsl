// What every shader knows about the frame. render/uniforms.go has the same layout.
// "Near" positions are relative to the eye, and so keep their precision anywhere.
layout(std140) uniform Frame {
    mat4 toClip;
    vec3 eye;        float time;       // the eye is in metres from the map's corner
    vec3 rayCentre;  float seaLevel;
    vec3 rayRight;   float levelSpan;  // metres from the sea to the summit
    vec3 rayUp;      float baseLevel;  // the underside of the block
    vec3 skyUp;      float horizonDip;
    vec3 toSun;      float landSize;   // the length that detail, waves and clouds scale with
    vec3 sunlight;   float hazeDensity;
    vec3 skyAbove;   float hazeStart;  // lights are what a white surface gives back: a level one,
    vec3 skyAround;  float sight;      // an upright one; sight is where all has faded out
    vec3 skyGlow;    float pixelSize;  // and how much more if that faces the sun; a pixel's metres, one metre away
    vec2 sunHeading; vec2 unproject;   // the second turns the depth buffer's values into metres
    vec4 landWindow;                   // the part of the map that has finer shadows of the land: see windowPlace
    vec4 treeWindow;                   // and of trees
    vec2 spacing;    vec2 lastCell;
    vec2 eyeCell;    vec2 eyeInCell;   // the eye again, as a whole cell and metres past it
    vec2 wind;       float windStrength; float sineGusts;
    vec2 cloudDrift; float cloudBase;    float cloudDepth;
    vec2 viewport;   float cloudCover;   float contourStep;
    vec2 gustDrift;  float lodRange;     float lodDrop;
    vec4 grain[3];                     // for three sizes of detail: the eye in repeats, and repeats a metre
    float hillshade;                   // how many times steeper than it is the land is lit
    float seaDepth;                    // of the deepest water
    float stretch;                     // how many times their true size heights are drawn, those here included
    float lowland;                     // the share of levelSpan above the sea at which any beach ends
    vec2 gridPhase;  float gridStep;     float tracingOpacity; // the phase is the eye, in squares of the grid
};

// In the TOP view all rays run straight down, and everything is as large as it would be lodDrop away.
#ifdef TOP
vec3 lineOfSight(vec3 near) { return vec3(0.0, near.y, 0.0); }
vec3 seenAlong(vec3 near) { return vec3(0.0, -1.0, 0.0); }
float seenFrom(vec3 near) { return lodDrop; }
vec3 rayStart(vec3 ray) { return vec3(ray.x, 0.0, ray.z) * lodDrop; }
#else
// The way to a point from where its ray starts, the direction of that, and the distance that sets its size.
vec3 lineOfSight(vec3 near) { return near; }
vec3 seenAlong(vec3 near) { return normalize(near); }
float seenFrom(vec3 near) { return length(near); }
// Where the ray through a point of the screen starts, given that point one metre ahead.
vec3 rayStart(vec3 ray) { return vec3(0.0); }
#endif

// The point of the screen, from -1 to 1, as it lies one metre ahead of the eye.
vec3 ahead(vec2 screen) { return rayCentre + screen.x * rayRight + screen.y * rayUp; }

// Moves a point a share of the way to the eye, which leaves it in the same place on screen.
vec3 towardEye(vec3 near, float share) { return near - share * lineOfSight(near); }

// The point that shows at a point of the screen, so many metres ahead of the eye.
vec3 pointAt(vec2 screen, float depth) {
#ifdef TOP
    return rayStart(ahead(screen)) - vec3(0.0, depth, 0.0);
#else
    return ahead(screen) * depth;
#endif
}

// The metres that a pixel spans at a point.
float footprint(vec3 near) { return seenFrom(near) * pixelSize; }
