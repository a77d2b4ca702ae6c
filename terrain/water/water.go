// Package water finds the rivers and lakes of a heightmap.
//
// Each sample drains to one of its eight neighbours, and a closed basin spills
// over its lowest pass. [Flow] gives the area that drains through each sample.
// [Rivers] fills the larger basins with lakes, and carves a river wherever enough
// land drains. A [Chart] draws those on any part of the map, at any resolution.
//
// Results are the same, bit for bit, for any thread count and architecture.
// Calls on different maps may run at once.
package water

import (
	"fmt"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// Dry is the Surface of a sample with no lake or river. It is below any height,
// so a sample is wet exactly where its Surface is above the ground.
const Dry = -math.MaxFloat32

// Water is the fresh water on a map.
type Water struct {
	// Surface is the height of the lake or river at each sample, laid out as
	// the map's heights are, or Dry. The sea is Dry. Every cell that a
	// river covers any part of has a corner that is wet, or in the sea.
	Surface []float32
	// Rivers lists each river after the one that it joins.
	Rivers []River
	Lakes  []Lake
}

// Check reports why w cannot be the water on m. A nil Water is dry, and suits any map.
func (w *Water) Check(m *terrain.Heightmap) error {
	if err := m.Check(); err != nil || w == nil {
		return err
	}
	if len(w.Surface) != len(m.Heights) {
		return fmt.Errorf("the water has %d samples, but the land has %d", len(w.Surface), len(m.Heights))
	}
	for i, r := range w.Rivers {
		if len(r.Widths) != len(r.Points) {
			return fmt.Errorf("river %d has %d points, but %d widths", i, len(r.Points), len(r.Widths))
		}
		for k, p := range r.Points {
			if !num.Finite(p[0]) || !num.Finite(p[1]) || !num.Finite(p[2]) || !num.Finite(r.Widths[k]) {
				return fmt.Errorf("point %d of river %d is %v and %v m wide, which is not finite", k, i, p, r.Widths[k])
			}
		}
	}
	return nil
}

// Deepest returns the depth of the deepest river, in metres.
func (w *Water) Deepest() (depth float32) {
	for i := range w.Rivers {
		r := &w.Rivers[i]
		depth = max(depth, float32(r.station(len(r.Points)-1).depth))
	}
	return depth
}

// A River is a line of at least two points, running downstream.
type River struct {
	// Points are x, y and z in metres, on the river's bed. y never rises from one to the next.
	Points [][3]float32
	// Widths are in metres, one for each point, and never fall.
	Widths []float32
	Ends   End

	// stations are the cross-sections at the first so many points.
	stations line
	// silt has the dry basins that it and the rivers found with it have filled up. It may be nil.
	silt *basins
	// plains are theirs too, and may be nil.
	plains *plains
}

// An End is what a river runs into.
type End uint8

// On a map that wraps, a river that reaches the edge goes on as another from the far side.
const (
	IntoSea End = iota
	IntoLake
	IntoRiver
	OffEdge
)

var endNames = [...]string{IntoSea: "sea", IntoLake: "lake", IntoRiver: "river", OffEdge: "edge"}

// String returns "sea", "lake", "river" or "edge".
func (e End) String() string {
	if int(e) >= len(endNames) {
		return fmt.Sprintf("unknown(%d)", e)
	}
	return endNames[e]
}

// MarshalText returns the text of String.
func (e End) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// A Lake fills a closed basin up to its lowest pass, or is an oxbow: a loop that a river has left.
type Lake struct {
	Level float32 // metres
	Area  float64 // m²

	// oxbow is nil for a lake in a basin.
	oxbow *outline
}

// IsOxbow reports whether the lake is a loop that a river has left.
func (l Lake) IsOxbow() bool { return l.oxbow != nil }

// LakeLevel returns the level of the lake on the cell of m that holds a place, in metres, or else Dry. w may be nil.
func (w *Water) LakeLevel(m *terrain.Heightmap, x, z float64) float32 {
	level := float32(Dry)
	col, row := int(math.Floor(x/m.SpacingX)), int(math.Floor(z/m.SpacingZ))
	if w == nil || col < 0 || row < 0 || col >= m.Cols-1 || row >= m.Rows-1 {
		return level
	}
	for _, corner := range [4]int{0, 1, m.Cols, m.Cols + 1} {
		surface := w.Surface[row*m.Cols+col+corner]
		if surface > level && slices.ContainsFunc(w.Lakes, func(l Lake) bool { return l.Level == surface }) {
			level = surface
		}
	}
	return level
}
