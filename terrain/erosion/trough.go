package erosion

import (
	"context"
	"iter"

	"terrainview/internal/parallel"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A station is a place on the middle line of a glacier, in metres.
type station struct{ x, z, bed, radius float32 }

// A trough is the stretch of a glacier's valley between two stations.
type trough struct{ from, to station }

// silted returns the troughs with their beds no lower than the land's floors now are.
func (l *land) silted(troughs []trough) []trough {
	raise := func(s *station) {
		col, row := int(s.x/l.DX+0.5), int(s.z/l.DZ+0.5)
		if !l.Wraps {
			col, row = min(col, l.CellsX), min(row, l.CellsZ)
		}
		s.bed = max(s.bed, l.heights[l.Index(col, row)])
	}
	for i := range troughs {
		raise(&troughs[i].from)
		raise(&troughs[i].to)
	}
	return troughs
}

// troughReach is how many radii from its middle a trough is cut.
const troughReach = 2.2

// carve cuts the troughs. Their walls grow ever steeper, so that two which meet leave a sharp ridge.
func (l *land) carve(ctx context.Context, troughs []trough) {
	floors := l.scratch
	l.Copy(ctx, floors, l.heights)
	nearness, east := make([]float32, l.Size()), make([]float32, l.Cols)
	for x := range east {
		east[x] = num.Mul(float32(x), l.DX)
	}
	const bandRows = 32
	_ = parallel.For(ctx, l.Rows, bandRows, func(top, bottom int) {
		for _, t := range troughs {
			k := t.kernel(num.Mul(1.3, l.slope))
			k.east = east
			reach := num.Mul(troughReach, max(t.from.radius, t.to.radius)) + num.Hypot(k.alongX, k.alongZ)
			for shiftX, shiftZ := range l.laps() {
				k.x = t.from.x + shiftX
				first, end := within(k.x, reach, l.DX, 0, l.Cols)
				north, south := within(t.from.z+shiftZ, reach, l.DZ, top, bottom)
				for z := north; z < south; z++ {
					k.south = num.Mul(float32(z), l.DZ) - (t.from.z + shiftZ)
					k.heights, k.floors, k.nearness = l.Row(l.heights, z), l.Row(floors, z), l.Row(nearness, z)
					k.run(first, min(wholeVectors(end-first), l.Cols-first))
				}
			}
		}
	})
	l.EachRow(ctx, func(z int) {
		for i := z * l.Cols; i < (z+1)*l.Cols; i++ {
			share := l.share(l.iceMask, i)
			l.heights[i] = num.Lerp(l.heights[i], floors[i], share)
			l.cover[i] = max(l.cover[i], num.Mul(num.Mul(0.7, nearness[i]), share))
		}
	})
	if l.Wraps {
		grid.FillRing(l.Grid, l.heights)
	}
}

func (t trough) kernel(wall float32) carveRow {
	k := carveRow{
		alongX: t.to.x - t.from.x, alongZ: t.to.z - t.from.z, wall: wall,
		bed: t.from.bed, fall: t.to.bed - t.from.bed, radius: t.from.radius, widening: t.to.radius - t.from.radius,
	}
	k.perSquare = 1 / max(num.Mul(k.alongX, k.alongX)+num.Mul(k.alongZ, k.alongZ), 1e-30)
	return k
}

// within returns the samples, from low up to high, that lie within some metres of a place on their axis.
func within(place, reach, spacing float32, low, high int) (first, end int) {
	bounded := func(metres float32) int { return int(min(max(metres/spacing+1, float32(low)), float32(high))) }
	return bounded(place - reach), bounded(place + reach)
}

// laps yields the metres by which a shape must be moved to cover the land.
// On a map that wraps, it also comes in from each side.
func (l *land) laps() iter.Seq2[float32, float32] {
	return func(yield func(x, z float32) bool) {
		if !l.Wraps {
			yield(0, 0)
			return
		}
		for lap := range 9 {
			if !yield(num.Mul(float32((lap%3-1)*l.CellsX), l.DX), num.Mul(float32((lap/3-1)*l.CellsZ), l.DZ)) {
				return
			}
		}
	}
}
