// Package coarse works on small grids that cover a whole map, and reads them at the samples of any part of it.
package coarse

import (
	"context"
	"math"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// Of returns a whole map with at most side samples along a side. It is m itself if that has no more.
func Of(ctx context.Context, m *terrain.Heightmap, side int) (*terrain.Heightmap, error) {
	cells := max(m.Cols, m.Rows) - 1
	if cells < side {
		return m, nil
	}
	fewer := func(samples int) int { return max((samples-1)*(side-1)/cells, 1) + 1 }
	return terrain.Resample(ctx, m, fewer(m.Cols), fewer(m.Rows))
}

// Like returns a raster of zeros with the samples of m.
func Like(m *terrain.Heightmap) *terrain.Raster {
	r := terrain.NewHeightmap(m.Cols, m.Rows, m.SpacingX, m.SpacingZ)
	r.Wraps = m.Wraps
	return r
}

// Index returns the sample that stands for number i of so many along an axis, where i may be past either end.
func Index(i, samples int, wraps bool) int {
	switch {
	case i >= 0 && i < samples-1:
		return i
	case wraps:
		return num.Wrap(i, samples-1)
	}
	return min(max(i, 0), samples-1)
}

// Shifted returns the Index of the sample that lies so far on from each.
func Shifted(samples, by int, wraps bool) []int {
	indices := make([]int, samples)
	for i := range indices {
		indices[i] = Index(i+by, samples, wraps)
	}
	return indices
}

// Blur smooths a raster in place, much as a Gaussian with a deviation of so many metres does.
func Blur(r *terrain.Raster, metres float64) {
	// Three means over 2n+1 samples have a variance of n(n+1).
	radius := func(spacing float64, samples int) int { return int(min(math.Round(metres/spacing), float64(samples))) }
	across, down := radius(r.SpacingX, r.Cols), radius(r.SpacingZ, r.Rows)
	line := make([]float32, 0, 3*max(r.Cols, r.Rows))
	for range 3 {
		for z := range r.Rows {
			average(r.Heights[z*r.Cols:], line, r.Cols, 1, across, r.Wraps)
		}
		for x := range r.Cols {
			average(r.Heights[x:], line, r.Rows, r.Cols, down, r.Wraps)
		}
	}
}

// average replaces each of count values, which lie stride apart, by the mean of those within a radius.
func average(values, line []float32, count, stride, radius int, wraps bool) {
	if radius == 0 {
		return
	}
	for i := -radius; i < count+radius; i++ {
		line = append(line, values[stride*Index(i, count, wraps)])
	}
	sum, share := 0.0, 1/float64(2*radius+1)
	for _, v := range line[:2*radius] {
		sum += float64(v)
	}
	for i := range count {
		sum += float64(line[i+2*radius])
		values[i*stride] = float32(sum * share)
		sum -= float64(line[i])
	}
	if wraps {
		values[(count-1)*stride] = values[0]
	}
}

// Soften is the least of blurs: weights of 1, 2 and 1 along each axis, in place.
func Soften(r *terrain.Raster) {
	mean := func(a, b, c float32) float32 { return num.Mul(a+c+(b+b), 0.25) }
	old := r.Clone()
	west, east := Shifted(r.Cols, -1, r.Wraps), Shifted(r.Cols, 1, r.Wraps)
	line := make([]float32, r.Cols)
	for z := range r.Rows {
		north, south := old.Row(Index(z-1, r.Rows, r.Wraps)), old.Row(Index(z+1, r.Rows, r.Wraps))
		for x, h := range old.Row(z) {
			line[x] = mean(north[x], h, south[x])
		}
		row := r.Row(z)
		for x, h := range line {
			row[x] = mean(line[west[x]], h, line[east[x]])
		}
	}
}
