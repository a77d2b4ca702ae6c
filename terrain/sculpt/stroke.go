package sculpt

import (
	"math"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/geom"
)

// A Brush is what a stroke does.
type Brush uint8

// The brushes.
const (
	RaiseBrush Brush = iota
	LowerBrush
	SmoothBrush
	FlattenBrush
)

// Choices returns the names of the brushes.
func (Brush) Choices() []string { return []string{"raise", "lower", "smooth", "flatten"} }

// MaxStrokes is the most strokes that a step or a mask may have, and MaxStrokePoints the most points in one.
const (
	MaxStrokes      = 50000
	MaxStrokePoints = 10000
)

// A Stroke is one gesture with a brush. Start from [NewStroke].
//
// Copies of a recipe share their strokes, so neither a stroke nor a list of them may be changed. Replace both.
type Stroke struct {
	Brush    Brush        `key:"brush" help:"What the stroke does."`
	Points   [][2]float64 `key:"points" range:"-1e9..1e9" count:"0..10000" unit:"m" help:"The points that the stroke runs through. One point alone gives a round dab."`
	Radius   float64      `key:"radius" default:"50" range:"0.001..1e6" slider:"1..2000,log" unit:"m" help:"How far from its line the stroke fades to nothing."`
	Amount   float64      `key:"amount" default:"10" range:"-1e6..1e6" slider:"0.1..500,log" unit:"m" when:"brush=raise|lower" help:"How far the land moves on the stroke's line."`
	Strength float64      `key:"strength" default:"1" range:"0..1" when:"brush=smooth|flatten" help:"The share of the way that the land goes toward smooth or flat."`
	Level    *float64     `key:"level" range:"-1e6..1e6" slider:"0..1000" unit:"m" when:"brush=flatten" help:"The height to flatten to. Auto is the ground at the first point."`
}

// NewStroke returns a stroke with no points, and its other settings at their defaults.
func NewStroke(brush Brush) *Stroke {
	s := setting.Defaults[Stroke]()
	s.Brush = brush
	return &s
}

// WithLast returns a copy of a list of strokes, of any type, in which last replaces the last.
func WithLast[S any](strokes []*S, last S) []*S {
	strokes = slices.Clone(strokes)
	strokes[len(strokes)-1] = &last
	return strokes
}

// sameBrush reports whether two strokes differ in nothing but their points.
func (s *Stroke) sameBrush(other *Stroke) bool {
	sameLevel := s.Level == other.Level || s.Level != nil && other.Level != nil && *s.Level == *other.Level
	return sameLevel && s.Brush == other.Brush && s.Radius == other.Radius &&
		s.Amount == other.Amount && s.Strength == other.Strength
}

// CommonStrokes returns how many strokes at the start of two lists are the same.
func CommonStrokes(a, b []*Stroke) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && (!a[i].sameBrush(b[i]) || !samePoints(a[i].Points, b[i].Points)) {
			return i
		}
	}
	return min(len(a), len(b))
}

func samePoints(a, b [][2]float64) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// An Area is a rectangle of the map, in metres. It is empty if Min is beyond Max.
type Area struct{ Min, Max geom.Point }

// areaAround returns the smallest area that holds all within margin of the points.
func areaAround(margin float64, points ...geom.Point) Area {
	a := Area{geom.Point{X: math.Inf(1), Y: math.Inf(1)}, geom.Point{X: math.Inf(-1), Y: math.Inf(-1)}}
	for _, p := range points {
		a = a.union(Area{p, p})
	}
	return a.Padded(margin, margin)
}

// areaOf returns what a frame's samples span.
func areaOf(f terrain.Frame) Area {
	corner := func(col, row int) geom.Point {
		return geom.Point{X: float64(col) * f.SpacingX, Y: float64(row) * f.SpacingZ}
	}
	return Area{corner(f.X.First, f.Z.First), corner(f.X.First+f.X.Count-1, f.Z.First+f.Z.Count-1)}
}

// Empty reports whether the area holds no point.
func (a Area) Empty() bool { return a.Min.X > a.Max.X || a.Min.Y > a.Max.Y }

// Padded returns the area with x more metres to the west and east, and y to the north and south.
func (a Area) Padded(x, y float64) Area {
	return Area{geom.Point{X: a.Min.X - x, Y: a.Min.Y - y}, geom.Point{X: a.Max.X + x, Y: a.Max.Y + y}}
}

func (a Area) moved(by vector) Area {
	return Area{geom.Point{X: a.Min.X + by.x, Y: a.Min.Y + by.z}, geom.Point{X: a.Max.X + by.x, Y: a.Max.Y + by.z}}
}

func (a Area) union(b Area) Area {
	if b.Empty() {
		return a
	}
	return Area{
		geom.Point{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y)},
		geom.Point{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y)},
	}
}

func (a Area) intersect(b Area) Area {
	return Area{
		geom.Point{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y)},
		geom.Point{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y)},
	}
}

// mayTouch is a quick test, which is never false for a stroke that changes an area.
func (s *Stroke) mayTouch(a Area) bool {
	hull := areaAround(0)
	for _, p := range s.Points {
		hull = hull.union(Area{geom.Point{X: p[0], Y: p[1]}, geom.Point{X: p[0], Y: p[1]}})
	}
	// A spline strays from its points by less than half the length of a span.
	margin := s.Radius + max(hull.Max.X-hull.Min.X+hull.Max.Y-hull.Min.Y, 0)/2
	return !hull.Padded(margin, margin).intersect(a).Empty()
}

