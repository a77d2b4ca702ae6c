package sculpt

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/geom"
	"terrainview/terrain/mesh"
)

// Roads are all those on a map. They are never changed once made, and nil stands for none.
type Roads struct {
	List []Road

	// squares lists, row by row, the segments that come within margin metres of each square of the map.
	squares      [][]roadSegment
	side, margin float64
	// cell is the metres between the map's samples.
	cell float64
	// fills are the samples that the roads have raised, in the order in which they did.
	fills []fill
}

type roadSegment struct{ road, index int32 }

// squaresAcross is how many squares there are along the map's longer side.
const squaresAcross = 128

// Verge is the metres beside a road on which nothing stands.
const Verge = 2.5

// NewRoads returns the roads of a whole map, or nil if the list is empty.
func NewRoads(m *terrain.Heightmap, list []Road) *Roads {
	if len(list) == 0 {
		return nil
	}
	r := &Roads{
		List: list, squares: make([][]roadSegment, squaresAcross*squaresAcross),
		side: max(m.Extent()) / squaresAcross, cell: max(m.SpacingX, m.SpacingZ),
	}
	r.margin = max(Verge, r.cell)
	for i, road := range list {
		line := road.line()
		for k := range len(line) - 1 {
			area := areaAround(float64(road.Width/2)+r.margin, line[k:k+2]...)
			for row := r.square(area.Min.Y); row <= r.square(area.Max.Y); row++ {
				for col := r.square(area.Min.X); col <= r.square(area.Max.X); col++ {
					square := &r.squares[row*squaresAcross+col]
					*square = append(*square, roadSegment{int32(i), int32(k)})
				}
			}
		}
	}
	return r
}

func (r *Roads) square(metres float64) int { return int(min(max(metres/r.side, 0), squaresAcross-1)) }

// All returns the list, which is empty for nil.
func (r *Roads) All() []Road {
	if r == nil {
		return nil
	}
	return r.List
}

// With returns these roads and some more, whose building has changed a map from before to after.
func (r *Roads) With(before, after *terrain.Heightmap, more ...Road) *Roads {
	all := NewRoads(after, slices.Concat(r.All(), more))
	if all != nil {
		all.fills = r.fillsWith(before, after)
	}
	return all
}

// nearest returns how far a place is outside the nearest road's edge, and that road's height.
// Beyond the margin it may be infinitely far.
func (r *Roads) nearest(p geom.Point) (outside, height float64) {
	outside = math.Inf(1)
	if r == nil {
		return outside, 0
	}
	for _, s := range r.squares[r.square(p.Y)*squaresAcross+r.square(p.X)] {
		road := &r.List[s.road]
		metres, bed := road.foot(p, int(s.index))
		if metres -= float64(road.Width / 2); metres < outside {
			outside, height = metres, bed
		}
	}
	return outside, height
}

// Blocks reports whether a place, in metres, is on a road or its verge.
func (r *Roads) Blocks(x, z float64) bool {
	outside, _ := r.nearest(geom.Point{X: x, Y: z})
	return outside <= Verge
}

// Cover returns the share of a cell around a place, in metres, that is road.
func (r *Roads) Cover(x, z float64) float32 {
	if r == nil {
		return 0
	}
	outside, _ := r.nearest(geom.Point{X: x, Y: z})
	return float32(min(max(0.5-outside/r.cell, 0), 1))
}

func (r *Road) place(i int) geom.Point {
	return geom.Point{X: float64(r.Points[i][0]), Y: float64(r.Points[i][2])}
}

// heading returns the way that the road runs at a point, with a length of 1, or of 0 where it turns right back.
func (r *Road) heading(i int) (east, south float64) {
	before, after := r.place(max(i-1, 0)), r.place(min(i+1, len(r.Points)-1))
	length := max(metresBetween(before, after), 1e-9)
	return (after.X - before.X) / length, (after.Y - before.Y) / length
}

func (r *Road) line() geom.Polyline {
	line := make(geom.Polyline, len(r.Points))
	for i := range line {
		line[i] = r.place(i)
	}
	return line
}

// foot returns how far a place is from the middle of one segment, and the road's height at the nearest point.
func (r *Road) foot(p geom.Point, segment int) (metres, height float64) {
	metres, along := footOn(p, r.place(segment), r.place(segment+1))
	return metres, float64(r.heightAt(segment, along))
}

func (r *Road) heightAt(segment int, along float64) float32 {
	return terrain.Lerp(r.Points[segment][1], r.Points[segment+1][1], float32(along))
}

// Pave gives each road's bed its height, on a whole map. Where two beds overlap, the nearer road has its way.
func (r *Roads) Pave(ctx context.Context, m *terrain.Heightmap) error {
	if r == nil {
		return nil
	}
	east, south := metresOfSamples(m)
	if err := pave(ctx, m, east, south, r.List, (*Road).nearestBed); err != nil {
		return err
	}
	if m.Wraps {
		for z := range m.Rows {
			m.Row(z)[m.Cols-1] = m.At(0, z)
		}
		copy(m.Row(m.Rows-1), m.Row(0))
	}
	return nil
}

// PavePart is Pave on a map that covers a frame.
func (r *Roads) PavePart(ctx context.Context, m *terrain.Heightmap, f terrain.Frame) error {
	east, south := f.Metres()
	return pave(ctx, m, east, south, r.All(), (*Road).smoothBed)
}

