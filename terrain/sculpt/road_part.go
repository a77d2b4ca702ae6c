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
	return pave(ctx, m, east, south, w.all, (*Road).smoothBed)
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

// shapePatch gives each sample the bank of every segment of the road that it lies beside.
func (b *bank) shapePatch(p *patch, sections []section) {
	ground := p.rangeOf(b.m)
	for _, s := range sections {
		if !b.mayReach(s, p, ground) {
			continue
		}
		for k := s.first; k < s.end; k++ {
			w := b.road.wedge(k)
			if !w.holds(p.centre, p.radius) || !b.mayReach(b.road.section(k, k+1), p, ground) {
				continue
			}
			for row, south := range p.south {
				heights := b.m.Row(p.row + row)[p.col:]
				for col, east := range p.east {
					if place := (vector{east, south}); w.holds(place, 0) {
						along := w.along(place)
						metres := place.minus(w.from.plus(w.to.minus(w.from).times(along))).length()
						b.move(&heights[col], geom.Point{X: east, Y: south}, metres, float64(b.road.heightAt(k, along)))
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

// A wedge is the land beside one segment of a road, between the lines that cross the road at its two ends.
// Neighbours share those lines, so heights run on from one to the next with no step at a bend.
type wedge struct {
	from, to vector
	// entry and exit are the road's headings there.
	entry, exit vector
	// The first and the last also hold what is round the road's ends.
	isFirst, isLast bool
}

func (r *Road) wedge(segment int) wedge {
	w := wedge{
		from: vectorOf(r.place(segment)), to: vectorOf(r.place(segment + 1)),
		isFirst: segment == 0, isLast: segment == len(r.Points)-2,
	}
	w.entry.x, w.entry.z = r.heading(segment)
	w.exit.x, w.exit.z = r.heading(segment + 1)
	return w
}

// depths returns how many metres a place is within each of the wedge's two sides.
func (w *wedge) depths(p vector) (behind, ahead float64) {
	return p.minus(w.from).dot(w.entry), w.to.minus(p).dot(w.exit)
}

// holds reports whether a place is in the wedge, or no more than slack metres past its sides.
func (w *wedge) holds(p vector, slack float64) bool {
	behind, ahead := w.depths(p)
	return (w.isFirst || behind >= -slack) && (w.isLast || ahead >= -slack)
}

// along returns the share of the way from the wedge's first side to its second at which a place lies.
func (w *wedge) along(p vector) float64 {
	behind, ahead := w.depths(p)
	if behind <= 0 {
		return 0
	}
	return behind / (behind + max(ahead, 0))
}

// smoothBed is nearestBed without the small steps on the inside of bends, which a fine map would show.
func (r *Road) smoothBed(p vector, foot geom.Foot) float32 {
	for _, k := range [...]int{foot.Segment, max(foot.Segment-1, 0), min(foot.Segment+1, len(r.Points)-2)} {
		if w := r.wedge(k); w.holds(p, 0) {
			return r.heightAt(k, w.along(p))
		}
	}
	return r.nearestBed(p, foot)
}
