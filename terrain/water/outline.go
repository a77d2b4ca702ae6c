package water

import (
	"context"
	"math"
	"slices"

	"terrainview/terrain/geom"
)

// A box is a rectangle on the map, in metres.
type box struct{ low, high vector }

func boxOf(east, south []float64) box {
	return box{vector{slices.Min(east), slices.Min(south)}, vector{slices.Max(east), slices.Max(south)}}
}

// nears reports whether two boxes come within so many metres of each other, along both axes.
func (b box) nears(o box, reach float64) bool {
	return b.low.X <= o.high.X+reach && o.low.X <= b.high.X+reach &&
		b.low.Y <= o.high.Y+reach && o.low.Y <= b.high.Y+reach
}

func (l line) box() box {
	b := box{l[0].at, l[0].at}
	for k := range l {
		at := l[k].at
		b = box{vector{min(b.low.X, at.X), min(b.low.Y, at.Y)}, vector{max(b.high.X, at.X), max(b.high.Y, at.Y)}}
	}
	return b
}

// An outline is a line with the boxes by which its parts are found.
type outline struct {
	line line
	box  box
	// pieces has the box of each pieceSegments segments.
	pieces []box
	// widest has the greatest width and plain of any station, and meanGap is the metres between stations.
	widest  station
	meanGap float64
}

const pieceSegments = 8

func newOutline(l line) *outline {
	o := &outline{line: l, box: l.box()}
	for k := range len(l) - 1 {
		if k%pieceSegments == 0 {
			o.pieces = append(o.pieces, l[k:min(k+pieceSegments+1, len(l))].box())
		}
		o.meanGap += l[k].at.to(l[k+1].at).length() / float64(len(l)-1)
	}
	o.widest = l.widest()
	return o
}

// thinned returns the outline with only as many stations as leave about so many metres between them.
func (o *outline) thinned(gap float64) *outline {
	stride := int(min(max(gap/o.meanGap, 1), float64(len(o.line))))
	var kept line
	for k := 0; k < len(o.line)-1; k += stride {
		kept = append(kept, o.line[k])
	}
	return newOutline(append(kept, o.line[len(o.line)-1]))
}

// widest returns a station that reaches at least as far as any of the line's.
func (l line) widest() (widest station) {
	for k := range l {
		widest.width, widest.plain = max(widest.width, l[k].width), max(widest.plain, l[k].plain)
	}
	return widest
}

// within returns a stretch of the line that holds all within reach of a box and two stations more, or nil.
func (o *outline) within(b box, reach float64) line {
	if !o.box.nears(b, reach) {
		return nil
	}
	first, last := math.MaxInt, -1
	for k, piece := range o.pieces {
		if piece.nears(b, reach) {
			first, last = min(first, k), k
		}
	}
	if last < 0 {
		return nil
	}
	return o.line[max(first*pieceSegments-2, 0):min((last+1)*pieceSegments+3, len(o.line))]
}

// crowds reports whether the line comes so near a station that the two could not both have banks.
func (o *outline) crowds(s *station) bool {
	return slices.ContainsFunc(o.within(box{s.at, s.at}, o.widest.width+s.width), func(other station) bool {
		return other.at.to(s.at).length() < other.width+s.width
	})
}

// A spot is a sample near a river.
type spot struct {
	// station is the nearest on the river's line, which is distance metres away.
	station
	distance float64
	index    int
	place    vector
	// inward is 1 on the inside of a tight bend, and -1 on its outside.
	inward float64
	// fall is the slope of the water, as drop over run.
	fall float64
}

// A band is some rows of a canvas, in one of the ways that the map can lie over it.
type band struct {
	east, south []float64
	box         box
	firstRow    int
}

// scan calls visit for each sample of a band that is within the reach of the nearest station, and for some
// beyond. What a sample within it is told does not depend on the band. Spacing is the metres between samples.
func (o *outline) scan(
	ctx context.Context, b *band, spacing float64, reach func(*station) float64, visit func(*spot),
) {
	l := o.within(b.box, reach(&o.widest))
	if l == nil {
		return
	}
	// Corners are rounded until they are too slight to show, at any resolution.
	for gap := o.meanGap; gap > 8*spacing && gap > o.meanGap/16; gap /= 2 {
		l = l.rounded()
	}
	s, across := new(spot), stretch{segment: -1}
	// A band is too few rows for Scan to share out, and the caller looks to ctx.
	_ = l.polyline().Scan(ctx, b.east, b.south, reach(new(l.widest())), func(col, row int, foot geom.Foot) {
		if foot.Segment != across.segment {
			across = l.stretch(foot.Segment)
		}
		s.index = (b.firstRow+row)*len(b.east) + col
		s.place = vector{b.east[col], b.south[row]}
		across.locate(s, foot)
		visit(s)
	})
}

// A stretch is one segment of a line.
type stretch struct {
	segment  int
	from, to *station
	// chord runs from one station to the other. The line heads in at the first, and out at the second.
	chord, in, out vector
	run            float64
	// least and most bound a place along it, as a share of its run.
	least, most float64
}

func (l line) stretch(k int) stretch {
	from, to := &l[k], &l[k+1]
	s := stretch{segment: k, from: from, to: to, chord: from.at.to(to.at), in: l.heading(k), out: l.heading(k + 1)}
	s.run = s.chord.length()
	s.least, s.most = -float64(min(k, 1)), float64(min(len(l)-1-k, 2))
	return s
}

// locate fills in a spot, given its place and its foot on the stretch.
func (t *stretch) locate(s *spot, foot geom.Foot) {
	s.distance, s.inward, s.fall = foot.Distance, 0, 0
	if t.run == 0 {
		s.station = *t.from
		return
	}
	// Cross-sections fan out round a bend. If they were square to each segment, the banks would be stairs.
	past, short := t.from.at.to(s.place).dot(t.in), s.place.to(t.to.at).dot(t.out)
	share := 0.5 + (past-short)/max(mul(2, past+short), t.run)
	s.station = t.from.toward(t.to, min(max(share, t.least), t.most))
	s.at = t.from.at.moved(t.chord, foot.Along)
	if s.distance > 0 {
		s.inward = s.bend * t.chord.cross(s.at.to(s.place)) / (t.run * s.distance)
		s.fall = min((t.from.level-t.to.level)/t.run, 1)
	}
}
