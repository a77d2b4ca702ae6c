package erosion

import (
	"context"
	"slices"

	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A land is the terrain on one level of the pyramid.
type land struct {
	grid.Grid
	heights []float32
	input   []float32 // the heights before erosion
	hold    []float32 // how firmly they are kept, or nil
	// cover is 0 on rock, ½ on scree, which is smoother, and 1 on silt, which is also flat.
	cover []float32
	// ruggedness is the usual slope round each sample. Graded slopes are multiples of it.
	ruggedness []float32
	scratch    []float32 // any pass may overwrite it
	rock
	masks
	// These rows stand in for a mask that is nil, and for a sea with no marks.
	ones, openSea []float32

	sea       grid.Sea
	followers []follower

	slope      float32 // rise over run: the mean, above the sea
	firstSlope float32 // that of the input on the coarsest level, which sets how thick the beds are
	lowest     float32 // metres; nothing is cut below it
	relief     float32 // metres that the coarsest level lies from its own mean height, on average
	minSlope   float32 // rise over run; keeps water moving over silt
}

// masks say how far each process acts. Each is nil if that is in full everywhere.
type masks struct{ rockMask, screeMask, fanMask, iceMask []float32 }

// newLand returns a land on g with only its input filled.
func (e *eroder) newLand(ctx context.Context, g grid.Grid) *land {
	field := func() []float32 { return make([]float32, g.Size()) }
	l := &land{
		Grid: g, input: e.onGrid(ctx, g, e.input), sea: g.Sea(e.m, e.site.SeaLevel),
		heights: field(), cover: field(), ruggedness: field(), scratch: field(),
	}
	l.followers = followers(g, &l.sea)
	l.hold = e.onGrid(ctx, g, e.hold)
	l.rockMask, l.screeMask = e.onGrid(ctx, g, e.rockMask), e.onGrid(ctx, g, e.screeMask)
	l.fanMask, l.iceMask = e.onGrid(ctx, g, e.fanMask), e.onGrid(ctx, g, e.iceMask)
	l.ones = slices.Repeat([]float32{1}, g.Cols)
	l.openSea = slices.Repeat([]float32{max(l.sea.Level, noSea)}, g.Cols)
	return l
}

// onGrid returns a field of the map's own grid, which may be nil, on another.
func (e *eroder) onGrid(ctx context.Context, g grid.Grid, field []float32) []float32 {
	if field == nil || g == e.mapGrid {
		return field
	}
	resampled := make([]float32, g.Size())
	grid.NewResampler(g, e.mapGrid).Fill(ctx, resampled, field)
	return resampled
}

// measure finds the slope and the relief of the coarsest level.
func (l *land) measure(ctx context.Context) {
	h := l.heights
	l.slope = l.MeanSlope(ctx, h, l.sea)
	l.firstSlope = l.slope
	l.lowest = l.Range(ctx, h).Min
	middle := l.Mean(ctx, h, l.sea, func(i int) float32 { return h[i] })
	l.relief = l.Mean(ctx, h, l.sea, func(i int) float32 { return num.Abs(h[i] - middle) })
	l.minSlope = 0.2 * l.relief / (l.Cell() * float32(max(l.CellsX, l.CellsZ)))
}

// coarsestLand returns the uneroded land on the coarsest grid.
func (e *eroder) coarsestLand(ctx context.Context, g grid.Grid) *land {
	l := e.newLand(ctx, g)
	copy(l.heights, l.input)
	l.measure(ctx)
	l.measureDescents(ctx, l.ruggedness)
	for range 2 {
		copy(l.scratch, l.ruggedness)
		l.blurInto(ctx, l.ruggedness, l.scratch, func(_, mean float32) float32 { return mean })
	}
	// Halfway to the mean, so that hills get ridges too, while a plain stays a plain.
	for i, slope := range l.ruggedness {
		l.ruggedness[i] = num.Sqrt(slope) * num.Sqrt(l.slope)
		// Low coasts are not built up into cliffs.
		height, inland := l.input[i]-l.sea.At(i), l.relief+l.relief
		if height < inland && inland > 0 {
			l.ruggedness[i] *= max(height/inland, 0.15)
		}
	}
	return l
}

// updateRuggedness brings ruggedness towards the slopes that erosion has left. Gullies
// then furrow each face without changing how steep it is.
func (l *land) updateRuggedness(ctx context.Context) {
	l.measureDescents(ctx, l.scratch)
	// The limit keeps old ruggedness from raising ridges on a new floor.
	l.blurInto(ctx, l.ruggedness, l.scratch, func(old, now float32) float32 {
		return min(num.Lerp(old, now, 0.5), 1.15*now)
	})
}

// measureDescents fills a field with how steeply the land falls away from each
// sample. Unlike a gradient, that is as great on a crest as on its flanks.
func (l *land) measureDescents(ctx context.Context, field []float32) {
	l.EachInnerRow(ctx, func(z int) {
		north, here, south := l.RowsAround(l.heights, z)
		out := l.Row(field, z)
		for x := 1; x < len(here)-1; x++ {
			dropX := num.Positive(here[x] - min(here[x-1], here[x+1]))
			dropZ := num.Positive(here[x] - min(north[x], south[x]))
			out[x] = num.Hypot(dropX/l.DX, dropZ/l.DZ)
		}
	})
	grid.FillRing(l.Grid, field)
}

// blurInto merges the 3×3 mean of one field into another.
func (l *land) blurInto(ctx context.Context, to, from []float32, merge func(old, mean float32) float32) {
	l.EachInnerRow(ctx, func(z int) {
		north, here, south := l.RowsAround(from, z)
		out := l.Row(to, z)
		column := func(x int) float32 { return north[x] + here[x] + south[x] }
		for x := 1; x < len(here)-1; x++ {
			out[x] = merge(out[x], (column(x-1)+column(x)+column(x+1))/9)
		}
	})
	grid.FillRing(l.Grid, to)
}

// limitSummit scales the land down if it has grown higher than it began.
func (l *land) limitSummit(ctx context.Context) {
	summit := l.Range(ctx, l.heights).Max
	limit := l.Range(ctx, l.input).Max
	base := max(l.lowest, l.sea.Level)
	if limit <= base && l.sea.Marks != nil { // it is all dry ground below the sea
		base = l.lowest
	}
	if summit <= limit || limit <= base {
		return
	}
	scale := (limit - base) / (summit - base)
	l.EachRow(ctx, func(z int) {
		row := l.Row(l.heights, z)
		for x, h := range row {
			row[x] = min(h, num.Lerp(base, h, scale))
		}
	})
}

// sink lowers the whole land by some metres.
func (l *land) sink(ctx context.Context, depth float32) {
	l.EachRow(ctx, func(z int) {
		row := l.Row(l.heights, z)
		for x := range row {
			row[x] -= depth
		}
	})
}

// fade keeps only a part, from 0 to 1, of what erosion has done.
func (l *land) fade(part float32) {
	for i, h := range l.heights {
		l.heights[i] = num.Lerp(l.input[i], h, part)
		l.cover[i] = num.Mul(l.cover[i], part)
	}
	l.slope = num.Mul(l.slope, num.Lerp(0.7, 1, part))
}

// withEdge runs a change to the inner samples, and then moves the ring with
// them, so that no rim is left standing. Straighten, from 0 to 1, is how far
// the ring also moves to continue the slope beside it.
func (l *land) withEdge(straighten float32, change func()) {
	follow := l.holdBorder()
	if l.Wraps {
		change()
		follow()
		grid.FillRing(l.Grid, l.heights)
		return
	}
	before := make([][2]float32, 0, 2*(l.Cols+l.Rows))
	l.EachRingSample(func(ring, inner int) { before = append(before, [2]float32{l.heights[ring], l.heights[inner]}) })
	change()
	follow()
	h := l.heights
	l.EachRingSample(func(ring, inner int) {
		wasRing, wasInner := before[0][0], before[0][1]
		before = before[1:]
		if wasRing <= l.sea.At(ring) {
			return
		}
		moved := wasRing + (h[inner] - wasInner)
		if min(l.Cols, l.Rows) > 3 {
			moved = num.Lerp(moved, h[inner]+(h[inner]-h[2*inner-ring]), straighten)
		}
		l.moveOutlet(ring, wasRing, moved)
	})
	grid.FillRing(l.Grid, l.cover)
}

// moveOutlet moves a sample that water leaves by, from the height that it had before a change.
func (l *land) moveOutlet(i int, from, to float32) {
	if l.heights[i] < from { // a stream has cut its way out here
		to = min(to, l.heights[i])
	}
	l.heights[i] = max(to, min(l.floor(i), from))
}

// floor returns the height that nothing cuts sample i below.
func (l *land) floor(i int) float32 { return max(l.lowest, l.sea.At(i)) }

// cellDrop returns the metres that the mean slope falls over one cell.
func (l *land) cellDrop() float32 { return num.Mul(l.slope, l.Cell()) }

// coverPerMetre is such that silt half as deep as cellDrop hides the rock.
func (l *land) coverPerMetre() float32 { return 2 / max(l.cellDrop(), 1e-20) }
