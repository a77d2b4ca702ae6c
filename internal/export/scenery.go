package export

import (
	"iter"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/format/model"
	"terrainview/terrain/material"
	"terrainview/terrain/mesh"
	"terrainview/terrain/scatter"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/water"
	"terrainview/terrain/world"
)

// The scenery of a tile is the fresh water, the roads and the objects on it. It is made from the
// tile and a set margin, so it is the same whatever more of the map has been built.

// sceneryObjects returns all of the piece's scene but the land. Unless it is to keep the trees apart,
// each kind is one mesh.
func (p *piece) sceneryObjects(keepsApart bool) []model.Object {
	sheet := func(name string, shape *mesh.Mesh, depth float32) model.Object {
		return model.Object{Name: name, Mesh: shape, Color: waterColor(depth), Transparency: 0.25, Gloss: 0.85}
	}
	around := p.patch(p.region.Padded(p.lineMargin).Within(p.world.Recipe.Whole()))
	own := p.patch(p.region)
	road := p.world.Recipe.GroundMaterials()[material.Road]
	objects := []model.Object{
		sheet("sea", p.sea(), 0.25),
		sheet("lakes", p.own(own.lakes(), own), 0.15),
		sheet("rivers", p.own(around.rivers(), around), 0.1),
		{Name: "roads", Mesh: p.own(around.roads(), around), Color: road.Color},
	}
	copies := map[scatter.Kind][]model.Placement{}
	for _, o := range slices.Concat(p.land.trees()[p.tile], p.land.spawns()[p.tile]) {
		placement := model.Placement{Position: [3]float32{o.X, o.Y, o.Z}, Yaw: o.Rotation, Scale: o.Height}
		copies[o.Kind] = append(copies[o.Kind], placement)
	}
	return append(objects, kindObjects(copies, keepsApart)...)
}

// kindObjects returns an object for each kind that has copies. Spawn points are always nodes of their own.
func kindObjects(copies map[scatter.Kind][]model.Placement, keepsApart bool) (objects []model.Object) {
	detail := mergedDetail(copies)
	for _, kind := range scatter.Kinds() {
		switch {
		case len(copies[kind]) == 0:
		case keepsApart || kind == scatter.Spawn:
			objects = append(objects, model.Object{Name: kind.String(), Mesh: kind.Model(), Copies: copies[kind]})
		default:
			merged := model.Object{Name: kind.String(), Mesh: detail(kind), Copies: copies[kind], Merged: true}
			objects = append(objects, merged)
		}
	}
	return objects
}

// mergedDetail returns the finest models that keep so many trees to a size that engines take in their stride.
func mergedDetail(copies map[scatter.Kind][]model.Placement) func(scatter.Kind) *mesh.Mesh {
	const mostBytes = 64 << 20
	clustered := func(side float64) func(scatter.Kind) *mesh.Mesh {
		return func(kind scatter.Kind) *mesh.Mesh { return kind.Model().Clustered(side) }
	}
	for _, detail := range []func(scatter.Kind) *mesh.Mesh{scatter.Kind.Model, clustered(0.17), clustered(0.34)} {
		bytes := 0
		for kind, placements := range copies {
			bytes += len(placements) * model.GLBBytes(detail(kind).Size())
		}
		if bytes <= mostBytes {
			return detail
		}
	}
	return scatter.Kind.Sketch
}

// own moves a patch's mesh, which may be nil, to its place, and returns the triangles whose centres the piece has.
func (p *piece) own(all *mesh.Mesh, on patch) *mesh.Mesh {
	own := new(mesh.Mesh)
	if all == nil {
		return own
	}
	for i := range all.Positions {
		all.Positions[i][0] += on.west
		all.Positions[i][2] += on.north
	}
	copies := map[uint32]uint32{}
	for _, triangle := range all.Triangles {
		a, b, c := all.Positions[triangle[0]], all.Positions[triangle[1]], all.Positions[triangle[2]]
		x, z := float64((a[0]+b[0]+c[0])/3), float64((a[2]+b[2]+c[2])/3)
		if p.tiling.at(x/p.world.Map.SpacingX, z/p.world.Map.SpacingZ) != p.tile {
			continue
		}
		for corner, index := range triangle {
			if _, copied := copies[index]; !copied {
				copies[index] = uint32(len(own.Positions))
				own.Positions = append(own.Positions, all.Positions[index])
				own.Normals = append(own.Normals, all.Normals[index])
			}
			triangle[corner] = copies[index]
		}
		own.Triangles = append(own.Triangles, triangle)
	}
	return own
}

