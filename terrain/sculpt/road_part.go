package sculpt

import (
	"context"
	"math"

	"terrainview/terrain"
	"terrainview/terrain/geom"
)

// BuildPart is Build on a map that covers a frame, at any resolution. What it makes
// of a sample depends on no other sample, so a part has the heights that the whole has.
func (w *RoadWorks) BuildPart(ctx context.Context, m *terrain.Heightmap, f terrain.Frame) error {
	if len(w.moved) == 0 {
		return nil
	}
	var banks []bank
	var sections [][]section
	for _, slope := range bankSlopes {
		for i := range w.moved {
			banks = append(banks, w.bank(m, i, slope))
			sections = append(sections, w.moved[i].sections())
		}
	}
	east, south := f.Metres()
	err := eachPatchAt(ctx, f, east, south, func(p *patch) {
		for i := range banks {
			banks[i].shapePatch(p, sections[i])
		}
	})
	if err != nil {
		return err
	}
	return pave(ctx, m, east, south, w.all)
}

// A section is a road's segments from first up to end, with a disc and a range of heights that hold them.
type section struct {
	first, end int
	centre     vector
	radius     float64
	beds       terrain.Range
}

func (r *Road) sections() (sections []section) {
	const segments = 32
	for first := 0; first < len(r.Points)-1; first += segments {
		sections = append(sections, r.section(first, min(first+segments, len(r.Points)-1)))
	}
	return sections
}

func (r *Road) section(first, end int) section {
	s := section{first: first, end: end, beds: terrain.Range{Min: r.Points[first][1], Max: r.Points[first][1]}}
	area := areaAround(0)
	for k := first; k <= end; k++ {
		area = area.union(Area{r.place(k), r.place(k)})
		s.beds = s.beds.Union(terrain.Range{Min: r.Points[k][1], Max: r.Points[k][1]})
	}
	s.centre, s.radius = discAround(vectorOf(area.Min), vectorOf(area.Max))
	return s
}

func vectorOf(p geom.Point) vector { return vector{p.X, p.Y} }

// shapePatch gives each sample the bank of every place on the road that is nearer to it than those on either side.
func (b *bank) shapePatch(p *patch, sections []section) {
	ground := p.rangeOf(b.m)
	for _, s := range sections {
		if !b.mayReach(s, p, ground) {
			continue
		}
		for k := s.first; k < s.end; k++ {
			if !b.road.faces(k, p.centre, p.radius) || !b.mayReach(b.road.section(k, k+1), p, ground) {
				continue
			}
			for row, south := range p.south {
				heights := b.m.Row(p.row + row)[p.col:]
				for col, east := range p.east {
					if b.road.faces(k, vector{east, south}, 0) {
						place := geom.Point{X: east, Y: south}
						metres, bed := b.road.foot(place, k)
						b.move(&heights[col], place, metres, bed)
					}
				}
			}
		}
	}
}

// rangeOf returns the range of m's heights in the patch.
func (p *patch) rangeOf(m *terrain.Heightmap) terrain.Range {
	heights := terrain.RangeOf(m.Row(p.row)[p.col:][:1])
	for row := range p.south {
		heights = heights.Union(terrain.RangeOf(m.Row(p.row + row)[p.col:][:len(p.east)]))
	}
	return heights
}

// mayReach is a quick test, which is never false if a section's bank moves any ground in a patch.
func (b *bank) mayReach(s section, p *patch, ground terrain.Range) bool {
	metres := s.centre.minus(p.centre).length() - s.radius - p.radius
	least := product(math.Abs(b.slope)*float64(b.road.Width), b.run(metres)-deepestLump)
	if b.slope < 0 {
		return float64(s.beds.Max)-least > float64(ground.Min)
	}
	return float64(s.beds.Min)+least < float64(ground.Max)
}

// faces reports whether a place, or some place within slack metres of it, is beside a segment or round its far end.
// The first segment also has what is round its start.
func (r *Road) faces(segment int, p vector, slack float64) bool {
	if segment > 0 && r.metresPast(p, segment, segment) < -slack {
		return false
	}
	isLast := segment == len(r.Points)-2
	return isLast || r.metresPast(p, segment+1, segment) <= slack || r.metresPast(p, segment+1, segment+1) <= slack
}

// metresPast returns how many metres a place is beyond one of the road's points, in the direction of a segment.
func (r *Road) metresPast(p vector, point, segment int) float64 {
	way := vectorOf(r.place(segment + 1)).minus(vectorOf(r.place(segment)))
	return p.minus(vectorOf(r.place(point))).dot(way) / max(way.length(), 1e-9)
}
