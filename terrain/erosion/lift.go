package erosion

import (
	"terrainview/terrain/internal/num"
)

// A lift carries fields from one layer's strip to a finer one's, by Catmull-Rom curves.
type lift struct {
	from, to *layer
	columns  stretchRow
	// east is how far across its coarse cell each column lies.
	east []float32
}

// liftReach is how many coarse samples around a cell go into what is lifted from it.
const liftReach = 2

// locate returns the cell of a coarse axis in which a sample of a fine one lies, and how far across it.
func locate(i, fineCells, coarseCells int) (cell int, t float32) {
	place := i * coarseCells
	rest := num.Wrap(place, fineCells)
	return (place - rest) / fineCells, float32(rest) / float32(fineCells)
}

// spanning returns the samples of a coarse axis that go into count samples of a fine one, from first on.
func spanning(first, count, fineCells, coarseCells int) (start, length int) {
	start, _ = locate(first, fineCells, coarseCells)
	end, _ := locate(first+count-1, fineCells, coarseCells)
	return start - liftReach, end - start + 2*liftReach + 2
}

func catmullRom(t float32) cubic {
	s := 1 - t
	bend := num.Mul(num.Mul(s, t), 0.5)
	return cubic{num.Mul(-bend, s), t + num.Mul(bend, 2-num.Mul(3, s)), num.Mul(-bend, t)}
}

func newLift(from, to *layer) *lift {
	l := &lift{from: from, to: to, east: to.row(to.count)}
	l.columns = stretchRow{
		starts: make([]int32, to.count), first: to.row(to.count), third: to.row(to.count), fourth: to.row(to.count),
	}
	for x := range to.count {
		cell, t := locate(to.first+x, to.CellsX, from.CellsX)
		weights := catmullRom(t)
		l.east[x] = t
		l.columns.starts[x] = int32(lead + cell - 1 - from.first)
		l.columns.first[x], l.columns.third[x], l.columns.fourth[x] = weights.first, weights.third, weights.fourth
	}
	return l
}

// blender returns a function that fills one fine row of a coarse field.
func (l *lift) blender(coarse field) func(z int, out []float32) {
	wide := l.to.strip
	wide.top = l.from.top
	stretched := wide.field(brief, func(z int, out []float32) {
		k := l.columns
		k.from, k.out = coarse(z), out
		k.run(lead, l.to.count)
	})
	return func(z int, out []float32) {
		cell, t := locate(z, l.to.CellsZ, l.from.CellsZ)
		k := blendRows{
			a: stretched(cell - 1), b: stretched(cell), c: stretched(cell + 1), d: stretched(cell + 2),
			out: out, weights: catmullRom(t),
		}
		k.run(lead, l.to.count)
	}
}

// smooth returns a coarse field on the fine strip.
func (l *lift) smooth(coarse field, kept int) field { return l.to.field(kept, l.blender(coarse)) }

// ground returns the heights on the fine strip, with streams and crests unbroken, and their descents.
func (l *lift) ground(sharpness float32) (heights, descents field) {
	from := l.from
	creases := from.stage(3, lasting, func(z int, out [][]float32) {
		k := findCreases{
			heights: from.heights.around(z), beyond: from.heights(z + 2), cell: cellOf(from.Grid),
			falling: out[0], rising: out[1], descents: out[2],
		}
		k.run(lead, from.count)
	})
	blend := l.blender(from.heights)
	heights = l.to.field(brief, func(z int, out []float32) {
		blend(z, out)
		cell, t := locate(z, l.to.CellsZ, from.CellsZ)
		k := addCreases{
			falling: creases[0](cell), rising: creases[1](cell), starts: l.columns.starts,
			east: l.east, south: t, gain: sharpness, heights: out,
		}
		k.run(lead, l.to.count)
	})
	return heights, l.smooth(creases[2], longest)
}
