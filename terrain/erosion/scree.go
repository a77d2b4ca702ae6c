package erosion

import (
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

const (
	// screeCover is the soil of ground that lies under scree.
	screeCover = 0.5
	// screePasses is how many samples scree runs on each fine level.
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

// heapScree piles debris against the feet of the cliffs. The higher a cliff, the higher its apron reaches up it.
func (e *eroder) heapScree(ctx context.Context, l *land, work float32) {
	if e.Scree == 0 {
		return
	}
	const passes = 10 // samples that it may run
	supply := e.screeSupply(l.Grid, work)
	highest := num.Mul(num.Mul(3, supply.talus), l.Cell())
	aprons := l.screeHeads(e.streams, supply.talus, num.Mul(num.Mul(0.3, float32(e.Scree)), work), highest)
	// It runs over a lower cliff without resting there.
	ceiling := make([]float32, l.Size())
	l.measureDescents(ctx, ceiling)
	for i, descent := range ceiling {
		ceiling[i] = l.heights[i] + num.Mul(highest, terrain.Smoothstep(2.5-2*descent/supply.talus))
	}
	for range passes {
		grid.FillRing(l.Grid, aprons)
		l.Copy(ctx, l.scratch, aprons)
		l.EachInnerRow(ctx, func(z int) {
			k := supply.spreading()
			k.heights, k.ceiling, k.out = l.stencil(l.scratch, z), l.Row(ceiling, z), l.Row(aprons, z)
			k.run(1, l.Cols-2)
		})
	}
	perMetre := num.Mul(4, supply.spread)
	l.withEdge(0, func() {
		l.EachInnerRow(ctx, func(z int) {
			for i := z*l.Cols + 1; i < (z+1)*l.Cols-1; i++ {
				if depth := num.Mul(aprons[i]-l.heights[i], l.share(l.screeMask, i)); depth > 0 {
					l.heights[i] += depth
					l.cover[i] = max(l.cover[i], min(num.Mul(depth, perMetre), screeCover))
				}
			}
		})
	})
}

// screeHeads returns how high the scree stands on the lowest part of each cliff, and noSea elsewhere.
// That is a share of the cliff's height, and at most some metres.
func (l *land) screeHeads(streams *drainage.Network, talus, share, highest float32) []float32 {
	h, falls := l.heights, l.scratch
	slopeOf := func(i int32) float32 {
		return (h[i] - h[streams.Receiver(i)]) / max(streams.Lengths[streams.Steps[i]], 1e-30)
	}
	isCliff := func(i int32) bool { return slopeOf(i) > num.Mul(1.1, talus) }
	clear(falls)
	for _, i := range streams.Order {
		if next := streams.Receiver(i); isCliff(i) {
			falls[next] = max(falls[next], falls[i]+(h[i]-h[next]))
		}
	}
	heads := slices.Repeat([]float32{noSea}, l.Size())
	for _, i := range slices.Backward(streams.Order) {
		next := streams.Receiver(i)
		switch {
		case !isCliff(i) || l.sea.Ends(int(next), h[next]):
		case !isCliff(next):
			heads[i] = h[next] + min(num.Mul(share, falls[next]), highest)
		case h[next] < heads[next]:
			heads[i] = heads[next]
		}
	}
	return heads
}
