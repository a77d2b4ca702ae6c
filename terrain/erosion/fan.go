package erosion

import (
	"context"
	"slices"

	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/num"
)

// A fanner puts down what the streams of one land carry.
type fanner struct {
	*land
	streams *drainage.Network
	// valley is the metres across a cell of the valley grid.
	valley float32
	amount float32
	seed   uint64
	// feeder is the neighbour that drains most land to each sample, or the sample itself.
	feeder []int32
	// water is the level of the lake or the sea over each sample, or else its height.
	water []float32
}

// spreadFans lays a fan where a side stream meets a larger one, and a delta where a river enters still water.
func (e *eroder) spreadFans(l *land, seed uint64) {
	amount, streams := num.Mul(float32(e.Fans), e.gullyStrength()), e.streams
	if amount == 0 {
		return
	}
	f := &fanner{land: l, streams: streams, valley: e.valley, amount: amount, seed: seed}
	f.follow(e.sinking())
	cells := e.valley / l.Cell()
	leastArea := int32(max(num.Mul(0.4, num.Mul(cells, cells)), 4))
	var junctions, mouths []int32
	for _, i := range streams.Order {
		next := streams.Receiver(i)
		switch {
		case streams.Area[i] < leastArea || f.water[i] > l.heights[i]:
		case f.water[next] > l.heights[next]:
			if streams.Area[i] >= 16*leastArea { // waves carry off what a small stream brings
				mouths = append(mouths, i)
			}
		case streams.Area[next] > 2*streams.Area[i]:
			junctions = append(junctions, i)
		}
	}
	l.withEdge(0, func() {
		for _, i := range junctions {
			f.fan(i)
		}
		for _, i := range mouths {
			f.delta(i)
		}
	})
}

// follow finds the feeders and the water, for a sea that will rise by some metres.
func (f *fanner) follow(rise float32) {
	f.feeder, f.water = make([]int32, f.Size()), f.scratch
	for i, h := range f.heights {
		f.feeder[i], f.water[i] = int32(i), max(h, f.sea.At(i)+rise)
	}
	for _, i := range slices.Backward(f.streams.Order) {
		next := f.streams.Receiver(i)
		f.water[i] = max(f.water[i], f.water[next])
		if f.feeder[next] == next || f.streams.Area[i] > f.streams.Area[f.feeder[next]] {
			f.feeder[next] = i
		}
	}
}

// catchment returns the fourth root of the area that drains through a sample, in cells of the valley grid.
func (f *fanner) catchment(i int32) float32 {
	return num.Sqrt(num.Mul(num.Sqrt(float32(f.streams.Area[i])), f.Cell()/f.valley))
}

// fan lays a low cone below the mouth of a side valley. A larger stream builds a wider and gentler one.
func (f *fanner) fan(last int32) {
	size := f.catchment(last)
	radius := num.Mul(num.Mul(num.Mul(1.1, f.valley), size), num.Sqrt(f.amount))
	slope := num.Mul(0.4, f.slope) / max(size, 1)
	junction := f.streams.Receiver(last)
	if f.gradient(junction) > slope/2 { // the larger stream carries it all off
		return
	}
	apex, run, foot := f.apex(last, radius, slope)
	// It may push the larger stream aside, but not dam it.
	radius = min(radius, num.Mul(1.2, run))
	top := min(f.heights[apex], foot+num.Mul(slope, radius))
	drop := top - num.Lerp(foot, f.heights[junction], min(radius/run, 1))
	if drop <= 0 {
		return
	}
	f.eachWithin(apex, radius, func(i int32, x, z float32) {
		left := 1 - num.Hypot(x, z)/radius
		cone := top - num.Mul(drop, 1-num.Mul(left, 0.6+num.Mul(0.4, left)))
		f.bury(i, num.Mul(cone-f.heights[i], min(4*left, 1)))
	})
}

// apex follows a stream up from its last sample, across the floor and into the mouth of its valley, until
// it stands above the floor by what a fan needs. It returns that sample, the metres to it, and the floor's height.
func (f *fanner) apex(last int32, radius, slope float32) (apex int32, run, foot float32) {
	apex, run, foot = last, f.Cell(), f.heights[last]
	lift, needed := float32(0), num.Mul(num.Mul(0.8, slope), radius)
	for lift < needed && f.feeder[apex] != apex {
		up := f.feeder[apex]
		step := f.streams.Lengths[f.streams.Steps[up]]
		lift = max(lift+(f.heights[up]-f.heights[apex])-num.Mul(slope/4, step), 0)
		apex, run = up, run+step
		if lift == 0 {
			foot = f.heights[apex]
		}
	}
	return apex, run, foot
}

// gradient returns the slope of a stream over the next few samples.
func (f *fanner) gradient(from int32) float32 {
	to, run := from, f.Cell()
	for range 6 {
		run += f.streams.Lengths[f.streams.Steps[to]]
		to = f.streams.Receiver(to)
	}
	return (f.heights[from] - f.heights[to]) / run
}

// delta builds a lobed plain out from a mouth, just above the water, with a steep front below it.
func (f *fanner) delta(mouth int32) {
	level := f.water[f.streams.Receiver(mouth)]
	radius := num.Mul(num.Mul(num.Mul(0.4, f.valley), f.catchment(mouth)), num.Sqrt(f.amount))
	random := num.Hash(f.seed + uint64(mouth))
	lobeX, lobeZ := num.Fraction(random)-0.5, num.Fraction(random>>32)-0.5
	top, front := num.Mul(0.03, f.slope), num.Mul(0.5, f.slope)
	f.eachWithin(mouth, radius+radius, func(i int32, x, z float32) {
		distance := num.Hypot(x, z)
		x, z = x/max(distance, 1e-20), z/max(distance, 1e-20)
		// These are the sine and the cosine of three times the bearing.
		lobes := num.Mul(lobeX, num.Mul(x, 3-num.Mul(4*x, x))) + num.Mul(lobeZ, num.Mul(z, num.Mul(4*z, z)-3))
		inside := num.Mul(radius, 1+num.Mul(0.5, lobes)) - distance
		surface := level + min(num.Mul(top, inside), num.Mul(front, inside))
		if f.water[i] >= level { // or it would spill into a lower valley
			f.bury(i, num.Mul(surface-f.heights[i], min(4-2*distance/radius, 1)))
		}
	})
}

// bury puts some metres of silt on a sample, as far as the mask and the hold allow.
func (f *fanner) bury(i int32, depth float32) {
	if depth > 0 {
		f.deposit(i, num.Mul(depth, f.wearAt(int(i), f.share(f.fanMask, int(i)))), f.coverPerMetre())
	}
}

// levelPlains lets floods smooth the silt between the larger streams.
func (e *eroder) levelPlains(ctx context.Context, l *land, work float32) {
	share := num.Mul(work, min(2*float32(e.Fans), 1))
	if share == 0 {
		return
	}
	const stream = 100 // samples drained
	silt := slices.Clone(l.cover)
	for i, area := range e.streams.Area {
		if area >= stream {
			silt[i] = 0
		}
	}
	for range 4 {
		l.Copy(ctx, l.scratch, l.heights)
		l.withEdge(0, func() {
			l.EachInnerRow(ctx, func(z int) {
				k := floodRow{
					heights: l.stencil(l.scratch, z), cover: l.stencil(silt, z), sea: l.seaRow(z),
					mask: l.rowOr(l.fanMask, z, l.ones), out: l.Row(l.heights, z), share: share,
				}
				k.run(1, l.Cols-2)
			})
		})
	}
}
