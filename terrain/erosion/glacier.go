package erosion

import (
	"context"
	"slices"

	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/num"
)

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

// glaciate lets ice cut troughs along the streams that rise above the snow line.
func (e *eroder) glaciate(ctx context.Context, l *land) {
	if e.Glaciers == 0 {
		return
	}
	f := &iceField{land: l, streams: e.streams, valley: e.valley}
	f.gather(e.snowLine(ctx, l))
	if len(f.samples) == 0 {
		return
	}
	f.place(num.Mul(float32(e.Glaciers), e.gullyStrength()))
	for range 6 {
		f.straighten()
	}
	for _, i := range f.samples {
		e.troughs = append(e.troughs, f.troughBelow(i))
	}
	l.carve(ctx, e.troughs)
	l.lowest = min(l.lowest, l.Range(ctx, l.heights).Min)
	l.updateRuggedness(ctx)
}

func (f *iceField) troughBelow(i int32) trough {
	next := f.streams.Receiver(i)
	from, to := f.stations[i], f.beside(i, next)
	to.radius = min(to.radius, num.Mul(1.2, from.radius))
	if f.feeder[next] != i { // it hangs above the glacier that it joins
		to.bed = max(to.bed, from.bed)
	}
	return trough{from, to}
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
	fourthRoot := num.Sqrt(num.Sqrt(flux))
	return num.Mul(num.Mul(f.valley, fourthRoot), 0.3+num.Mul(0.08, fourthRoot))
}

// gather follows the ice downstream. It grows above the snow line, and melts over all its width below.
func (f *iceField) gather(snowLine float32) {
	const least = 0.25 // the flux that makes a glacier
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
		x, z := num.Mul(float32(i%f.Cols), f.DX), num.Mul(float32(i/f.Cols), f.DZ)
		f.stations[i] = station{x: x, z: z, bed: f.heights[i]}
	}
	gentle := num.Mul(0.1, f.slope)
	set := func(i int32) (depth float32) {
		s := &f.stations[i]
		s.radius = num.Mul(f.radiusOf(f.flux[i]), 0.5+num.Mul(0.5, strength))
		depth = num.Mul(num.Mul(s.radius, f.slope), num.Mul(0.44, strength))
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