// nearestBed returns the road's height at the foot of a place.
func (r *Road) nearestBed(_ vector, foot geom.Foot) float32 {
	return r.heightAt(foot.Segment, foot.Along)
}

// pave paves a map whose columns and rows lie at some metres.
func pave(
	ctx context.Context, m *terrain.Heightmap, east, south []float64,
	list []Road, bed func(*Road, vector, geom.Foot) float32,
) error {
	// taken holds, for each row, how far from a road's middle the samples are that have been paved.
	taken := make([]map[int]float64, m.Rows)
	for i := range list {
		road := &list[i]
		err := road.line().Scan(ctx, east, south, levelReach(m, float64(road.Width)), func(x, z int, foot geom.Foot) {
			if metres, paved := taken[z][x]; paved && metres <= foot.Distance {
				return
			}
			m.Heights[z*m.Cols+x] = bed(road, vector{east[x], south[z]}, foot)
			if i == len(list)-1 {
				return
			}
			if taken[z] == nil {
				taken[z] = map[int]float64{}
			}
			taken[z][x] = foot.Distance
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Settled returns the roads laid on a map that later steps have reshaped. Where their beds are intact they stay.
func (r *Roads) Settled(m *terrain.Heightmap) *Roads {
	if r == nil {
		return nil
	}
	settled := *r
	settled.List = slices.Clone(r.List)
	for i, road := range r.List {
		// At bends and junctions, the mesh between the samples of a bed is a little off the road's own height.
		slack := (0.05 + float64(2*float64(road.Grade))) * r.cell
		settled.List[i].Points = slices.Clone(road.Points)
		for k, p := range road.Points {
			if ground := m.Surface(float64(p[0]), float64(p[2])); math.Abs(ground-float64(p[1])) > slack {
				settled.List[i].Points[k][1] = float32(ground)
			}
		}
	}
	return &settled
}

// Where returns the parts of the road whose points, in metres, keep accepts.
func (r *Road) Where(keep func(x, z float64) bool) (parts []Road) {
	start := 0
	for i := range len(r.Points) + 1 {
		if i < len(r.Points) && keep(r.place(i).X, r.place(i).Y) {
			continue
		}
		if i-start >= 2 {
			parts = append(parts, Road{r.Points[start:i], r.Width, r.Grade})
		}
		start = i + 1
	}
	return parts
}

// Field returns a picture of the roads on m, from corner to corner, or nil for none. It is half opaque
// on their edges and fades over four pixels, so that they stay crisp however far it is enlarged.
func (r *Roads) Field(ctx context.Context, m *terrain.Heightmap, maxSide int) (*image.Alpha, error) {
	if r == nil {
		return nil, nil
	}
	narrowest := slices.MinFunc(r.List, func(a, b Road) int { return cmp.Compare(a.Width, b.Width) })
	width, depth := m.Extent()
	pixel := max(float64(narrowest.Width)/4, max(width, depth)/float64(maxSide-1))
	grid := &terrain.Heightmap{Cols: int(width/pixel) + 1, Rows: int(depth/pixel) + 1}
	grid.Cols, grid.Rows = max(grid.Cols, 2), max(grid.Rows, 2)
	grid.SpacingX, grid.SpacingZ = width/float64(grid.Cols-1), depth/float64(grid.Rows-1)
	east, south := metresOfSamples(grid)
	field := image.NewAlpha(image.Rect(0, 0, grid.Cols, grid.Rows))
	for _, road := range r.List {
		// A road that is narrower than two pixels would break up.
		edge := max(float64(road.Width)/2, pixel)
		err := road.line().Scan(ctx, east, south, edge+2*pixel, func(x, z int, foot geom.Foot) {
			alpha := &field.Pix[field.PixOffset(x, z)]
			*alpha = max(*alpha, uint8(255*min(0.5+(edge-foot.Distance)/(4*pixel), 1)+0.5))
		})
		if err != nil {
			return nil, err
		}
	}
	return field, nil
}

// Mesh returns the roads as ribbons just above m, whose vertices alternate between the two edges, or nil for none.
func (r *Roads) Mesh(m *terrain.Heightmap) *mesh.Mesh {
	if r == nil {
		return nil
	}
	model := new(mesh.Mesh)
	for i := range r.List {
		r.List[i].addRibbon(model, m)
	}
	return model
}

func (r *Road) addRibbon(model *mesh.Mesh, m *terrain.Heightmap) {
	const lift = 0.01 // of its width
	width, depth := m.Extent()
	for i := range r.Points {
		middle, reach := r.place(i), float64(r.Width)/2
		east, south := r.heading(i)
		for _, side := range [2]float64{-reach, reach} {
			x := min(max(middle.X-float64(south*side), 0), width)
			z := min(max(middle.Y+float64(east*side), 0), depth)
			y := max(m.Surface(x, z), m.Surface(middle.X, middle.Y)) + float64(lift*float64(r.Width))
			model.Positions = append(model.Positions, [3]float32{float32(x), float32(y), float32(z)})
			model.Normals = append(model.Normals, m.Normal(nearestSample(m, middle)))
		}
		if n := uint32(len(model.Positions)); i > 0 {
			model.Triangles = append(model.Triangles, [3]uint32{n - 4, n - 3, n - 2}, [3]uint32{n - 2, n - 3, n - 1})
		}
	}
}