// A patch is a part of a world, seen as a map of its own.
type patch struct {
	world *world.World
	// samples are those of the world's map that it covers.
	samples world.Region
	// west and north are the metres to its corner from the whole map's.
	west, north float32
	isWhole     bool
}

func (p *piece) patch(region world.Region) patch {
	x, z := region.X-p.region.X, region.Z-p.region.Z
	west, north := p.corner(x, z)
	region.X, region.Z = p.inWorld(x, z)
	return patch{p.world, region, float32(west), float32(north), p.tiling.n == 1}
}

func (p patch) ground() *terrain.Heightmap {
	if p.isWhole {
		return p.world.Map
	}
	return p.samples.Of(p.world.Map)
}

// water returns a copy of the world's, which must have some, with only the patch's surface.
func (p patch) water() *water.Water {
	fresh := new(*p.world.Water)
	if !p.isWhole {
		surface := terrain.Raster{Cols: p.world.Map.Cols, Rows: p.world.Map.Rows, Heights: fresh.Surface}
		fresh.Surface = p.samples.Of(&surface).Heights
	}
	return fresh
}

func (p patch) lakes() *mesh.Mesh {
	if p.world.Water == nil {
		return nil
	}
	return p.water().LakeMesh(p.ground())
}

func (p patch) rivers() *mesh.Mesh {
	if p.world.Water == nil {
		return nil
	}
	ground := p.ground()
	if !p.isWhole {
		ground.Wraps = p.world.Recipe.Wrap // so that no ribbon joins one edge to the other
	}
	ribbons := p.water().RiverMeshAt(ground, p.world.Region.X+p.samples.X, p.world.Region.Z+p.samples.Z)
	if ribbons != nil {
		for i := range ribbons.Positions {
			ribbons.Positions[i][0] -= p.west
			ribbons.Positions[i][2] -= p.north
		}
	}
	return ribbons
}

func (p patch) roads() *mesh.Mesh {
	if p.world.Roads == nil {
		return nil
	}
	var roads sculpt.Roads
	for _, road := range p.world.Roads.List {
		for points := range p.stretches(road.Points) {
			stretch := road
			stretch.Points = points
			roads.List = append(roads.List, stretch)
		}
	}
	return roads.Mesh(p.ground())
}

// stretches yields each run of a line's points that is on the patch, in metres from the patch's corner.
func (p patch) stretches(line [][3]float32) iter.Seq[[][3]float32] {
	return func(yield func([][3]float32) bool) {
		if p.isWhole {
			yield(line)
			return
		}
		m := p.world.Map
		isOn := func(metres float32, spacing float64, samples int) bool {
			return float64(metres) > -spacing && float64(metres) < float64(samples)*spacing
		}
		var points [][3]float32
		for i, point := range line {
			point[0] -= p.west
			point[2] -= p.north
			isIn := isOn(point[0], m.SpacingX, p.samples.Cols) && isOn(point[2], m.SpacingZ, p.samples.Rows)
			if isIn {
				points = append(points, point)
			}
			if isIn && i+1 < len(line) && !jumps(p.world, line[i], line[i+1]) {
				continue
			}
			if len(points) > 1 && !yield(points) {
				return
			}
			points = nil
		}
	}
}

// jumps reports whether a line leaves a map that wraps by one edge, and comes back by the other.
func jumps(w *world.World, from, to [3]float32) bool {
	if !w.Recipe.Wrap {
		return false
	}
	width, depth := w.Recipe.Extent()
	return math.Abs(float64(to[0]-from[0])) > width/2 || math.Abs(float64(to[2]-from[2])) > depth/2
}

// lineMargin returns how many samples around a tile hold all that shapes the ribbons on it.
func lineMargin(w *world.World) int {
	const segments = 4 // a ribbon's heading is taken over a few
	var longest, widest float32
	measure := func(line [][3]float32, width float32) {
		widest = max(widest, width)
		for i := 1; i < len(line); i++ {
			if east, south := line[i][0]-line[i-1][0], line[i][2]-line[i-1][2]; !jumps(w, line[i-1], line[i]) {
				longest = max(longest, east, -east, south, -south)
			}
		}
	}
	if w.Water != nil {
		for _, river := range w.Water.Rivers {
			measure(river.Points, slices.Max(river.Widths))
		}
	}
	for _, road := range w.Roads.All() {
		measure(road.Points, road.Width)
	}
	return int(float64(float32(segments*longest)+widest)/min(w.Map.SpacingX, w.Map.SpacingZ)) + 2
}
