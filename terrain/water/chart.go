package water

import (
	"context"
	"slices"
	"sync"

	"terrainview/internal/parallel"
	"terrainview/noise"
	"terrainview/terrain"
)

// A Chart is the water of one grid as lines and shapes in metres, which can be drawn on any part of the same
// map at any resolution. Each sample is drawn from its own height and place, so a part is exactly as in the whole.
type Chart struct {
	rivers, oxbows []*outline
	lakes, silt    *basins
	// plains is nil if the rivers have none.
	plains *plains
	// cell is the metres between the samples of the grid that the water was found on.
	cell float64
}

// A Canvas is the land that a Chart is drawn on.
type Canvas struct {
	// Map covers the Frame.
	Map   *terrain.Heightmap
	Frame terrain.Frame
	// Sea is its level in metres, or -Inf for none.
	Sea float32
	// Soil, unless nil, is laid out as the heights are. Carving raises it towards 1 on bars and flood plains.
	Soil []float32
}

// wholeFrame returns the frame of a map that is no part of another.
func wholeFrame(m *terrain.Heightmap) terrain.Frame {
	f := terrain.Frame{
		X: noise.Axis{Steps: m.Cols - 1, Count: m.Cols}, Z: noise.Axis{Steps: m.Rows - 1, Count: m.Rows},
		SpacingX: m.SpacingX, SpacingZ: m.SpacingZ,
	}
	if m.Wraps {
		f.Period = noise.Period{X: 1, Y: 1}
	}
	return f
}

func (c *Canvas) isLand(i int) bool { return !c.Map.UnderSea(i, c.Sea) && !c.Map.IsOutside(i) }

// spacing returns the metres between samples, along the axis on which they are farther apart.
func (c *Canvas) spacing() float64 { return max(c.Map.SpacingX, c.Map.SpacingZ) }

// eachBand calls body, from all cores, on each few rows of the canvas, in all the ways that the map can lie over it.
func (c *Canvas) eachBand(ctx context.Context, body func(placings []band)) error {
	const bandRows = 32
	var whole []band
	for east, south := range c.Frame.Placings() {
		whole = append(whole, band{east: east, south: south})
	}
	return parallel.For(ctx, c.Map.Rows, bandRows, func(lo, hi int) {
		placings := slices.Clone(whole)
		for i, b := range whole {
			placings[i] = band{b.east, b.south[lo:hi], boxOf(b.east, b.south[lo:hi]), lo}
		}
		body(placings)
	})
}

// Chart returns the water, which lies on all of m, as a Chart.
func (w *Water) Chart(m *terrain.Heightmap) *Chart {
	c := &Chart{cell: max(m.SpacingX, m.SpacingZ)}
	for _, r := range w.Rivers {
		c.silt, c.plains = r.silt, r.plains
		l := slices.Clip(r.stations)
		for k := len(l); k < len(r.Points); k++ {
			l = append(l, r.station(k))
		}
		c.rivers = append(c.rivers, newOutline(l))
	}
	for _, lake := range w.Lakes {
		if lake.IsOxbow() {
			c.oxbows = append(c.oxbows, lake.oxbow)
		}
	}
	fillsBasin := w.basinLevels()
	c.lakes = newBasins(m, func(i int) float32 {
		if surface := w.Surface[i]; surface != Dry && fillsBasin[surface] {
			return surface
		}
		return Dry
	})
	return c
}

// Seal raises the ground wherever a lake would leak from it, but not under the canvas's water, which may be nil.
func (c *Chart) Seal(ctx context.Context, on *Canvas, old *Water) error {
	return c.lakes.seal(ctx, on, old)
}

func (c *Chart) carver(on *Canvas) *carver {
	return &carver{Canvas: on, lakes: c.lakes, cell: c.cell, sample: on.spacing()}
}

// lines returns the oxbows and the rivers, in the order in which they are carved.
func (c *Chart) lines() []*outline { return slices.Concat(c.oxbows, c.rivers) }

var spareBanks = sync.Pool{New: func() any { return new([]bank) }}

// Carve seals the lakes, and cuts and fills the rivers' flood plains, banks and beds.
func (c *Chart) Carve(ctx context.Context, on *Canvas) error {
	if err := c.silt.silt(ctx, on); err != nil {
		return err
	}
	if err := c.Seal(ctx, on, nil); err != nil {
		return err
	}
	carver := c.carver(on)
	if err := c.plains.level(ctx, carver); err != nil {
		return err
	}
	lines := c.lines()
	return on.eachBand(ctx, func(placings []band) {
		// No river's valley may take away another's banks, and no bank may dam another's bed.
		spare := spareBanks.Get().(*[]bank)
		defer spareBanks.Put(spare)
		banks := (*spare)[:0]
		for _, o := range lines {
			for i := range placings {
				o.scan(ctx, &placings[i], carver.sample, carver.reach, func(s *spot) {
					banks = carver.shapeValley(s, banks)
				})
			}
		}
		for _, b := range banks {
			carver.raise(b.index, b.place, b.floor)
		}
		for _, b := range banks {
			carver.lower(b.index, b.ceiling)
		}
		*spare = banks
	})
}

// Surface returns the height of the water at each sample of a canvas, or Dry.
// Where no bed has been carved for it, a river runs over the ground.
func (c *Chart) Surface(ctx context.Context, on *Canvas) ([]float32, error) {
	surface := slices.Repeat([]float32{Dry}, len(on.Map.Heights))
	carver := c.carver(on)
	err := on.eachBand(ctx, func(placings []band) {
		// Each river is laid over its tributaries.
		for k, o := range slices.Backward(slices.Concat(c.rivers, c.oxbows)) {
			for i := range placings {
				o.scan(ctx, &placings[i], carver.sample, carver.waterReach, func(s *spot) {
					carver.wet(s, surface, k < len(c.rivers))
				})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return surface, c.lakes.fill(ctx, on, surface)
}
