package erosion

import (
	"context"
	"iter"
	"slices"

	"terrainview/internal/parallel"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A station is a place on the middle line of a glacier, in metres.
type station struct{ x, z, bed, radius float32 }

// A trough is the stretch of a glacier's valley between two stations.
type trough struct{ from, to station }

// An iceField is the glaciers of one land. Each slice has a value for each sample.
type iceField struct {
	*land
	streams *drainage.Network
	// valley is the metres across a cell of the valley grid.
	valley float32
	// flux is the snow that flows through, in cells of the valley grid that gather all that they can.
	flux []float32
	// feeder is the neighbour that most of that comes from, or the sample itself.
	feeder []int32
	// samples lists those under a glacier, each after the one that it flows to.
	samples  []int32
	stations []station
}

// findGlaciers returns the troughs that ice cuts along the streams which rise above the snow line.
func (e *eroder) findGlaciers(ctx context.Context, l *land, streams *drainage.Network, valley float32) []trough {
	f := &iceField{land: l, streams: streams, valley: valley}
	f.gather(e.snowLine(ctx, l))
	f.place(num.Mul(float32(e.Glaciers), e.gullyStrength()))
	for range 6 {
		f.straighten()
	}
	troughs := make([]trough, len(f.samples))
	for k, i := range f.samples {
		troughs[k] = trough{f.stations[i], f.beside(i, streams.Receiver(i))}
		troughs[k].to.radius = min(troughs[k].to.radius, num.Mul(1.2, troughs[k].from.radius))
		if streams.Receiver(i) != i && f.feeder[streams.Receiver(i)] != i { // it hangs above the glacier that it joins
			troughs[k].to.bed = max(troughs[k].to.bed, troughs[k].from.bed)
		}
	}
	return troughs
}

// snowLine returns the height above which snow gathers, before the land sinks.
func (e *eroder) snowLine(ctx context.Context, l *land) float32 {
	if e.SnowLine != nil {
		return float32(*e.SnowLine) + e.sinking()
	}
	middle := l.Mean(ctx, l.heights, l.sea, func(i int) float32 { return l.heights[i] })
	return middle + num.Mul(l.relief, 1.5-num.Mul(2, float32(e.Glaciers)))
}

// radiusOf returns half the width of a glacier, in metres.
func (f *iceField) radiusOf(flux float32) float32 {
	return num.Mul(num.Mul(0.5, f.valley), num.Sqrt(num.Sqrt(flux)))
}

// gather follows the ice downstream. It grows above the snow line, and melts over all its width below.
func (f *iceField) gather(snowLine float32) {
	least := float32(0.25)
	f.flux, f.feeder = make([]float32, f.Size()), make([]int32, f.Size())
	for i := range f.feeder {
		f.feeder[i] = int32(i)
	}
	cell, perRelief := f.Cell(), 1/max(f.relief, 1e-20)
	share := num.Mul(cell/f.valley, cell/f.valley)
	for _, i := range f.streams.Order {
		balance := min(num.Mul(f.heights[i]-snowLine, perRelief), 1)
		if balance < 0 {
			balance = num.Mul(balance, 1+f.radiusOf(f.flux[i])/cell)
		}
		f.flux[i] = max(f.flux[i]+num.Mul(balance, share), 0)
		next := f.streams.Receiver(i)
		f.flux[next] += f.flux[i]
		if f.flux[i] < least {
			continue
		}
		f.samples = append(f.samples, i)
		if f.feeder[next] == next || f.flux[i] > f.flux[f.feeder[next]] {
			f.feeder[next] = i
		}
	}
	slices.Reverse(f.samples)
}

// place gives each glacier its bed. More ice digs deeper, and soft rock gives way
// most, which leaves basins. The bed climbs gently for as long as it can, and then in a step.
func (f *iceField) place(strength float32) {
	f.stations = make([]station, f.Size())
	for i := range f.stations {
		f.stations[i] = station{x: num.Mul(float32(i%f.Cols), f.DX), z: num.Mul(float32(i/f.Cols), f.DZ), bed: f.heights[i]}
	}
	gentle := num.Mul(0.1, f.slope)
	set := func(i int32) (depth float32) {
		s := &f.stations[i]
		s.radius = num.Mul(f.radiusOf(f.flux[i]), 0.5+num.Mul(0.5, strength))
		depth = num.Mul(num.Mul(s.radius, num.Lerp(f.slope, f.ruggedness[i], 0.0)), num.Mul(0.4, strength))
		if f.hardness != nil {
			depth = num.Mul(depth, min(max(1-f.hardness[i], 0.3), 2))
		}
		s.bed = f.heights[i] - depth
		return depth
	}
	for _, i := range f.samples {
		next, depth := f.streams.Receiver(i), set(i)
		if f.streams.Steps[next] == drainage.NoFlow {
			set(next)
		}
		graded := f.stations[next].bed + num.Mul(gentle, f.streams.Lengths[f.streams.Steps[i]])
		if f.feeder[next] == i {
			f.stations[i].bed = min(f.stations[i].bed, max(graded, f.heights[i]-num.Mul(4, depth)))
		}
	}
}

// beside returns the station of a sample's neighbour. Across the seam of a map that wraps, it lies just off the map.
func (f *iceField) beside(i, neighbour int32) station {
	s, own := f.stations[neighbour], f.stations[i]
	nearest := func(place, to, period float32) float32 {
		return place - num.Mul(period, num.Floor((place-to)/period+0.5))
	}
	if f.Wraps {
		s.x = nearest(s.x, own.x, num.Mul(f.DX, float32(f.CellsX)))
		s.z = nearest(s.z, own.z, num.Mul(f.DZ, float32(f.CellsZ)))
	}
	return s
}

// straighten irons out bends that are too tight for the ice, and more so the wider it is.
func (f *iceField) straighten() {
	cell := f.Cell()
	for _, i := range f.samples {
		s, up, down := &f.stations[i], f.beside(i, f.feeder[i]), f.beside(i, f.streams.Receiver(i))
		if f.feeder[i] == i {
			continue
		}
		if f.feeder[f.streams.Receiver(i)] != i {
			down.bed, down.radius = s.bed, s.radius
		}
		pull := min(num.Mul(0.4, s.radius)/cell, 1)
		toMiddle := func(own, a, b float32) float32 { return num.Lerp(own, (a+b)/2, pull) }
		*s = station{
			toMiddle(s.x, up.x, down.x), toMiddle(s.z, up.z, down.z),
			toMiddle(s.bed, up.bed, down.bed), toMiddle(s.radius, up.radius, down.radius),
		}
	}
}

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

// laps yields the metres by which a shape must be moved to cover the land. On a map that wraps, it also comes in from each side.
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

// share returns how far a process acts at a sample, given its mask, which may be nil.
func (l *land) share(mask []float32, i int) float32 {
	if mask == nil {
		return 1
	}
	return min(max(mask[i], 0), 1)
}
