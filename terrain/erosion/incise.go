package erosion

import (
	"context"
	"slices"

	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// incise runs one round of stream erosion.
func (l *land) incise(ctx context.Context, streams *drainage.Network, p process) {
	l.withEdge(min(p.rate, 0.25), func() {
		l.breach(ctx, streams, p)
		l.grade(ctx, streams, p)
	})
}

// breach lowers each stream's bed where it climbs out of a basin.
func (l *land) breach(ctx context.Context, streams *drainage.Network, p process) {
	h, before := l.heights, l.scratch
	l.Copy(ctx, before, h)
	minSlope := l.minSlope
	deepest := num.Mul(p.breach, l.cellDrop()) // metres
	grid.InPieces(ctx, len(streams.Order), func(lo, hi int) {
		for _, i := range streams.Order[lo:hi] {
			s := streams.Steps[i]
			next := i + streams.Offsets[s]
			if bed := h[i] - num.Mul(minSlope, streams.Lengths[s]); bed < h[next] {
				h[next] = max(bed, before[next]-deepest, min(l.floor(int(next)), h[next]))
			}
		}
	})
}

// grade moves each sample towards the graded slope above the one it drains to,
// by the stream-power law: the more land a stream drains, the gentler that
// slope and the faster it is reached. Solving from the outlets upstream makes
// the step implicit, so it cannot overshoot. Samples under water take silt instead.
func (l *land) grade(ctx context.Context, streams *drainage.Network, p process) {
	h, water := l.heights, l.scratch
	l.Copy(ctx, water, h)
	minSlope := l.minSlope
	rate := num.Mul(p.rate, l.Cell())
	maxSilt := num.Mul(p.silt, l.cellDrop()) // metres
	perMetre := l.coverPerMetre()
	streams.Upstream(ctx, func(piece []int32) {
		for _, i := range slices.Backward(piece) {
			s := streams.Steps[i]
			run := streams.Lengths[s]
			next := i + streams.Offsets[s]
			base := num.Max(water[next], l.sea.At(int(next))) + num.Mul(minSlope, run)
			if h[i] < base {
				l.deposit(i, num.Min(base-h[i], maxSilt), perMetre)
				water[i] = base
				continue
			}
			area := float32(streams.Area[i])
			power := num.Mul(rate, num.Min(num.Sqrt(area), p.maxSpeedup))
			easing := num.Sqrt((p.hillslope + 1) / (p.hillslope + area))
			loose := l.cover[i] + l.cover[i] - 1 // from -1 on rock, by 0 on scree, to 1 on silt
			rock, silted := num.Positive(-loose), num.Positive(loose)
			rise := num.Mul(num.Mul(p.steepness, run), l.ruggedness[i])
			if l.strength != nil {
				rise = num.Mul(rise, l.strength[i])
			}
			// Land is built up only to the fully eased slope, which leaves stream beds open.
			built := base + num.Mul(num.Mul(rise, easing), 1-silted)
			cutEasing := num.Lerp(1, easing, num.Mul(p.concavity, max(rock, 0.75)))
			cut := base + num.Mul(num.Mul(rise, cutEasing), 1-num.Mul(p.flattening, silted))
			h[i] = num.Lerp(h[i], min(max(h[i], built), cut), power/(power+run))
			water[i] = h[i]
		}
	})
}

// fillValleys lays flat floors in the main valleys. Sediment stands deeper
// where more land drains, and spreads level up every side stream that it reaches.
func (l *land) fillValleys(ctx context.Context, streams *drainage.Network, amount float32) {
	const fullRiver = 0.002 // the part of the map that drains to a river with a full floor
	h, floor := l.heights, l.scratch
	side := float32(max(l.CellsX, l.CellsZ))
	deepest := num.Mul(amount, min(num.Mul(3.5, l.cellDrop()), num.Mul(0.6, l.relief)))
	for i, samples := range streams.Area {
		floor[i] = h[i]
		if !l.sea.Ends(i, h[i]) {
			part := float32(samples) / (side * side)
			depth := num.Mul(num.Mul(deepest, num.Sqrt(num.Sqrt(part))), min(part/fullRiver, 1))
			floor[i] += min(depth, h[i]-l.sea.At(i)) // floors meet the sea at its level
		}
	}
	minSlope := l.minSlope
	perMetre := 2 * l.coverPerMetre()
	l.withEdge(0, func() {
		streams.Upstream(ctx, func(piece []int32) {
			for _, i := range slices.Backward(piece) {
				s := streams.Steps[i]
				floor[i] = max(floor[i], floor[i+streams.Offsets[s]]+num.Mul(minSlope, streams.Lengths[s]))
				depth := min(floor[i]-h[i], deepest) // a deep basin keeps its lake
				l.deposit(i, depth, perMetre)
			}
		})
	})
}

// deposit puts some metres of silt on a sample.
func (l *land) deposit(i int32, depth, coverPerMetre float32) {
	l.heights[i] += depth
	l.cover[i] = num.Min(l.cover[i]+num.Mul(depth, coverPerMetre), 1)
}
