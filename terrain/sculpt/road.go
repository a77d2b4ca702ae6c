package sculpt

import (
	"context"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/geom"
)

// RoadParams are the settings of a road.
type RoadParams struct {
	Points    [][2]float64 `key:"points" range:"-1e9..1e9" count:"0..2000" unit:"m" help:"The points that the road runs through."`
	Width     float64      `key:"width" default:"8" range:"0.1..1000" slider:"1..60,log" unit:"m" help:"The width of the level way, without its banks."`
	Grade     float64      `key:"grade" default:"8" range:"0..100" slider:"1..30" unit:"%" help:"The most that the road climbs or falls, in metres for each 100."`
	Roughness float64      `key:"roughness" default:"0.5" range:"0..1" help:"How uneven the cuttings and embankments are. At 0 they are plain slopes."`
}

// A Road is a way across the land.
type Road struct {
	// Points are x, y and z in metres, along the middle of its surface. There are at least two.
	Points [][3]float32
	// Width is in metres, and Grade the most that it may climb for each metre.
	Width, Grade float32
}

// A RoadSite is what a road is built among.
type RoadSite struct {
	Seed int64
	// Water returns the height of the water that a road must keep above at a sample, or one far below the ground.
	Water func(x, z int) float32
	// Earlier are the roads that are there already, which it meets at their own height if it can. It may be nil.
	Earlier *Roads
	// SuitsFinerMaps asks for bends and levels that are as fine as the road's width can show, however coarse the map.
	SuitsFinerMaps bool
}

// Freeboard returns the metres that a road of some width keeps above water.
func Freeboard(width float64) float64 { return float64(width / 8) }

// cell returns a map with no samples, and the spacing that a road of some width is planned for.
func (s RoadSite) cell(m *terrain.Heightmap, width float64) *terrain.Heightmap {
	if s.SuitsFinerMaps {
		return &terrain.Heightmap{SpacingX: min(m.SpacingX, width/2), SpacingZ: min(m.SpacingZ, width/2)}
	}
	return &terrain.Heightmap{SpacingX: m.SpacingX, SpacingZ: m.SpacingZ}
}

// floor returns the least height that a road of some width may have at a place.
func (s RoadSite) floor(m *terrain.Heightmap, place geom.Point, width float64) float64 {
	if s.Water == nil {
		return -math.MaxFloat32
	}
	return float64(s.Water(nearestSample(m, place))) + Freeboard(width)
}

// BuildRoad cuts and fills a whole map. It returns the earlier roads, and
// then one more for each part of the line that lies on the map.
func BuildRoad(ctx context.Context, m *terrain.Heightmap, p RoadParams, site RoadSite) (*Roads, error) {
	works, err := PlanRoad(ctx, m, p, site)
	if err != nil {
		return nil, err
	}
	return works.Build(ctx, m, site.Earlier)
}

// RoadWorks are the lines and levels of a new road, and of the earlier ones. They are never changed once made.
type RoadWorks struct {
	// moved are those of all that are new or have new levels. There are none if the line misses the map.
	all, moved []Road
	roughness  float64
	seed       int64
}

// PlanRoad is the part of BuildRoad that needs the whole map, and moves no earth.
func PlanRoad(ctx context.Context, m *terrain.Heightmap, p RoadParams, site RoadSite) (*RoadWorks, error) {
	list, err := p.survey(ctx, m, site)
	if err != nil {
		return nil, err
	}
	works := &RoadWorks{all: list, roughness: p.Roughness, seed: site.Seed}
	for i, road := range list {
		if earlier := site.Earlier.All(); i >= len(earlier) || !slices.Equal(road.Points, earlier[i].Points) {
			works.moved = append(works.moved, road)
		}
	}
	return works, nil
}

// Build is the rest of BuildRoad, on the map and among the earlier roads that the works were planned for.
func (w *RoadWorks) Build(ctx context.Context, m *terrain.Heightmap, earlier *Roads) (*Roads, error) {
	if len(w.moved) == 0 {
		return earlier, nil
	}
	before := m.Clone()
	if err := w.shapeBanks(ctx, m); err != nil {
		return nil, err
	}
	roads := NewRoads(m, w.all)
	if err := roads.Pave(ctx, m); err != nil {
		return nil, err
	}
	roads.fills = earlier.fillsWith(before, m)
	return roads, nil
}

