// A window is a rectangle of the map that a texture covers: its first cell, and one over its size in cells.

vec2 windowPlace(vec4 window, vec2 cell) { return (cell - window.xy) * window.zw; }

vec2 windowCell(vec4 window, vec2 place) { return window.xy + place / window.zw; }

// 1 well within a window, and 0 from its edge on.
float withinWindow(vec2 place) {
    vec2 off = abs(place - 0.5);
    return clamp(5.0 - 10.0 * max(off.x, off.y), 0.0, 1.0);
}
