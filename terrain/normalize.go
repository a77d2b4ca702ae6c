package terrain

import (
	"context"
	"math"
)

// Normalize stretches the map's own lowest and highest points over 0 to height. A flat map goes to 0.
func (m *Heightmap) Normalize(ctx context.Context, height float32) error {
	return m.NormalizeFrom(ctx, m.Range(), height)
}

// NormalizeFrom stretches a range of heights over 0 to height, and holds any others at those ends.
func (m *Heightmap) NormalizeFrom(ctx context.Context, r Range, height float32) error {
	span := max(r.Max-r.Min, math.SmallestNonzeroFloat32)
	return m.EachRun(ctx, func(heights []float32) {
		for i, h := range heights {
			if h < r.Min {
				h = r.Min
			} else if h > r.Max {
				h = r.Max
			}
			heights[i] = (h - r.Min) / span * height
		}
	})
}
