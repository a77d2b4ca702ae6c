package water

import (
	"context"
	"math"
	"slices"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/geom"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/num"
)

// A shaper turns the courses of a network into smooth lines with cross-sections.
type shaper struct {
	*network
	Params
	// m has the network's heights.
	m     *terrain.Heightmap
	lakes *basins
	seed  uint64
	// hasBeds is false if the rivers are to lie on the ground as it is.
	hasBeds bool
	// soil is the canvas's.
	soil []float32
}

// A draft is a river on its way from a course to a line.
type draft struct {
	course
	places []vector
	// outlet is the level of the lake that it leaves, or Dry.
	outlet float32
	line   line
	loops  []line
	// mouth is where it joins another river, or nil.
	mouth *station
}

// shape returns the rivers of the courses, and the oxbow lakes beside them.
func (s *shaper) shape(ctx context.Context, courses []course) (rivers []River, oxbows []Lake, err error) {
	drafts := make([]draft, len(courses))
	err = parallel.For(ctx, len(courses), 1, func(i, _ int) { drafts[i] = s.draft(ctx, courses[i]) })
	if err != nil {
		return nil, nil, err
	}
	type owner struct {
		*draft
		at vector
	}
	owners := map[int32]owner{} // by sample
	for i := range drafts {
		d, last := &drafts[i], len(drafts[i].samples)-1
		if parent, ok := owners[d.samples[last]]; ok && d.ends == IntoRiver {
			d.join(parent.line, d.places[last].to(parent.at))
		}
		s.grade(d)
		for k, sample := range d.samples[:last] {
			owners[sample] = owner{d, d.places[k]}
		}
		rivers = append(rivers, s.onMap(d.line, d.ends)...)
	}
	return rivers, s.oxbows(drafts), ctx.Err()
}

func (s *shaper) draft(ctx context.Context, c course) draft {
	d := draft{course: c, places: s.places(c), outlet: Dry}
	axis := s.axis(&d)
	v := valley{
		ground: s.ground, leastWidth: mul(leastWidth, float64(max(s.DX, s.DZ))),
		seed: num.Hash(s.seed + uint64(c.samples[0])),
	}
	axis.smooth(3)
	at := func(s *station) vector { return s.at }
	v.axis = evenly(axis.rounded(), at, v.scale, (*station).toward)
	v.measurePlain()
	d.line, d.loops = v.meander(ctx, int(mul(migrationSteps, s.Meander)))
	d.line.blunt()
	d.line = d.line.rounded()
	for k := range d.line {
		here := &d.line[k]
		turn := d.line.heading(max(k-2, 0)).cross(d.line.heading(min(k+2, len(d.line)-1)))
		here.bend = min(max(mul(turn, 1.4), -1), 1)
		const period = 7 // stations
		luck := func(i int) float64 { return float64(num.Fraction(num.Hash(v.seed^uint64(i)))) - 0.5 }
		here.swell = mul(0.3, lerp(luck(k/period), luck(k/period+1), ease(float64(k%period)/period)))
	}
	return d
}

// places returns those of a course's samples. On a map that wraps, they run on past the edges.
func (s *shaper) places(c course) []vector {
	x, z := int(c.samples[0])%s.Cols, int(c.samples[0])/s.Cols
	places := make([]vector, len(c.samples))
	for k, i := range c.samples {
		places[k] = vector{mul(float64(x), s.m.SpacingX), mul(float64(z), s.m.SpacingZ)}
		to := drainage.Compass[s.Steps[i]%8]
		x += to.X
		z += to.Z
	}
	return places
}