// survey returns the list of roads that BuildRoad makes, and moves no earth.
func (p RoadParams) survey(ctx context.Context, m *terrain.Heightmap, site RoadSite) ([]Road, error) {
	width, depth := m.Extent()
	// The road follows the ground at each sample, but needs no finer steps than its width can show.
	cell := site.cell(m, p.Width)
	step := max(min(cell.SpacingX, cell.SpacingZ), p.Width/4)
	curve := spacedOut(geom.PolylineOf(p.Points), step/16).Spline()
	way := newCourse(clipped(curve, Area{Max: geom.Point{X: width, Y: depth}}), step)
	if len(way.places) == 0 {
		return site.Earlier.All(), nil
	}
	way.ends = [2]geom.Point{curve[0], curve[len(curve)-1]}
	// A little of the grade is kept in hand, for the rounding of the points to float32.
	grade := p.Grade / 100 * 0.998
	heights := way.profile(m, p.Width, grade, site)

	roads := slices.Clone(site.Earlier.All())
	for i, place := range way.places {
		if way.starts(i) {
			roads = append(roads, Road{Width: float32(p.Width), Grade: float32(grade)})
		}
		road := &roads[len(roads)-1]
		road.Points = append(road.Points, [3]float32{float32(place.X), float32(heights[i]), float32(place.Y)})
	}
	return reconcile(ctx, m, roads, len(site.Earlier.All()), site)
}

// clipped returns the parts of a line that lie in an area.
func clipped(line geom.Polyline, area Area) (parts []geom.Polyline) {
	joined := false
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		enters, leaves := 0.0, 1.0
		clip := func(from, to, low, high float64) {
			switch {
			case from != to:
				s, t := (low-from)/(to-from), (high-from)/(to-from)
				enters, leaves = max(enters, min(s, t)), min(leaves, max(s, t))
			case from < low || from > high:
				leaves = 0
			}
		}
		clip(a.X, b.X, area.Min.X, area.Max.X)
		clip(a.Y, b.Y, area.Min.Y, area.Max.Y)
		if enters < leaves {
			if !joined {
				parts = append(parts, geom.Polyline{partWay(a, b, enters)})
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], partWay(a, b, leaves))
		}
		joined = enters < leaves && leaves == 1
	}
	return parts
}

// maxStations is about the most places at which one road's height is worked out.
const maxStations = 20000

// A course is a road's line in short steps. Its parts follow one another.
type course struct {
	places geom.Polyline
	// gaps holds the metres from the place before, which are infinite at the start of a part.
	gaps []float64
	// step is the most metres that a finite gap has.
	step float64
	// ends are those of the line as it was drawn, which may be off the map.
	ends [2]geom.Point
}

func (c *course) starts(i int) bool { return math.IsInf(c.gaps[i], 1) }

func newCourse(parts []geom.Polyline, step float64) *course {
	var length float64
	for _, part := range parts {
		for i := 1; i < len(part); i++ {
			length += metresBetween(part[i-1], part[i])
		}
	}
	c := &course{step: max(step, length/maxStations)}
	for _, part := range parts {
		part = spacedOut(part, c.step/4)
		for i := 1; i < len(part); i++ {
			if i == 1 {
				c.places = append(c.places, part[0])
				c.gaps = append(c.gaps, math.Inf(1))
			}
			steps := math.Ceil(metresBetween(part[i-1], part[i]) / c.step)
			for k := range int(steps) {
				place := partWay(part[i-1], part[i], float64(k+1)/steps)
				c.gaps = append(c.gaps, metresBetween(c.places[len(c.places)-1], place))
				c.places = append(c.places, place)
			}
		}
	}
	return c
}

// levelReach is how far from its middle a road's bed is level: to every corner of the cells that it covers.
func levelReach(m *terrain.Heightmap, width float64) float64 {
	return float64(width/2) + metresBetween(geom.Point{}, geom.Point{X: m.SpacingX, Y: m.SpacingZ})
}
