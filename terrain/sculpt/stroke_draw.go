package sculpt

import (
	"context"
	"iter"
	"math"
	"slices"
	"sync"

	"terrainview/internal/parallel"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/geom"
)

// Draw applies strokes in turn to a map that has the size of the frame.
// On a map that wraps, what passes one edge comes in at the other.
func Draw(ctx context.Context, m *terrain.Heightmap, f terrain.Frame, strokes []*Stroke) error {
	own := areaOf(f)
	for _, s := range strokes {
		if len(s.Points) == 0 || !f.Wraps() && !s.mayTouch(own) {
			continue
		}
		if err := s.draw(ctx, m, f); err != nil {
			return err
		}
	}
	return nil
}

// A ruler places one side of a frame.
type ruler struct {
	noise.Axis
	spacing float64
	wraps   bool
}

// A stretch is a frame's columns, or rows, from start up to end. Each lies offset more samples from the map's corner.
type stretch struct{ start, end, offset int }

// between yields the samples from low to high metres. On a map that wraps there may be several
// stretches of them, which come in the same order in every frame.
func (r ruler) between(low, high float64) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		least, limit := r.First, r.First+r.Count
		if r.wraps {
			least, limit = -r.Steps, 2*r.Steps
		}
		index := func(i float64) int { return int(min(max(i, float64(least)), float64(limit))) }
		from, to := index(math.Ceil(low/r.spacing)), index(math.Floor(high/r.spacing)+1)
		firstLap, lastLap := 0, 0
		if r.wraps {
			firstLap, lastLap = r.First/r.Steps-3, (r.First+r.Count)/r.Steps+2
		}
		for lap := lastLap; lap >= firstLap; lap-- {
			offset := r.First - lap*r.Steps
			s := stretch{max(from-offset, 0), min(to-offset, r.Count), offset}
			if s.start < s.end && !yield(s) {
				return
			}
		}
	}
}

// covering returns one stretch, with no offset, that holds all the samples from low to high metres.
func (r ruler) covering(low, high float64) stretch {
	all := stretch{start: r.Count}
	for s := range r.between(low, high) {
		all.start = min(all.start, s.start)
		all.end = max(all.end, s.end)
	}
	return all
}

// nearest returns the frame's sample that is nearest to one of the whole map's.
// Of the copies on a map that wraps, it takes the one that is nearest to the frame's middle.
func (r ruler) nearest(sample int) int {
	if r.wraps {
		laps := math.Round(float64(r.First+r.Count/2-sample) / float64(r.Steps))
		sample += int(laps) * r.Steps
	}
	return min(max(sample-r.First, 0), r.Count-1)
}

func (s stretch) length() int { return s.end - s.start }

// An imprint is where one stroke lies on a frame.
type imprint struct {
	line         geom.Polyline
	radius       float64
	across, down ruler
	// cols and rows hold all the samples that it touches.
	cols, rows stretch
}

// strokeBand is how many rows of a stroke one core takes at a time.
const strokeBand = 32

var nearnessPool = sync.Pool{New: func() any { return new([]float32) }}

func (s *Stroke) draw(ctx context.Context, m *terrain.Heightmap, f terrain.Frame) error {
	p := imprint{
		line: s.line(), radius: s.Radius,
		across: ruler{f.X, f.SpacingX, f.Wraps()}, down: ruler{f.Z, f.SpacingZ, f.Wraps()},
	}
	area := areaAround(s.Radius, p.line...)
	p.cols = p.across.covering(area.Min.X, area.Max.X)
	p.rows = p.down.covering(area.Min.Y, area.Max.Y)
	if p.cols.length() <= 0 || p.rows.length() <= 0 {
		return nil
	}
	apply, err := s.effect(ctx, m, f, &p)
	if err != nil {
		return err
	}
	width := p.cols.length()
	return parallel.For(ctx, p.rows.length(), strokeBand, func(lo, hi int) {
		buffer := nearnessPool.Get().(*[]float32)
		defer nearnessPool.Put(buffer)
		*buffer = slices.Grow((*buffer)[:0], (hi-lo)*width+lanes)[:(hi-lo)*width]
		p.measure(ctx, *buffer, p.rows.start+lo, p.rows.start+hi)
		for z := lo; z < hi; z++ {
			apply(z, m.Row(p.rows.start + z)[p.cols.start:p.cols.end], (*buffer)[(z-lo)*width:][:width])
		}
	})
}

// effect returns what the stroke does to row z of its imprint, given each sample's nearness to its line.
func (s *Stroke) effect(
	ctx context.Context, m *terrain.Heightmap, f terrain.Frame, p *imprint,
) (func(z int, heights []float32, nearness []float32), error) {
	strength := float32(s.Strength)
	switch s.Brush {
	case SmoothBrush:
		across, down := s.blurs(f)
		blurred, err := blurPart(ctx, m, p.cols, p.rows, across, down)
		return func(z int, heights []float32, nearness []float32) {
			for x, near := range nearness {
				heights[x] = pull(heights[x], blurred[z*len(heights)+x], strength, near)
			}
		}, err
	case FlattenBrush:
		level := s.level(m, f, p)
		return func(_ int, heights []float32, nearness []float32) {
			for x, near := range nearness {
				heights[x] = pull(heights[x], level, strength, near)
			}
		}, nil
	}
	rise := s.rise()
	return func(_ int, heights []float32, nearness []float32) {
		for x, near := range nearness {
			if near > 0 {
				heights[x] += float32(rise * bellOf(near))
			}
		}
	}, nil
}

// bellOf is 1 on a stroke's line, a half at half its radius, and 0 from its radius on.
func bellOf(nearness float32) float32 { return nearness / (nearness + 2) }

// pull moves a height toward a target: by all its strength within half the radius, and less from there on.
func pull(height, target, strength float32, nearness float32) float32 {
	if nearness <= 0 {
		return height
	}
	const atHalfRadius = 0.49
	share := float32(strength * terrain.Smoothstep(bellOf(nearness)/atHalfRadius))
	if share >= 1 {
		return target
	}
	return terrain.Lerp(height, target, share)
}

// level returns the height that a stroke flattens to, by the same arithmetic in any frame.
func (s *Stroke) level(m *terrain.Heightmap, f terrain.Frame, p *imprint) float32 {
	if s.Level != nil {
		return float32(*s.Level)
	}
	anchor := s.anchor(f)
	x, z := anchor.X/f.SpacingX, anchor.Y/f.SpacingZ
	col, row := min(int(x), f.X.Steps-1), min(int(z), f.Z.Steps-1)
	// A frame lacks these samples only where it also lacks all that the stroke matters to.
	corner := func(col, row int) float32 { return m.At(p.across.nearest(col), p.down.nearest(row)) }
	east, south := float32(x-float64(col)), float32(z-float64(row))
	upper := terrain.Lerp(corner(col, row), corner(col+1, row), east)
	lower := terrain.Lerp(corner(col, row+1), corner(col+1, row+1), east)
	return terrain.Lerp(upper, lower, south)
}