// axis returns a station for each sample of a course, whose top is the ground.
// If the course drains a lake, it starts in that, and the draft's outlet is set.
func (s *shaper) axis(d *draft) line {
	axis := make(line, 0, len(d.samples)+1)
	source := d.samples[0]
	for _, to := range drainage.Compass {
		i := int32(s.Index(int(source)%s.Cols+to.X, int(source)/s.Cols+to.Z))
		if s.roles[i]&lake != 0 && s.Receiver(i) == source && s.Area[i] > s.Area[source]/2 {
			d.outlet = s.surface[i]
			step := vector{mul(float64(to.X), s.m.SpacingX), mul(float64(to.Z), s.m.SpacingZ)}
			at := d.places[0].moved(step, 1)
			axis = append(axis, station{at: at, top: float64(d.outlet), width: float64(s.width(source))})
		}
	}
	for k, i := range d.samples {
		drained := d.samples[min(k, len(d.samples)-2)] // the mouth drains other rivers too
		top := max(s.heights[i], s.surface[i], s.Sea.At(int(i)))
		axis = append(axis, station{at: d.places[k], top: float64(top), width: float64(s.width(drained))})
	}
	return axis
}

// ground returns the height of the land at a place, or NaN in standing water and off the map.
func (s *shaper) ground(at vector) float64 {
	width, depth := s.m.Extent()
	if s.Wraps {
		at = at.moved(s.lap(at), -1)
	} else if at.X < 0 || at.Y < 0 || at.X > width || at.Y > depth {
		return math.NaN()
	}
	i := s.Index(int(at.X/s.m.SpacingX+0.5), int(at.Y/s.m.SpacingZ+0.5))
	if s.roles[i]&shore != 0 || !s.isLand(i) {
		return math.NaN()
	}
	return s.m.Surface(at.X, at.Y)
}

// lap returns the corner of the copy of a map that wraps in which a place lies.
func (s *shaper) lap(at vector) vector {
	width, depth := s.m.Extent()
	return vector{mul(math.Floor(at.X/width), width), mul(math.Floor(at.Y/depth), depth)}
}

// join ends a tributary where it first meets its parent's line, and leads its water down to the parent's.
// The shift takes its own places to the parent's, from which they differ by whole maps.
func (d *draft) join(parent line, shift vector) {
	points := parent.polyline()
	var mouth station
	end := 0
	for {
		at := d.line[end].at.moved(shift, 1)
		foot := points.Nearest(geom.Point(at))
		mouth = parent.at(float64(foot.Segment) + foot.Along)
		gap := foot.Distance - mul(0.7, mouth.width+d.line[end].width)
		if gap <= 0 || end == len(d.line)-1 {
			break
		}
		// The stations within the gap cannot meet it.
		for from := d.line[end].at; end < len(d.line)-1 && from.to(d.line[end].at).length() < gap; {
			end++
		}
	}
	end = max(end, 1)
	last := d.line[end]
	last.at = mouth.at.moved(shift, -1)
	d.line = append(d.line[:end:end], last)
	d.mouth = &mouth
}

// grade sets the heights of a river's water and bed, so that neither climbs and both meet what it runs into.
func (s *shaper) grade(d *draft) {
	l := d.line
	sea := float64(nextUp(s.Sea.At(int(d.samples[len(d.samples)-1]))))
	run := 0.0
	for k := range l {
		here := &l[k]
		run += here.at.to(l[max(k-1, 0)].at).length()
		grown := ease(run / mul(12, here.width))
		if d.outlet == Dry {
			here.width = mul(here.width, lerp(0.4, 1, grown))
		}
		here.width = max(here.width, l[max(k-1, 0)].width)
		here.depth = s.depth(here.width)
		here.level = here.top - mul(s.bankHeight(here.depth), grown)
		if !s.hasBeds {
			here.level = here.top + here.depth
		}
		if k > 0 {
			here.level = min(here.level, l[k-1].level)
		}
	}
	for k := 0; k < len(l) && d.outlet != Dry && s.lakes.cover(l[k].at, d.outlet) > 0; k++ {
		l[k].level = float64(-nextUp(-d.outlet)) // its water is told from the lake's by its level
	}
	floor := sea + l[len(l)-1].depth/4
	switch {
	case d.mouth != nil:
		floor = d.mouth.level
		l.descend(d.mouth)
	case d.ends == IntoLake:
		floor = float64(nextUp(s.surface[d.samples[len(d.samples)-1]]))
	}
	for k := len(l) - 1; k >= 0; k-- {
		here := &l[k]
		here.level = max(here.level, floor)
		floor = here.level
		if s.hasBeds {
			here.top = max(here.top, here.level+s.bankHeight(here.depth)/4)
		}
		here.depth = min(here.depth, here.level-sea)
	}
}

