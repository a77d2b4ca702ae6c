// Package scatter puts trees, rocks and spawn points on the land.
//
// [Trees] and [Spawns] take a Poisson-disk sample of the map, so that no two
// objects are close, and let the biome at each point say what stands there. Any
// part of a map has exactly the objects that the whole has on its cells.
// Results have the same bits for any thread count and architecture.
package scatter

import "fmt"

// A Kind is a sort of object.
type Kind uint8

// The kinds of object.
const (
	Conifer Kind = iota
	Broadleaf
	Shrub
	Rock
	Spawn
)

// String returns the name that exports give the kind.
func (k Kind) String() string {
	names := [...]string{"conifer", "broadleaf", "shrub", "rock", "spawn"}
	if int(k) >= len(names) {
		return fmt.Sprintf("unknown(%d)", k)
	}
	return names[k]
}

// An Object is something that stands on the land.
type Object struct {
	// X, Y and Z are its foot, in metres. Y is the map's Surface at X and Z, rounded to float32.
	X, Y, Z float32
	// Height is in metres.
	Height float32
	// Rotation is about the vertical, in radians from 0 to 2π.
	Rotation float32
	Kind     Kind
	// Biome is the place in the legend of the nearest sample's biome.
	Biome uint8
}
