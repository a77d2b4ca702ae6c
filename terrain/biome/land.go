// Package biome gives each place of a map its climate and its biome.
//
// Moisture and temperature come from noise, height and nearness to water.
// [Classify] gives each sample the first [Rule] that its climate, height and
// slope fit. Results have the same bits for any thread count and architecture.
package biome

import (
	"fmt"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/internal/num"
	"terrainview/terrain/material"
)

// Land is a finished map or a part of one, with what its climate depends on. It is only read.
type Land struct {
	Map *terrain.Heightmap
	// SeaLevel and Top are the heights in metres that rules call 0 and 1.
	SeaLevel, Top float32
	// Zones are those of real land, if it is that.
	Zones material.Zones
	// Water is nil, or holds the surface of any lake or river at each sample. A
	// sample is wet where that is above the land.
	Water []float32
	// Seed picks the climate, and where objects are scattered.
	Seed int64
	// X and Z say where the columns and rows lie in the noise, in tiles. Their Steps span the whole map.
	X, Z noise.Axis
	// Period is the tiles after which the noise repeats, if the map wraps.
	Period noise.Period
	// Endless says that the land goes on past the whole map's edges.
	Endless bool
	// Wetness is that of the whole map. If it is nil, Classify finds it, and Map must be whole.
	Wetness *Wetness
}

// NewLand returns the land of a map that stands alone, with no lakes or rivers
// and one tile of noise for each cell. SeaLevel and top are in metres.
func NewLand(m *terrain.Heightmap, seaLevel, top float32, seed int64) Land {
	land := Land{Map: m, SeaLevel: seaLevel, Top: top, Seed: seed}
	if m == nil { // which Check reports
		return land
	}
	axis := func(samples int) noise.Axis {
		return noise.Axis{Span: float64(samples - 1), Steps: samples - 1, Count: samples}
	}
	land.X, land.Z = axis(m.Cols), axis(m.Rows)
	if m.Wraps {
		land.Period = noise.Period{X: land.X.Span, Y: land.Z.Span}
	}
	return land
}

// Seed streams, which must never change.
const (
	moistureStream = iota + 1
	temperatureStream
	detailStream
	patchStream
)

// Check reports why the land cannot be used, if it cannot. It reads no
// heights. The other methods do no checks, and need a land that passes.
func (l Land) Check() error {
	m := l.Map
	if err := m.Check(); err != nil {
		return err
	}
	switch {
	case !num.Finite(l.SeaLevel) || !num.Finite(l.Top):
		return fmt.Errorf("the sea level and the top must be finite, not %v and %v", l.SeaLevel, l.Top)
	case l.Water != nil && len(l.Water) != len(m.Heights):
		return fmt.Errorf("the water has %d samples, but the land has %d", len(l.Water), len(m.Heights))
	case l.X.Steps < 1 || l.Z.Steps < 1:
		return fmt.Errorf("the noise axes must span a cell or more, not %d×%d", l.X.Steps, l.Z.Steps)
	case l.X.Count != m.Cols || l.Z.Count != m.Rows:
		return fmt.Errorf("the noise axes place %d×%d samples, but the land has %d×%d",
			l.X.Count, l.Z.Count, m.Cols, m.Rows)
	}
	return nil
}

// Levels returns what turns heights into elevations.
func (l *Land) Levels() material.Levels {
	return material.Levels{Sea: l.SeaLevel, Top: l.Top, Zones: l.Zones}
}

// Flooded reports whether a lake or river covers the sample at Map.Heights[i].
func (l *Land) Flooded(i int) bool { return l.Water != nil && l.Water[i] > l.Map.Heights[i] }

// Tiles returns the length of the map's longer side, in tiles of noise.
func (l Land) Tiles() float64 { return max(l.X.Span, l.Z.Span) }

// Frame returns where the land lies over the noise. Its fields have the land's seed and period.
func (l Land) Frame() terrain.Frame {
	return terrain.Frame{
		X: l.X, Z: l.Z, SpacingX: l.Map.SpacingX, SpacingZ: l.Map.SpacingZ, Period: l.Period, Seed: l.Seed,
	}
}

// Footprint returns the whole map, with no heights.
func (l Land) Footprint() *terrain.Heightmap {
	whole := l.Frame().Footprint()
	whole.Wraps = whole.Wraps || l.Map.Wraps
	return whole
}

// ClimateNoise returns the settings of a Perlin noise for things that vary gently
// over the land, such as moisture or groves. Scale is the size of its largest
// features in tiles, and is clamped to the range that package noise allows.
func ClimateNoise(scale float64, octaves int, persistence float64) noise.Params {
	p := noise.Defaults()
	p.Scale = min(max(scale, 0.01), 1e6)
	p.Octaves = octaves
	p.Persistence = persistence
	p.Lacunarity = 2.3 // not a whole number, so that the octaves' lattices do not line up
	return p
}

// Overlay returns the frame of another grid over the whole map, with the given
// number of cells along its longer side, whatever the map's resolution. Its cells
// are as near square as may be, and their number is clamped to what a heightmap holds.
// On endless land it has the nodes around Map instead, and is no finer than Map.
func (l Land) Overlay(cells int) terrain.Frame {
	cells = min(cells, terrain.MaxSide-1)
	if l.Endless {
		cells = min(cells, max(l.X.Steps, l.Z.Steps))
	}
	width, depth := l.Footprint().Extent()
	over := func(a noise.Axis, length float64) noise.Axis {
		steps := max(int(float64(cells)*length/max(width, depth)+0.5), 1)
		nodes := noise.Axis{Origin: a.Origin, Span: a.Span, Steps: steps, Count: steps + 1}
		if l.Endless {
			nodes.First, _ = divide(a.First*steps, a.Steps)
			last, _ := divide((a.First+a.Count-1)*steps, a.Steps)
			nodes.Count = last + 2 - nodes.First
		}
		return nodes
	}
	f := l.Frame()
	f.X, f.Z = over(l.X, width), over(l.Z, depth)
	f.SpacingX, f.SpacingZ = width/float64(f.X.Steps), depth/float64(f.Z.Steps)
	return f
}

// divide returns a/b rounded down, and the rest, for b above 0.
func divide(a, b int) (quotient, rest int) {
	rest = (a%b + b) % b
	return (a - rest) / b, rest
}
