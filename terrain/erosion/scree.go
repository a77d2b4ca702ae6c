package erosion

import (
	"context"
	"slices"

	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

const (
	// screeCover is the soil of ground that lies under scree.
	screeCover = 0.5
	// screePasses is how many samples scree runs on each level.
	screePasses = 3
)

// screeSupply returns the supply of scree on a grid.
func (p Params) screeSupply(g grid.Grid, work float32) supplyScree {
	talus := num.Tan(p.TalusAngle)
	drop := num.Mul(talus, g.Cell())
	return supplyScree{
		cell: cellOf(g), talus: talus, spread: 1 / drop,
		depth: num.Mul(num.Mul(num.Mul(1.5, drop), float32(p.Scree)), work),
	}
}

// spreading returns the kernel that spreads the supply.
func (s supplyScree) spreading() spreadScree { return spreadScree{cell: s.cell, talus: s.talus} }

// covering returns the kernel that marks where it comes to lie.
func (s supplyScree) covering() coverRow {
	return coverRow{perMetre: num.Mul(4, s.spread), most: screeCover}
}

// heapScree piles debris against the feet of the slopes that are too steep to hold it.
func (e *eroder) heapScree(ctx context.Context, l *land, work float32) {
	if e.Scree == 0 {
		return
	}
	supply, inner := e.screeSupply(l.Grid, work), l.Cols-2
	before, ceiling, zeros := slices.Clone(l.heights), make([]float32, l.Size()), make([]float32, l.Cols)
	l.EachInnerRow(ctx, func(z int) {
		k := supply
		k.heights, k.sea, k.ceiling = l.stencil(before, z), l.seaRow(z), l.Row(ceiling, z)
		k.hardness, k.mask = l.rowOr(l.hardness, z, zeros), l.rowOr(l.screeMask, z, l.ones)
		k.run(1, inner)
	})
	for range screePasses {
		l.Copy(ctx, l.scratch, l.heights)
		l.withEdge(0, func() {
			l.EachInnerRow(ctx, func(z int) {
				k := supply.spreading()
				k.heights, k.ceiling, k.out = l.stencil(l.scratch, z), l.Row(ceiling, z), l.Row(l.heights, z)
				k.run(1, inner)
			})
		})
	}
	l.EachRow(ctx, func(z int) {
		k := supply.covering()
		k.before, k.after, k.soil = l.Row(before, z), l.Row(l.heights, z), l.Row(l.cover, z)
		k.out = k.soil
		k.run(0, l.Cols)
	})
}
