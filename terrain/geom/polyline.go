package geom

import (
	"cmp"
	"context"
	"math"
	"slices"

	"terrainview/internal/parallel"
)

// A Polyline is straight segments through its points. Segment i starts at point i.
type Polyline []Point

// PolylineOf converts points as recipes hold them.
func PolylineOf(points [][2]float64) Polyline {
	line := make(Polyline, len(points))
	for i, p := range points {
		line[i] = Point{p[0], p[1]}
	}
	return line
}

// SegmentsPerSpan is how many segments Spline puts between two neighbouring points.
const SegmentsPerSpan = 12

// Spline returns a smooth curve through the points, of which point i becomes
// point i × SegmentsPerSpan. It is a centripetal Catmull-Rom spline, which has no loops or cusps.
func (l Polyline) Spline() Polyline {
	if len(l) < 2 {
		return l
	}
	last := len(l) - 1
	knot := func(i int) float64 { return math.Sqrt(math.Sqrt(l[i].squaredDistance(l[i+1]))) }
	// velocity is the curve's at point i, per unit of the knots.
	velocity := func(i int) Point {
		before, after := max(i-1, 0), min(i, last-1)
		a, b := knot(before), knot(after)
		if a == 0 || b == 0 {
			return Point{}
		}
		in, out := l[before+1].sub(l[before]), l[after+1].sub(l[after])
		return Point{}.step(in, b/a/(a+b)).step(out, a/b/(a+b))
	}
	curve := make(Polyline, 0, last*SegmentsPerSpan+1)
	for i := range last {
		from, to := l[i], l[i+1]
		start, end := velocity(i), velocity(i+1)
		span := knot(i)
		for k := range SegmentsPerSpan {
			t := float64(k) / SegmentsPerSpan
			curve = append(curve, Point{
				hermite(from.X, to.X, float64(start.X*span), float64(end.X*span), t),
				hermite(from.Y, to.Y, float64(start.Y*span), float64(end.Y*span), t),
			})
		}
	}
	return append(curve, l[last])
}

// hermite is the cubic from a to b, with the given slopes there, at t from 0 to 1.
func hermite(a, b, slopeA, slopeB, t float64) float64 {
	chord := b - a
	bulge := float64((slopeA-chord)*(1-t)) - float64((slopeB-chord)*t)
	return a + float64(t*(chord+float64((1-t)*bulge)))
}

// A Foot is the place on a polyline that is nearest to some point.
type Foot struct {
	Distance float64
	// The place is the share Along, from 0 to 1, of the way along Segment.
	Segment int
	Along   float64
}

// project returns the squared distance from p to a segment, and how far along it the nearest place is.
func (l Polyline) project(p Point, segment int32) (squared, along float64) {
	a, b := l[segment], l[min(int(segment)+1, len(l)-1)]
	chord := b.sub(a)
	length := chord.dot(chord)
	switch ahead := p.sub(a).dot(chord); {
	case ahead <= 0 || length == 0:
	case ahead >= length:
		along = 1
	default:
		along = ahead / length
	}
	return p.squaredDistance(a.step(chord, along)), along
}

// nearest returns p's foot on the first of the nearest segments.
func (l Polyline) nearest(p Point, segments []int32) Foot {
	foot := Foot{Distance: math.Inf(1)}
	for _, segment := range segments {
		if squared, along := l.project(p, segment); squared < foot.Distance {
			foot = Foot{squared, int(segment), along}
		}
	}
	foot.Distance = math.Sqrt(foot.Distance)
	return foot
}

// Nearest returns p's foot on the line, which is infinitely far if the line has no points.
func (l Polyline) Nearest(p Point) Foot { return l.nearest(p, l.segments()) }

// segments lists them all. A line of one point has one, of no length.
func (l Polyline) segments() []int32 {
	segments := make([]int32, max(len(l)-1, min(len(l), 1)))
	for i := range segments {
		segments[i] = int32(i)
	}
	return segments
}

const (
	// bandRows is how many rows of a grid one core takes at a time.
	bandRows = 32
	// leafSide is the side of the blocks whose samples all try the same segments.
	leafSide = 8
)

// Scan calls visit, from all cores, for each point (xs[col], ys[row]) of a grid that
// is within reach of the line. A point's foot does not depend on the rest of the grid.
func (l Polyline) Scan(
	ctx context.Context, xs, ys []float64, reach float64, visit func(col, row int, foot Foot),
) error {
	if len(xs) == 0 {
		return nil
	}
	s := scan{line: l, xs: xs, ys: ys, reach: reach, visit: visit}
	all := l.segments()
	return parallel.For(ctx, len(ys), bandRows, func(lo, hi int) {
		s.block(ctx, 0, len(xs), lo, hi, slices.Clip(all))
	})
}

type scan struct {
	line   Polyline
	xs, ys []float64
	reach  float64
	visit  func(col, row int, foot Foot)
}

