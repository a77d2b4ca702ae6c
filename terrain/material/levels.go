package material

import (
	"math"

	"terrainview/terrain"
)

// Levels are what colours and materials are measured by.
type Levels struct {
	// Sea and Top are heights in metres.
	Sea, Top float32
	// Exaggeration is how many times steeper than real land the map is. Below 1 it counts as 1.
	Exaggeration float32
	// Zones bend the scale of elevations to suit real land. With none, it is linear.
	Zones Zones
}

// Zones are the heights in metres at which the cover of real land changes. The zero value is none.
type Zones struct {
	// Shore is where low land starts. The land has a beach only if that is above the sea.
	Shore float32
	terrain.MountainLines
}

// The elevations at which the zones start, for the materials and the built-in biomes.
const (
	// Lowland is the least elevation of dry ground: the lowest that is clear of any beach.
	Lowland  = 0.06
	TreeLine = 0.58
	SnowLine = 0.79
)

// Span returns the metres from the sea to the top, which is always above 0.
func (l Levels) Span() float32 { return max(l.Top-l.Sea, 1e-3*max(l.Top, -l.Top, 1)) }

// Elevation returns 0 for a height at the sea and 1 for one at the top. With
// Zones, it passes through Lowland, TreeLine and SnowLine at their heights instead.
func (l Levels) Elevation(height float32) float32 {
	s := l.scale()
	return s.elevation(height)
}

// A scale is what Elevation works out before it looks at a height. All are in metres.
type scale struct {
	sea, span, shore, tree, snow float32
	// linear is the height up to which the zones make no difference.
	linear float32
}

func (l Levels) scale() scale {
	s := scale{sea: l.Sea, span: l.Span(), linear: float32(math.Inf(1))}
	if l.Zones != (Zones{}) {
		thinnest := s.span / 1000 // what is left of a zone near a pole, or beside a raised sea
		s.shore = l.Zones.Shore
		s.tree = max(l.Zones.Tree, s.shore+thinnest)
		s.snow = max(l.Zones.Snow, s.tree+thinnest)
		s.linear = min(l.Sea, s.shore)
	}
	return s
}

func (s *scale) elevation(height float32) float32 {
	switch {
	case height <= s.linear:
		return (height - s.sea) / s.span
	case height < s.shore:
		return Lowland * (height - s.sea) / (s.shore - s.sea)
	case height < s.tree:
		// The root gives low hills, which most land is, more than their share of the colours.
		share := (height - s.shore) / (s.tree - s.shore)
		return Lowland + float32((TreeLine-Lowland)/2*(share+float32(math.Sqrt(float64(share)))))
	}
	return min(TreeLine+(SnowLine-TreeLine)*(height-s.tree)/(s.snow-s.tree), highest)
}

// highest is the greatest elevation of real land. Any more would leave no snow on a slope, as cliffs grow with it.
const highest = 1

// LowlandShare returns how far from the sea to the top the elevation reaches Lowland.
func (l Levels) LowlandShare() float32 {
	if l.Zones == (Zones{}) {
		return Lowland
	}
	// A table of colours is too coarse to show a narrower beach.
	const least = 1.0 / 256
	return max((l.Zones.Shore-l.Sea)/l.Span(), least)
}

// ElevationAt returns the elevation to colour m.Heights[i] by, which is low land where a dry sample lies lower.
func (l Levels) ElevationAt(m *terrain.Heightmap, i int) float32 {
	elevation := l.Elevation(m.Heights[i])
	if m.Mark(i)&terrain.Dry != 0 {
		return max(elevation, Lowland)
	}
	return elevation
}
