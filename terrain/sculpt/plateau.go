package sculpt

import (
	"context"
	"math"
	"slices"

	"terrainview/terrain"
)

// Flatten sets m to a level, for a caller that will blend that with the old heights by the weights, which may
// be nil for 1. Where they are between 0 and 1, it sets what blends to banks with ribs and gullies.
func Flatten(
	ctx context.Context, m *terrain.Heightmap, f terrain.Frame, weights *terrain.Raster,
	level float32, roughness float64,
) error {
	if weights == nil {
		return m.EachRow(ctx, func(_ int, row []float32) { copy(row, slices.Repeat([]float32{level}, len(row))) })
	}
	width, depth := f.Footprint().Extent()
	g, err := newGrain(f, max(width, depth)/12, plateauStream)
	if err != nil {
		return err
	}
	east, south := f.Metres()
	return eachPatchAt(ctx, f, east, south, func(p *patch) {
		if !p.touches(weights) {
			return
		}
		p.fill(ctx, g)
		p.each(func(s *sample) {
			weight, ground := float64(weights.Heights[s.index]), float64(m.Heights[s.index])
			m.Heights[s.index] = level
			if weight > 0 && weight < 1 {
				// The odds of the level against the ground are multiplied, which leaves both ends as they are.
				bias := product(roughness, product(0.6, s.crag)+product(4, s.sway.x)+product(3, s.swell))
				odds := bias + math.Sqrt(1+product(bias, bias))
				odds = product(odds, odds)
				m.Heights[s.index] = float32(blend(ground, float64(level), odds/blend(1, odds, weight)))
			}
		})
	})
}

// touches reports whether any of the weights in the patch is above 0.
func (p *patch) touches(weights *terrain.Raster) bool {
	for row := range p.south {
		if slices.Max(weights.Row(p.row + row)[p.col:][:len(p.east)]) > 0 {
			return true
		}
	}
	return false
}

// Median returns the middle one of m's heights where the weights are greatest. They may be nil, for all of m.
func Median(m *terrain.Heightmap, weights *terrain.Raster) float32 {
	heights := slices.Clone(m.Heights)
	if weights != nil {
		most := weights.Range().Max
		heights = heights[:0]
		for i, weight := range weights.Heights {
			if weight == most {
				heights = append(heights, m.Heights[i])
			}
		}
	}
	// So many of them tell as well as all, and sort quickly.
	const enough = 1 << 18
	if count := len(heights); count > enough {
		for i := range enough {
			heights[i] = heights[i*count/enough]
		}
		heights = heights[:enough]
	}
	slices.Sort(heights)
	return heights[len(heights)/2]
}

// MedianAt is Median for the ground at some places on a whole map, in metres. There must be one.
func MedianAt(m *terrain.Heightmap, places [][2]float64) float32 {
	ground := new(terrain.Heightmap)
	for _, p := range places {
		ground.Heights = append(ground.Heights, float32(m.Surface(p[0], p[1])))
	}
	return Median(ground, nil)
}