// descend eases the end of a tributary down to the river that it joins, over that one's flood plain.
func (l line) descend(mouth *station) {
	reach, run := mul(2, mouth.plain+mouth.width), 0.0
	for k := len(l) - 1; k >= 0 && run < reach; k-- {
		own := ease(run / reach)
		l[k].level = lerp(mouth.level, l[k].level, own)
		l[k].top = lerp(mouth.top, l[k].top, own)
		run += l[k].at.to(l[max(k-1, 0)].at).length()
	}
}

// onMap returns a line as one river, or as several if it crosses the seams of a map that wraps.
func (s *shaper) onMap(l line, ends End) (rivers []River) {
	if !s.Wraps {
		return []River{l.river(ends)}
	}
	width, depth := s.m.Extent()
	var piece line
	lap := s.lap(l[0].at)
	add := func(here station) {
		here.at = here.at.moved(lap, -1)
		here.at = vector{min(max(here.at.X, 0), width), min(max(here.at.Y, 0), depth)}
		piece = append(piece, here)
	}
	add(l[0])
	for k := 1; k < len(l); k++ {
		if next := s.lap(l[k].at); next != lap {
			from, step := l[k-1].at, l[k-1].at.to(l[k].at)
			share := (max(lap.Y, next.Y) - from.Y) / step.Y
			if next.X != lap.X {
				share = (max(lap.X, next.X) - from.X) / step.X
			}
			seam := l[k-1].toward(&l[k], share)
			add(seam)
			rivers = append(rivers, piece.river(OffEdge))
			piece, lap = nil, next
			add(seam)
		}
		add(l[k])
	}
	return append(rivers, piece.river(ends))
}

// oxbows returns a lake for each loop that lies clear of the rivers and of later loops.
func (s *shaper) oxbows(drafts []draft) (lakes []Lake) {
	var taken []*outline
	for _, d := range drafts {
		taken = append(taken, newOutline(d.line))
	}
	for _, d := range drafts {
		for _, loop := range slices.Backward(d.loops) {
			arc := longestClear(loop.rounded(), taken)
			const shortest = 12 // stations
			if len(arc) < shortest {
				continue
			}
			lake := s.oxbow(arc)
			if pieces := s.onMap(arc, IntoLake); len(pieces) == 1 && lake.Level > s.Sea.Level {
				lake.oxbow = newOutline(pieces[0].stations)
				lakes = append(lakes, lake)
				taken = append(taken, newOutline(arc))
			}
		}
	}
	return lakes
}

// longestClear returns the longest stretch of a loop that has room for its banks beside some other lines.
func longestClear(loop line, others []*outline) (longest line) {
	start := 0
	for k := range loop {
		if slices.ContainsFunc(others, func(o *outline) bool { return o.crowds(&loop[k]) }) {
			start = k + 1
		} else if k+1-start > len(longest) {
			longest = loop[start : k+1]
		}
	}
	return longest
}

// oxbow gives an arc one level and ends that have silted up, and returns its lake.
func (s *shaper) oxbow(arc line) Lake {
	level := math.Inf(1)
	for _, here := range arc {
		level = min(level, here.top-s.bankHeight(s.depth(here.width)))
	}
	lake := Lake{Level: float32(level)}
	for k := range arc {
		here := &arc[k]
		here.width = mul(here.width, lerp(0.3, 0.85, ease(float64(min(k, len(arc)-1-k))/8)))
		here.level, here.depth = float64(lake.Level), s.depth(here.width)/2
		lake.Area += mul(here.width, here.at.to(arc[max(k-1, 0)].at).length())
	}
	return lake
}
