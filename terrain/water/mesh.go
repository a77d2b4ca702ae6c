package water

import (
	"math"

	"terrainview/terrain"
	"terrainview/terrain/mesh"
)

// LakeMesh returns the lakes on m as level rectangles that reach a little into
// their shores. It returns nil if w is nil, has no lakes or fails [Water.Check].
func (w *Water) LakeMesh(m *terrain.Heightmap) *mesh.Mesh { return w.LakeMeshAt(m, 0, 0) }

// LakeMeshAt is LakeMesh for a part of a map, whose first sample is in the given
// column and row of the whole. Positions are in metres from the whole map's corner.
func (w *Water) LakeMeshAt(m *terrain.Heightmap, firstCol, firstRow int) *mesh.Mesh {
	if w == nil || len(w.Lakes) == 0 || w.Check(m) != nil {
		return nil
	}
	isLakeLevel := w.lakeLevels()
	// readRow fills row with the surface of the lake over each sample, or Dry.
	readRow := func(row []float32, z int) {
		for x, surface := range w.Surface[z*m.Cols:][:m.Cols] {
			row[x] = Dry
			if surface > m.At(x, z) && isLakeLevel[surface] {
				row[x] = surface
			}
		}
	}
	north, south := make([]float32, m.Cols), make([]float32, m.Cols)
	cellLevel := func(x int) float32 { return max(north[x], north[x+1], south[x], south[x+1]) }

	model := new(mesh.Mesh)
	readRow(south, 0)
	for z := range m.Rows - 1 {
		north, south = south, north
		readRow(south, z+1)
		// Each run of cells at one level is one rectangle.
		for x := 0; x < m.Cols-1; {
			start := x
			level := cellLevel(x)
			x++
			for x < m.Cols-1 && cellLevel(x) == level {
				x++
			}
			if level != Dry {
				corner := func(x, z int) [3]float32 {
					east, south := float64(firstCol+x)*m.SpacingX, float64(firstRow+z)*m.SpacingZ
					return [3]float32{float32(east), level, float32(south)}
				}
				model.AddFace(corner(start, z), corner(start, z+1), corner(x, z+1), corner(x, z))
			}
		}
	}
	return model
}

// RiverMesh returns the rivers on m as ribbons whose vertices alternate between
// the banks. It returns nil if w is nil, has no rivers or fails [Water.Check].
func (w *Water) RiverMesh(m *terrain.Heightmap) *mesh.Mesh { return w.RiverMeshAt(m, 0, 0) }

// RiverMeshAt is to RiverMesh as LakeMeshAt is to LakeMesh. The ribbons are cut off at the part's edges.
func (w *Water) RiverMeshAt(m *terrain.Heightmap, firstCol, firstRow int) *mesh.Mesh {
	if w == nil || len(w.Rivers) == 0 || w.Check(m) != nil {
		return nil
	}
	ribbons := ribbons{Mesh: new(mesh.Mesh), m: m, surface: w.Surface}
	ribbons.corner = vector{mul(float64(firstCol), m.SpacingX), mul(float64(firstRow), m.SpacingZ)}
	for i := range w.Rivers {
		ribbons.add(&w.Rivers[i])
	}
	return ribbons.Mesh
}

// ribbons is a mesh of rivers on m, whose first sample lies at corner.
type ribbons struct {
	*mesh.Mesh
	m       *terrain.Heightmap
	surface []float32
	corner  vector
}

// Both are shares of a river's width.
const (
	ribbonReach = 0.65 // over a half, so that the ribbon reaches into the banks
	ribbonLift  = 0.02 // keeps the ribbon clear of the ground
)

// add adds two vertices for each point of a river that is on or beside the map, and the triangles between them.
func (b ribbons) add(r *River) {
	width, depth := b.m.Extent()
	place := func(k int) vector { return b.corner.to(r.station(min(max(k, 0), len(r.Points)-1)).at) }
	isJoined := false
	for k := 1; k < len(r.Points); k++ {
		from, to := place(k-1), place(k)
		// On a map that wraps, a river may leave by one edge and come back by the other.
		jumps := b.m.Wraps && (math.Abs(to.X-from.X) > width/2 || math.Abs(to.Y-from.Y) > depth/2)
		isOnMap := line{{at: from}, {at: to}}.box().nears(box{high: vector{width, depth}}, float64(r.Widths[k]))
		if jumps || !isOnMap || k < len(r.stations) && b.isBuried(from.moved(from.to(to), 0.5), r.Level(k-1)) {
			isJoined = false
			continue
		}
		if !isJoined {
			b.addPair(r, k-1, place(k-3).to(place(k+1)))
		}
		b.addPair(r, k, place(k-2).to(place(k+2)))
		isJoined = true
		n := uint32(len(b.Positions))
		b.Triangles = append(b.Triangles, [3]uint32{n - 4, n - 3, n - 2}, [3]uint32{n - 2, n - 3, n - 1})
	}
}

// isBuried reports whether dry ground, such as a road's, covers a channel at a place on m.
func (b ribbons) isBuried(at vector, level float32) bool {
	i := nearest(b.m, at.X, at.Y)
	return b.surface[i] == Dry && b.m.Heights[i] > level
}

// addPair adds the vertices at both banks of point k.
func (b ribbons) addPair(r *River, k int, heading vector) {
	width, depth := b.m.Extent()
	s := r.station(k)
	middle, lift := b.corner.to(s.at), mul(ribbonLift, s.width)
	across := vector{-heading.Y, heading.X}.unit()
	// A coarse map has no bed for a narrow river, which then lies on the land.
	hasBed := k < len(r.stations) && b.m.Surface(middle.X, middle.Y) < s.level-s.depth/4
	for _, side := range [2]float64{-ribbonReach, ribbonReach} {
		at := middle.moved(across, side*s.width)
		at = vector{min(max(at.X, 0), width), min(max(at.Y, 0), depth)}
		y := s.level
		if !hasBed {
			y = max(float64(r.Points[k][1]), b.m.Surface(at.X, at.Y)) + lift
		}
		at = at.moved(b.corner, 1)
		b.Positions = append(b.Positions, [3]float32{float32(at.X), float32(y), float32(at.Y)})
		b.Normals = append(b.Normals, [3]float32{0, 1, 0})
	}
}
