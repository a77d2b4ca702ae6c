package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
	"terrainview/terrain"
)

const (
	// patchCells is the side of the one mesh that all land is drawn with.
	patchCells = 16
	// leastLODCells keeps each level's ring wide enough that a patch's
	// neighbours are within one level of it, which is what rules out cracks.
	leastLODCells = 8 * patchCells
)

// A patch is the shared mesh, placed at a cell with a vertex every stride cells. Insets make that less than 1.
type patch struct{ col, row, stride float32 }

// A wall hangs from one side of a patch: 0 north, 1 east, 2 south or 3 west.
type wall struct {
	patch
	side float32
}

// A quadtree chooses the patches to draw. It keeps its memory from frame to frame.
type quadtree struct {
	// levels[i] holds the range of heights in each square of terrain.ChunkCells << i cells.
	levels  []rangeGrid
	patches []patch
	walls   []wall
	// offset is the image of the map that they are of: -1, 0 or 1 to the east, and to the south.
	offset image.Point
}

type rangeGrid struct {
	ranges     []terrain.Range
	cols, rows int
}

func (q *quadtree) build(relief *terrain.Relief) {
	fine := rangeGrid{relief.Chunks, relief.ChunkCols, relief.ChunkRows}
	q.levels = append(q.levels[:0], fine)
	for fine.cols > 1 || fine.rows > 1 {
		coarse := rangeGrid{cols: (fine.cols + 1) / 2, rows: (fine.rows + 1) / 2}
		coarse.ranges = make([]terrain.Range, coarse.cols*coarse.rows)
		for i, r := range fine.ranges {
			col, row := i%fine.cols, i/fine.cols
			parent := &coarse.ranges[row/2*coarse.cols+col/2]
			if col%2 == 1 || row%2 == 1 {
				r = r.Union(*parent)
			}
			*parent = r
		}
		q.levels = append(q.levels, coarse)
		fine = coarse
	}
}

// choose lists the patches and walls that a shot can see, roughly nearest first.
func (q *quadtree) choose(s *shot, offset image.Point) {
	q.offset = offset
	q.patches = q.patches[:0]
	q.walls = q.walls[:0]
	q.visit(s, 0, 0, len(q.levels))
}

// leastLevel is that of the finest patches. With no level of detail, any below 0 would cover all of the map.
func (s *shot) leastLevel() int {
	if !s.Settings.LOD {
		return 0
	}
	return -s.land.finestLevel()
}

// visit takes the square of patchCells × 2^level cells that starts at col and row.
func (q *quadtree) visit(s *shot, col, row float64, level int) {
	m := s.land.Map
	side, lastCol, lastRow := math.Ldexp(patchCells, level), float64(m.Cols-1), float64(m.Rows-1)
	if col >= lastCol || row >= lastRow {
		return
	}
	east, south := min(col+side, lastCol), min(row+side, lastRow)
	onEdge := [4]bool{row == 0, east == lastCol, south == lastRow, col == 0}
	if s.surroundings != block {
		onEdge = [4]bool{}
	}

	from, to := mgl64.Vec2{col * m.SpacingX, row * m.SpacingZ}, mgl64.Vec2{east * m.SpacingX, south * m.SpacingZ}
	heights := q.heights(m, image.Rect(int(col), int(row), int(math.Ceil(east)), int(math.Ceil(south))), level)
	for _, in := range s.land.insets() {
		heights = in.widen(heights, from, to)
	}
	box := view.Box{
		Min: mgl64.Vec3{from.X(), s.land.drawn(heights.Min), from.Y()},
		Max: mgl64.Vec3{to.X(), s.land.drawn(heights.Max), to.Y()},
	}
	if onEdge != [4]bool{} {
		box.Min[1] = min(box.Min.Y(), s.land.Box().Min.Y())
	}
	box = s.land.mirror(box, q.offset)
	across := distanceTo(box, mgl64.Vec3{s.eye.X(), box.Min.Y(), s.eye.Z()})
	if !s.sees(box) || across > s.sight {
		return
	}

	away := math.Hypot(across, s.lodDrop)
	if s.fromTop() {
		away = s.lodDrop
	}
	if level > s.leastLevel() && away < math.Ldexp(s.lodRange, level-1) {
		nearest := 0
		if (s.eye.X() > box.Centre().X()) == (q.offset.X == 0) {
			nearest |= 1
		}
		if (s.eye.Z() > box.Centre().Z()) == (q.offset.Y == 0) {
			nearest |= 2
		}
		for i := range 4 {
			quarter := i ^ nearest
			q.visit(s, col+float64(quarter&1)*side/2, row+float64(quarter>>1)*side/2, level-1)
		}
		return
	}
	p := patch{float32(col), float32(row), float32(side / patchCells)}
	q.patches = append(q.patches, p)
	for edge, hasWall := range onEdge {
		if hasWall {
			q.walls = append(q.walls, wall{p, float32(edge)})
		}
	}
}

// heights returns a range that holds those of m in the cells of a square of some level.
func (q *quadtree) heights(m *terrain.Heightmap, cells image.Rectangle, level int) terrain.Range {
	if level >= 0 {
		grid := q.levels[max(level-1, 0)]
		chunk := cells.Min.Div(max(patchCells<<level, terrain.ChunkCells))
		return grid.ranges[chunk.Y*grid.cols+chunk.X]
	}
	heights := terrain.RangeOf(m.Row(cells.Max.Y)[cells.Min.X : cells.Max.X+1])
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		heights = heights.Union(terrain.RangeOf(m.Row(row)[cells.Min.X : cells.Max.X+1]))
	}
	return heights
}
