package erosion

import (
	"context"

	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A rock is what a land is made of. Its fields are nil if it is the same throughout.
type rock struct {
	// hardness is from about -1 to 1.
	hardness []float32
	// beds is how far the beds have been pushed down, in metres: a bed lies where that and the height have one sum.
	beds []float32
	// strength is how many times steeper than usual the rock at the surface stands.
	strength []float32
}

func newRock(size int) rock {
	return rock{make([]float32, size), make([]float32, size), make([]float32, size)}
}

// layRock gives the coarsest land its beds, which dip one way and lie in a few broad folds.
func (e *eroder) layRock(ctx context.Context, l *land, seed uint64) {
	if e.Rock == 0 {
		return
	}
	l.rock = newRock(l.Size())
	width, depth := e.m.Extent()
	dip := num.Tan(e.Dip)
	for _, cells := range []int{3, 9} {
		lattice := evenGrid(e.m, cells)
		l.addNoise(ctx, l.hardness, 1, num.Mul(0.25, float32(e.Rock)), lattice, seed+hardnessStream)
		fold := num.Mul(dip, float32(max(width, depth))/float32(cells*cells))
		l.addNoise(ctx, l.beds, 1, fold, lattice, seed+foldStream)
	}
	if l.Wraps { // where beds that dip one way would not meet
		return
	}
	random := num.Hash(seed + bedStream)
	east, south := num.Fraction(random)-0.5, num.Fraction(random>>32)-0.5
	scale := dip / max(num.Hypot(east, south), 1e-6)
	east, south = east*scale*l.DX, south*scale*l.DZ
	for i := range l.beds {
		l.beds[i] += num.Mul(east, float32(i%l.Cols)) + num.Mul(south, float32(i/l.Cols))
	}
}

// refineRock carries the rock to a finer land, with finer patches and folds.
func (e *eroder) refineRock(ctx context.Context, l, coarse *land, seed uint64) {
	if e.Rock == 0 {
		return
	}
	l.rock = newRock(l.Size())
	up := grid.NewResampler(l.Grid, coarse.Grid)
	coarse.addNoise(ctx, coarse.hardness, hardnessKept, e.patchiness(), coarse.Grid, seed+hardnessStream)
	coarse.addNoise(ctx, coarse.beds, 1, num.Mul(l.bedDrop(), e.folding()), coarse.Grid, seed+foldStream)
	up.Fill(ctx, l.hardness, coarse.hardness)
	up.Fill(ctx, l.beds, coarse.beds)
}

// bedSlope is about the slope that erosion leaves. Unlike that, it does not move the beds along the slider.
func (l *land) bedSlope() float32 { return num.Mul(2, l.firstSlope) }

// bedDrop returns the metres that the bedSlope falls over one cell.
func (l *land) bedDrop() float32 { return num.Mul(l.bedSlope(), l.Cell()) }

// hardnessKept is the share of each level's hardness that the next has.
const hardnessKept = 0.9

// patchiness returns how far the hardness strays on each level.
func (p Params) patchiness() float32 { return num.Mul(0.25, float32(p.Rock)) }

// folding returns how far the beds stray on each level, in drops of one cell.
func (p Params) folding() float32 { return num.Tan(p.Dip) }

// addNoise keeps a share of a field, and adds random numbers within ±gain, smooth between a lattice's samples.
func (l *land) addNoise(ctx context.Context, field []float32, kept, gain float32, lattice grid.Grid, seed uint64) {
	seed = num.Hash(seed + uint64(lattice.Size())<<8)
	random := make([]float32, lattice.Size())
	for i := range random {
		random[i] = num.Mul(gain+gain, num.Fraction(num.Hash(seed+uint64(i)))-0.5)
	}
	grid.NewResampler(l.Grid, lattice).Fill(ctx, l.scratch, random)
	for i, value := range l.scratch {
		field[i] = num.Mul(kept, field[i]) + value
	}
}

// exposeRock finds the strength of the rock that now lies at the surface.
func (e *eroder) exposeRock(ctx context.Context, l *land, banding float32, seed uint64) {
	if e.Rock == 0 {
		return
	}
	thickness := max(num.Mul(5, l.bedDrop()), 1e-20)
	l.EachRow(ctx, func(z int) {
		k := exposeRow{
			heights: l.Row(l.heights, z), beds: l.Row(l.beds, z), hardness: l.Row(l.hardness, z),
			mask: l.rowOr(l.rockMask, z, l.ones), strength: l.Row(l.strength, z),
			perThickness: 1 / thickness, contrast: num.Mul(banding, float32(e.Rock)), seed: uint32(seed),
		}
		k.run(0, l.Cols)
	})
}

// cutLedges wears the soft beds back.
func (e *eroder) cutLedges(ctx context.Context, l *land, work float32, seed uint64) {
	if e.Rock == 0 {
		return
	}
	ledges := e.ledges(l.Grid, l.bedSlope(), work, seed)
	l.EachRow(ctx, func(z int) {
		k := ledges
		k.heights, k.beds, k.hardness = l.Row(l.heights, z), l.Row(l.beds, z), l.Row(l.hardness, z)
		k.descents, k.soil, k.mask = l.Row(l.ruggedness, z), l.Row(l.cover, z), l.rowOr(l.rockMask, z, l.ones)
		k.sea, k.out, k.outSoil = l.seaRow(z), k.heights, l.Row(l.scratch, z)
		k.run(0, l.Cols)
	})
}

// ledges returns the weathering of the beds that suit a grid, on land of a mean slope.
func (p Params) ledges(g grid.Grid, slope, work float32, seed uint64) weatherBeds {
	thickness := max(num.Mul(num.Mul(7, slope), g.Cell()), 1e-20)
	return weatherBeds{
		thickness: thickness, perThickness: 1 / thickness,
		gain:     num.Mul(num.Mul(0.6, float32(p.Rock)), work),
		perSteep: 1 / max(num.Mul(1.2, slope), 1e-20), spacing: g.Cell(),
		seed: uint32(num.Hash(seed + bedStream)),
	}
}
