package water

import (
	"math"

	"terrainview/terrain/geom"
)

// A vector is a place or a step on the map, in metres east and south.
type vector geom.Point

// mul rounds a product, so that no architecture fuses it with a sum.
func mul(a, b float64) float64 { return float64(a * b) }

func lerp(a, b, t float64) float64 { return a + mul(b-a, t) }

// ease rises smoothly from 0 at t ≤ 0 to 1 at t ≥ 1.
func ease(t float64) float64 {
	if t <= 0 {
		return 0
	}
	if t >= 1 {
		return 1
	}
	return mul(t*t, 3-t-t)
}

func (v vector) to(w vector) vector     { return vector{w.X - v.X, w.Y - v.Y} }
func (v vector) dot(w vector) float64   { return mul(v.X, w.X) + mul(v.Y, w.Y) }
func (v vector) cross(w vector) float64 { return mul(v.X, w.Y) - mul(v.Y, w.X) }
func (v vector) length() float64        { return math.Sqrt(v.dot(v)) }

// moved returns v plus t times a step.
func (v vector) moved(step vector, t float64) vector {
	return vector{v.X + mul(step.X, t), v.Y + mul(step.Y, t)}
}

// unit returns v with a length of 1, or of 0 if it has none.
func (v vector) unit() vector {
	if length := v.length(); length > 0 {
		return vector{}.moved(v, 1/length)
	}
	return v
}

// A station is a river's cross-section at one point of its line. Lengths and heights are in metres.
type station struct {
	at vector
	// level is the height of the water, and top that of the banks.
	level, top   float64
	width, depth float64
	// plain is how far the flood plain reaches from each bank, and tilt is its rise per metre.
	plain float64
	tilt  vector
	// bend runs from -1 in a tight turn to the left to 1 in one to the right.
	bend float64
	// swell is the share by which the channel is wider than the river's width, or narrower if it is negative.
	swell float64
}

// openness runs from 0 in a gorge to 1 on a flood plain, on a grid whose cells are so many metres wide.
func (s *station) openness(cell float64) float64 {
	return ease(s.plain / max(s.width, mul(leastWidth, cell)))
}

// toward returns the station that lies the share t of the way to another.
func (s *station) toward(o *station, t float64) station {
	return station{
		at:    s.at.moved(s.at.to(o.at), t),
		level: lerp(s.level, o.level, t), top: lerp(s.top, o.top, t),
		width: lerp(s.width, o.width, t), depth: lerp(s.depth, o.depth, t),
		plain: lerp(s.plain, o.plain, t), tilt: s.tilt.moved(s.tilt.to(o.tilt), t),
		bend: lerp(s.bend, o.bend, t), swell: lerp(s.swell, o.swell, t),
	}
}

// A line is at least two stations, running downstream.
type line []station

// at returns the station at a place that is counted in stations from the first.
func (l line) at(place float64) station {
	k := min(max(int(place), 0), len(l)-2)
	return l[k].toward(&l[k+1], min(max(place-float64(k), 0), 1))
}

// heading returns the way that the line runs at station k.
func (l line) heading(k int) vector { return l[max(k-1, 0)].at.to(l[min(k+1, len(l)-1)].at).unit() }

func (l line) polyline() geom.Polyline {
	points := make(geom.Polyline, len(l))
	for k := range l {
		points[k] = geom.Point(l[k].at)
	}
	return points
}

// rounded returns the line with its corners cut, by Chaikin's rule. Its ends stay.
func (l line) rounded() line {
	cut := append(make(line, 0, 2*len(l)), l[0])
	for k := range len(l) - 1 {
		cut = append(cut, l[k].toward(&l[k+1], 0.25), l[k].toward(&l[k+1], 0.75))
	}
	return append(cut, l[len(l)-1])
}

// smooth moves each station but the ends halfway to the middle of its neighbours, so many times.
func (l line) smooth(passes int) {
	for range passes {
		before := l[0]
		for k := 1; k < len(l)-1; k++ {
			middle := before.toward(&l[k+1], 0.5)
			before = l[k]
			l[k] = l[k].toward(&middle, 0.5)
		}
	}
}

// blunt eases each corner that turns by over half a radian, and leaves the gentler bends and the ends alone.
func (l line) blunt() {
	const passes, gentle, sharp = 8, 0.88, 0.7 // the last two are cosines of the turn
	for range passes {
		for k := 1; k < len(l)-1; k++ {
			in, out := l[k-1].at.to(l[k].at), l[k].at.to(l[k+1].at)
			share := ease((gentle - in.unit().dot(out.unit())) / (gentle - sharp))
			l[k].at = l[k].at.moved(in.to(out), share/4)
		}
	}
}

// evenly returns a path with its points the given metres apart, but for the last. Its ends stay.
func evenly[T any](path []T, at func(*T) vector, gap func(*T) float64, toward func(a, b *T, t float64) T) []T {
	count := 2.0
	for k := range len(path) - 1 {
		count += at(&path[k]).to(at(&path[k+1])).length() / gap(&path[k])
	}
	even := append(make([]T, 0, int(count)+2), path[0])
	ahead := gap(&path[0])
	for k := range len(path) - 1 {
		run := at(&path[k]).to(at(&path[k+1])).length()
		for ; ahead < run; ahead += gap(&path[k]) {
			even = append(even, toward(&path[k], &path[k+1], ahead/run))
		}
		ahead -= run
	}
	last := &path[len(path)-1]
	if len(even) > 1 && ahead > gap(last)/2 {
		even = even[:len(even)-1]
	}
	return append(even, *last)
}

// river returns the line as a River.
func (l line) river(ends End) River {
	r := River{Ends: ends, stations: l}
	for _, s := range l {
		r.Points = append(r.Points, [3]float32{float32(s.at.X), float32(s.level - s.depth), float32(s.at.Y)})
		r.Widths = append(r.Widths, float32(s.width))
	}
	// Rounding must not make a level bed climb, nor an even width fall.
	for k := 1; k < len(l); k++ {
		r.Points[k][1] = min(r.Points[k][1], r.Points[k-1][1])
		r.Widths[k] = max(r.Widths[k], r.Widths[k-1])
	}
	return r
}

// station returns the cross-section at point k. A point that has none of its own lies in a shallow groove.
func (r *River) station(k int) station {
	if k < len(r.stations) {
		return r.stations[k]
	}
	p, width := r.Points[k], float64(r.Widths[k])
	depth := mul(width, depthPerWidth)
	level := float64(p[1]) + depth
	return station{at: vector{float64(p[0]), float64(p[2])}, level: level, top: level, width: width, depth: depth}
}

// Level returns the height of the water over point k, in metres.
func (r *River) Level(k int) float32 { return float32(r.station(k).level) }