// Difference returns an area outside which two lists of strokes do the same, if each had the same land to start from.
func Difference(a, b []*Stroke) Area {
	common := CommonStrokes(a, b)
	a, b = a[common:], b[common:]
	changed := areaAround(0)
	if len(a) > 0 && len(b) > 0 && a[0].sameBrush(b[0]) {
		changed = growth(a[0], b[0])
		a, b = a[1:], b[1:]
	}
	// Whatever the later strokes make of that change lies within them.
	for _, s := range slices.Concat(a, b) {
		changed = changed.union(areaAround(s.Radius, s.line()...))
	}
	return changed
}

// growth returns the area in which two strokes of the same brush differ.
func growth(a, b *Stroke) Area {
	from, to := a.line(), b.line()
	common := 0
	for common < min(len(from), len(to)) && from[common] == to[common] {
		common++
	}
	start := max(common-1, 0)
	return areaAround(a.Radius, from[start:]...).union(areaAround(a.Radius, to[start:]...))
}

// Reach returns how many samples around a frame the strokes need, to give it the heights that the whole map has.
func Reach(f terrain.Frame, strokes []*Stroke) (samples int) {
	own := areaOf(f)
	needed := own
	for _, s := range slices.Backward(strokes) {
		if !s.readsAround() {
			continue
		}
		for _, lap := range lapsOver(f, needed) {
			needed = needed.union(s.reads(f, needed.moved(lap.times(-1))).moved(lap))
		}
	}
	across := max(own.Min.X-needed.Min.X, needed.Max.X-own.Max.X) / f.SpacingX
	down := max(own.Min.Y-needed.Min.Y, needed.Max.Y-own.Max.Y) / f.SpacingZ
	return int(math.Ceil(min(max(across, down), math.MaxInt32)))
}

// lapsOver returns how far each copy of a drawing that may lie over an area is from the drawing itself.
func lapsOver(f terrain.Frame, a Area) (laps []vector) {
	if !f.Wraps() {
		return []vector{{}}
	}
	// An area that is much larger than the map needs all of that in any case.
	const most = 5
	width, depth := f.Footprint().Extent()
	west, north := math.Floor(a.Min.X/width)-1, math.Floor(a.Min.Y/depth)-1
	for x := west; x <= min(a.Max.X/width+1, west+most); x++ {
		for z := north; z <= min(a.Max.Y/depth+1, north+most); z++ {
			laps = append(laps, vector{product(x, width), product(z, depth)})
		}
	}
	return laps
}

// reads returns what a stroke that readsAround needs to draw an area. It may be empty.
func (s *Stroke) reads(f terrain.Frame, a Area) Area {
	if !s.mayTouch(a) {
		return areaAround(0)
	}
	if s.Brush != SmoothBrush {
		return areaAround(max(f.SpacingX, f.SpacingZ), s.anchor(f))
	}
	if touched := areaAround(s.Radius, s.line()...).intersect(a); !touched.Empty() {
		return s.blurred(f, touched)
	}
	return areaAround(0)
}

// ReadAround reports whether what any of the strokes does to a sample depends on other samples.
func ReadAround(strokes []*Stroke) bool { return slices.ContainsFunc(strokes, (*Stroke).readsAround) }

// Spread returns the area that a change within the given one has reached, after the strokes are drawn over it.
func Spread(f terrain.Frame, strokes []*Stroke, changed Area) Area {
	for _, s := range strokes {
		switch {
		case !s.readsAround():
		case s.Brush == SmoothBrush:
			if around := s.blurred(f, changed); s.mayTouch(around) {
				changed = changed.union(areaAround(s.Radius, s.line()...).intersect(around))
			}
		case !areaAround(max(f.SpacingX, f.SpacingZ), s.anchor(f)).intersect(changed).Empty():
			changed = changed.union(areaAround(s.Radius, s.line()...))
		}
	}
	return changed
}

// blurred returns an area with all that a smoothing stroke reads around it.
func (s *Stroke) blurred(f terrain.Frame, a Area) Area {
	across, down := s.blurs(f)
	return a.Padded(float64(across.reach())*f.SpacingX, float64(down.reach())*f.SpacingZ)
}

// readsAround reports whether what the stroke does to a sample depends on other samples.
func (s *Stroke) readsAround() bool {
	return len(s.Points) > 0 && (s.Brush == SmoothBrush || s.Brush == FlattenBrush && s.Level == nil)
}

// anchor returns the place on the map that is nearest to the stroke's first point.
func (s *Stroke) anchor(f terrain.Frame) geom.Point {
	width, depth := f.Footprint().Extent()
	return geom.Point{X: min(max(s.Points[0][0], 0), width), Y: min(max(s.Points[0][1], 0), depth)}
}

// StrokeBounds returns a range that holds all that the strokes can make of heights within r.
func StrokeBounds(strokes []*Stroke, r terrain.Range) terrain.Range {
	for _, s := range strokes {
		switch {
		case s.Brush == RaiseBrush, s.Brush == LowerBrush:
			r = r.Union(terrain.Range{Min: r.Min + s.rise(), Max: r.Max + s.rise()})
		case s.Brush == FlattenBrush && s.Level != nil:
			r = r.Union(terrain.Range{Min: float32(*s.Level), Max: float32(*s.Level)})
		case s.Brush == SmoothBrush:
			r = terrain.Range{Min: r.Min - 4/blurUnits, Max: r.Max + 4/blurUnits}
		}
	}
	return r
}

// rise is the metres by which a stroke that raises or lowers moves the land up.
func (s *Stroke) rise() float32 {
	if s.Brush == LowerBrush {
		return float32(-s.Amount)
	}
	return float32(s.Amount)
}
