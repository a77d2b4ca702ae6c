// Package material says what the ground is made of and what colour it has, for
// the shaders and the exports alike.
//
// A [Ground] works out the weights of the materials from the lie of the land. Its rules go by elevation,
// which is 0 at the sea and 1 at the top, or follows the zones of real land: see [Levels].
//
// The functions here are called for each sample, and so check nothing. A
// [Palette] must be one of the constants, a [Ramp] must have a stop, and a
// heightmap must pass its Check.
package material
