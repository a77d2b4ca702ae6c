package erosion

import (
	"context"

	"terrainview/internal/parallel"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// refine carries a land to the next grid of the pyramid.
func (e *eroder) refine(ctx context.Context, coarse *land, g grid.Grid, p process, seed uint64) *land {
	l := e.newLand(ctx, g)
	l.lowest, l.relief, l.minSlope = coarse.lowest, coarse.relief, coarse.minSlope
	l.firstSlope = coarse.firstSlope
	up := grid.NewResampler(g, coarse.Grid)
	// Two fields that are not yet in use hold the coarse land until it is warped.
	heights, cover := l.scratch, l.ruggedness
	up.Fill(ctx, heights, coarse.heights)
	up.Fill(ctx, cover, coarse.cover)
	warp(ctx, l, heights, cover, p.warp, seed)
	up.Fill(ctx, l.ruggedness, coarse.ruggedness)
	up.Fill(ctx, l.scratch, coarse.input)
	l.addDetail(ctx, l.scratch, p.wear)
	l.slope = l.MeanSlope(ctx, l.heights, l.sea)
	e.refineRock(ctx, l, coarse, seed)
	return l
}

// addDetail adds what the input has and its coarse version lacks. Up to a part,
// wear, of that is left out, for streams to replace. Detail that dwarfs the
// coarse land's relief is the landscape itself, and more of it is kept.
func (l *land) addDetail(ctx context.Context, coarseInput []float32, wear float32) {
	detail := l.Mean(ctx, l.input, l.sea, func(i int) float32 { return num.Abs(l.input[i] - coarseInput[i]) })
	if replaceable := 1.5 * l.relief; detail > replaceable {
		wear = num.Mul(wear, replaceable/detail)
	}
	shallows := max(l.relief/2, 1e-20)
	perCell := 1 / l.Cell()
	l.EachRow(ctx, func(z int) {
		for i := z * l.Cols; i < (z+1)*l.Cols; i++ {
			kept := num.Mul(l.input[i]-coarseInput[i], num.Mul(1-l.wearAt(i, wear), 1-l.cover[i]))
			l.heights[i] += kept
			l.ruggedness[i] = max(l.ruggedness[i], num.Mul(num.Abs(kept), perCell))
			if depth := l.sea.At(i) - l.heights[i]; depth > 0 { // past the shallows, the sea bed does not erode
				l.heights[i] = num.Lerp(l.input[i], l.heights[i], 1-min(depth, shallows)/shallows)
			}
		}
	})
}

// warp sets l's heights and cover from fields read at smoothly shifted places,
// about reach cells away. Valleys cut on a grid run in eight directions, and
// would hand those directions down to their tributaries.
func warp(ctx context.Context, l *land, heights, cover []float32, reach float32, seed uint64) {
	const wavelength = 5 // cells
	knots := grid.Grid{CellsX: l.CellsX/wavelength + 1, CellsZ: l.CellsZ/wavelength + 1}
	knots.Cols, knots.Rows = knots.CellsX+1, knots.CellsZ+1
	shiftsX, shiftsZ := make([]float32, knots.Size()), make([]float32, knots.Size())
	knots.EachRow(ctx, func(z int) {
		for x := range knots.Cols {
			i := z*knots.Cols + x
			random := num.Hash(^seed + uint64(i))
			// Nothing is known beyond an edge, so nothing is shifted across one.
			if l.Wraps || x > 0 && x < knots.CellsX {
				shiftsX[i] = num.Mul(reach+reach, num.Fraction(random)-0.5)
			}
			if l.Wraps || z > 0 && z < knots.CellsZ {
				shiftsZ[i] = num.Mul(reach+reach, num.Fraction(random>>32)-0.5)
			}
		}
	})
	spread := grid.NewResampler(l.Grid, knots)
	_ = parallel.Rows(ctx, l.Rows, l.Cols, func(lo, hi int) {
		readX, readZ := spread.Reader(shiftsX), spread.Reader(shiftsZ)
		for z := lo; z < hi; z++ {
			alongX, alongZ := readX(z), readZ(z)
			for x := range l.Cols {
				col, u := shifted(x, alongX[x], l.CellsX, l.Wraps)
				row, v := shifted(z, alongZ[x], l.CellsZ, l.Wraps)
				i, below := row*l.Cols+col, (row+1)*l.Cols+col
				l.heights[z*l.Cols+x] = num.Bilerp(heights[i], heights[i+1], heights[below], heights[below+1], u, v)
				covered := num.Bilerp(cover[i], cover[i+1], cover[below], cover[below+1], u, v)
				l.cover[z*l.Cols+x] = num.Min(num.Positive(covered), 1)
			}
		}
	})
}

// shifted returns the cell, and the fraction of it, that lies a few cells from sample i.
func shifted(i int, shift float32, cells int, wraps bool) (cell int, t float32) {
	const bias = 8 // makes truncation round down
	whole := int(shift+bias) - bias
	cell, t = i+whole, shift-float32(whole)
	switch {
	case cell >= 0 && cell < cells:
		return cell, t
	case wraps:
		return num.Wrap(cell, cells), t
	case cell < 0:
		return 0, 0
	}
	return cells - 1, 1
}