// block halves a block of the grid until it is small, keeping only the segments that may be nearest within it.
func (s *scan) block(ctx context.Context, west, east, north, south int, segments []int32) {
	segments = s.cull(s.xs[west:east], s.ys[north:south], segments)
	switch cols, rows := east-west, south-north; {
	case len(segments) == 0 || ctx.Err() != nil:
	case max(cols, rows) <= leafSide || len(segments) == 1 && cols <= bandRows:
		segments = s.cullByCorners(s.xs[west:east], s.ys[north:south], segments)
		for row := north; row < south; row++ {
			for col := west; col < east; col++ {
				if foot := s.line.nearest(Point{s.xs[col], s.ys[row]}, segments); foot.Distance <= s.reach {
					s.visit(col, row, foot)
				}
			}
		}
	case cols >= rows:
		s.block(ctx, west, west+cols/2, north, south, segments)
		s.block(ctx, west+cols/2, east, north, south, segments)
	default:
		s.block(ctx, west, east, north, north+rows/2, segments)
		s.block(ctx, west, east, north+rows/2, south, segments)
	}
}

// boxOf returns the corners and the middle of a block.
func boxOf(xs, ys []float64) (low, high, middle Point) {
	low.X, high.X = extremes(xs)
	low.Y, high.Y = extremes(ys)
	return low, high, Point{(low.X + high.X) / 2, (low.Y + high.Y) / 2}
}

// extremes is slices.Min and slices.Max, without the time that those take over NaN and the sign of 0.
func extremes(values []float64) (least, most float64) {
	least, most = values[0], values[0]
	for _, v := range values {
		if v < least {
			least = v
		} else if v > most {
			most = v
		}
	}
	return least, most
}

// generously adds a margin for rounding, which must not decide which segments are tried.
func generously(distance float64) float64 { return distance*1.000001 + 1e-6 }

// cull returns the segments that may be the nearest, and within reach, somewhere in
// a block. It stores them in the spare capacity of the slice that it is given.
func (s *scan) cull(xs, ys []float64, segments []int32) []int32 {
	low, high, middle := boxOf(xs, ys)
	radius := math.Sqrt(low.squaredDistance(high)) / 2
	limit := generously(min(s.line.nearest(middle, segments).Distance+2*radius, s.reach+radius))
	kept := segments[len(segments):]
	for _, segment := range segments {
		if squared, _ := s.line.project(middle, segment); squared <= limit*limit {
			kept = append(kept, segment)
		}
	}
	return kept
}

// cullByCorners drops, in place, each segment that is farther than one place on the line from all
// the corners of a block. The points that are nearer to a place than to a segment are a convex set.
func (s *scan) cullByCorners(xs, ys []float64, segments []int32) []int32 {
	if len(segments) <= 2 {
		return segments
	}
	low, high, middle := boxOf(xs, ys)
	foot := s.line.nearest(middle, segments)
	from := s.line[foot.Segment]
	place := from.step(s.line[foot.Segment+1].sub(from), foot.Along)
	corners := [4]Point{low, {low.X, high.Y}, {high.X, low.Y}, high}
	var limits [4]float64
	for k, corner := range corners {
		limits[k] = generously(math.Sqrt(corner.squaredDistance(place)))
	}
	return slices.DeleteFunc(segments, func(segment int32) bool {
		for k, corner := range corners {
			if squared, _ := s.line.project(corner, segment); squared <= limits[k]*limits[k] {
				return false
			}
		}
		return true
	})
}

// Fill calls visit, from all cores, for each point (xs[col], ys[row]) of a grid that the line winds
// around. The line must end where it starts. Points on the line itself may or may not be visited.
func (l Polyline) Fill(ctx context.Context, xs, ys []float64, visit func(col, row int)) error {
	return parallel.For(ctx, len(ys), bandRows, func(lo, hi int) {
		var crossings []crossing
		for row := lo; row < hi; row++ {
			crossings = l.appendCrossings(crossings[:0], ys[row])
			passed, winding := 0, 0
			for col := 0; col < len(xs) && len(crossings) > 0; col++ {
				if col > 0 && xs[col] < xs[col-1] { // the grid has wrapped
					passed, winding = 0, 0
				}
				for ; passed < len(crossings) && crossings[passed].x <= xs[col]; passed++ {
					winding += crossings[passed].turn
				}
				if winding != 0 {
					visit(col, row)
				}
			}
		}
	})
}

// A crossing is where a line passes a row, going down (a turn of 1) or up (-1).
type crossing struct {
	x    float64
	turn int
}

// appendCrossings appends those of the row at y, from west to east.
func (l Polyline) appendCrossings(crossings []crossing, y float64) []crossing {
	for i := 1; i < len(l); i++ {
		if a, b := l[i-1], l[i]; (a.Y <= y) != (b.Y <= y) {
			x := a.X + float64((b.X-a.X)*((y-a.Y)/(b.Y-a.Y)))
			crossings = append(crossings, crossing{x, cmp.Compare(b.Y, a.Y)})
		}
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	return crossings
}
