package dungeon

import (
	"fmt"
	"image"
	"math"

	"terrainview/terrain"
	"terrainview/terrain/geom"
	"terrainview/terrain/mesh"
)

// Heights, in cells.
const (
	wallHeight = 1.25
	// slabDepth is the rock between a floor and the tops of the walls below it.
	slabDepth = 0.25
	storey    = wallHeight + slabDepth
)

const (
	// MaxMeshCells is the most cells, on all its floors, that a mesh may
	// have. A mesh of that many takes about 1 GB.
	MaxMeshCells = 1 << 22
	// detailedCells is the most cells of a mesh that shows single stones.
	detailedCells = 1 << 17
)

// CheckMesh reports why there can be no mesh of so many cells, each cellSize metres wide.
func CheckMesh(cells int, cellSize float64) error {
	switch {
	case cells > MaxMeshCells:
		return fmt.Errorf("a dungeon's mesh may have at most %d cells on all its floors, not %d", MaxMeshCells, cells)
	case !(cellSize >= terrain.MinSpacing && cellSize <= terrain.MaxSpacing): // or is NaN
		return fmt.Errorf("a cell must be from %g to %g m wide, not %g",
			terrain.MinSpacing, terrain.MaxSpacing, cellSize)
	}
	return nil
}

// WallHeight returns the height of the walls for cells of a size, both in metres.
func WallHeight(cellSize float64) float64 { return wallHeight * cellSize }

// Mesh returns the floor in metres from the north-west corner, with the ground
// at height 0 and no ceiling. Shade near the walls is part of its colours.
// It returns nil for a size that CheckMesh refuses.
func (s Snapshot) Mesh(cellSize float64) *mesh.Mesh {
	if s.level == nil || CheckMesh(len(s.level.Cells), cellSize) != nil {
		return nil
	}
	m := newMeshBuilder(cellSize, *s.level)
	m.addFloor(s.level, true)
	return m.model
}

// Mesh returns all the floors, with the top one's ground at height 0 and the others under it.
// It returns nil if d fails Check, or for a size that CheckMesh refuses.
func (d *Dungeon) Mesh(cellSize float64) *mesh.Mesh {
	if d.Check() != nil || CheckMesh(len(d.Floors)*d.Cols*d.Rows, cellSize) != nil {
		return nil
	}
	m := newMeshBuilder(cellSize, d.Floors...)
	for i := range d.Floors {
		m.base = -storey * float64(i)
		m.addFloor(&d.Floors[i], false)
	}
	return m.model
}

// A meshBuilder adds floors to a mesh. It works in cells.
type meshBuilder struct {
	*Floor
	model    *mesh.Mesh
	scale    float64 // metres to a cell
	base     float64 // the height of the floor's ground, in cells
	detailed bool    // whether single stones show
	roofed   bool    // whether it is seen from within, and so has none of a map's signs
	turn     int     // of the stairs up, in quarters anticlockwise
}

// newMeshBuilder sets aside about as much memory as the floors' mesh will take.
func newMeshBuilder(cellSize float64, floors ...Floor) *meshBuilder {
	detailed := len(floors)*len(floors[0].Cells) <= detailedCells
	quadsPerCell, quadsPerWall := 1, 3
	if detailed {
		quadsPerCell, quadsPerWall = 4, 12
	}
	const quadsPerDoor, quadsPerSpawn, quadsPerFloor = 16, 3, 300
	quads := 0
	for _, f := range floors {
		quads += quadsPerFloor + f.Rows + quadsPerSpawn*len(f.Spawns)
		for i, cell := range f.Cells {
			if cell == Wall {
				continue
			}
			quads += quadsPerCell
			if cell == Door {
				quads += quadsPerDoor
			}
			// There are as many walls to the east and south as to the west and north.
			quads += 2 * quadsPerWall * int(2-min(f.Cells[i-1], 1)-min(f.Cells[i-f.Cols], 1))
		}
	}
	if floors[0].Smooth {
		quads += quads / 8 // for the ground that runs on under the walls
	}
	return &meshBuilder{scale: cellSize, detailed: detailed, model: meshWithRoom(quads)}
}

// meshWithRoom returns an empty mesh that has the memory for so many coloured quads.
func meshWithRoom(quads int) *mesh.Mesh {
	return &mesh.Mesh{
		Positions: make([][3]float32, 0, 4*quads), Normals: make([][3]float32, 0, 4*quads),
		Colors: make([][3]uint8, 0, 4*quads), Triangles: make([][3]uint32, 0, 2*quads),
	}
}

// A tone is an sRGB colour from 0 to 255, not yet rounded.
type tone [3]float64

func (t tone) times(k float64) tone { return tone{t[0] * k, t[1] * k, t[2] * k} }

// A vertex is a place on the map, a height above the ground and a colour.
type vertex struct {
	at     geom.Point
	height float64
	tone   tone
}

var (
	roomTone      = tone{190, 170, 136}
	corridorTone  = tone{176, 140, 104}
	caveFloorTone = tone{176, 152, 116}
	tunnelTone    = tone{140, 128, 114}
	stoneTone     = tone{158, 150, 140}
	caveWallTone  = tone{158, 138, 118}
	rimTone       = tone{104, 99, 100}
	bedrockTone   = tone{60, 57, 64}
)

// variation returns a factor within amount of 1, always the same for the same place and layer.
func variation(p geom.Point, layer int, amount float64) float64 {
	hash := mix(math.Float64bits(p.X) ^ mix(math.Float64bits(p.Y)+uint64(layer)))
	return 1 + float64(amount*(float64(int(hash>>48)-1<<15)/(1<<15)))
}

// addFloor adds f. A floor that is alone also shows the stairs that belong to the one below.
func (m *meshBuilder) addFloor(f *Floor, alone bool) {
	m.Floor = f
	m.addGround()
	if f.Smooth {
		m.addCaveWalls()
		m.addCaveTops()
	} else {
		m.addMasonry()
	}
	outside := [4]geom.Point{{}, {Y: float64(f.Rows)}, {X: float64(f.Cols), Y: float64(f.Rows)}, {X: float64(f.Cols)}}
	for i, corner := range outside {
		m.addWall(corner, outside[(i+1)%4], -slabDepth, wallHeight, bedrockTone, rimTone)
	}
	m.addFittings(alone)
}

func (m *meshBuilder) toMetres(v vertex) [3]float32 {
	return [3]float32{float32(v.at.X * m.scale), float32((v.height + m.base) * m.scale), float32(v.at.Y * m.scale)}
}

func (m *meshBuilder) addColor(t tone) {
	color := [3]uint8{uint8(min(t[0], 255)), uint8(min(t[1], 255)), uint8(min(t[2], 255))}
	m.model.Colors = append(m.model.Colors, color)
}

// addFace adds a flat convex polygon whose corners run anticlockwise seen from outside.
func (m *meshBuilder) addFace(corners ...vertex) {
	places := make([][3]float32, 0, 8)
	for _, corner := range corners {
		places = append(places, m.toMetres(corner))
		m.addColor(corner.tone)
	}
	m.model.AddFace(places...)
}

// addFlat adds a rectangle that faces up, with the colour that shade gives at each corner.
func (m *meshBuilder) addFlat(low, high geom.Point, height float64, shade func(geom.Point) tone) {
	var corners [4]vertex
	for i, p := range [4]geom.Point{low, {X: low.X, Y: high.Y}, high, {X: high.X, Y: low.Y}} {
		corners[i] = vertex{p, height, shade(p)}
	}
	m.addFace(corners[:]...)
}

// addWall adds a wall that runs from a on the left to b on the right, for one who faces it.
func (m *meshBuilder) addWall(a, b geom.Point, bottom, top float64, below, above tone) {
	m.addFace(vertex{a, bottom, below}, vertex{b, bottom, below}, vertex{b, top, above}, vertex{a, top, above})
}

func plain(t tone) func(geom.Point) tone { return func(geom.Point) tone { return t } }

// ambientLight returns how much light reaches the ground at p: 1 in the open, and less by a wall.
func (m *meshBuilder) ambientLight(p geom.Point) float64 {
	light := 100
	for _, corner := range [4]geom.Point{{X: -0.3, Y: -0.3}, {X: 0.3, Y: -0.3}, {X: -0.3, Y: 0.3}, {X: 0.3, Y: 0.3}} {
		if m.At(int(p.X+corner.X), int(p.Y+corner.Y)) == Wall {
			light -= 14
		}
	}
	return float64(light) / 100
}

// addGround lays flagstones, or a cave's earth, which runs on under its smooth walls.
func (m *meshBuilder) addGround() {
	stones := 1
	if m.detailed {
		stones = 2
	}
	size := 1 / float64(stones)
	for y := range m.Rows {
		for x := range m.Cols {
			cell := m.At(x, y)
			if cell == StairsDown || cell == Wall && (!m.Smooth || m.surroundedBy(x, y, Wall)) {
				continue
			}
			for i := range stones * stones {
				low := geom.Point{X: float64(x*stones+i%stones) * size, Y: float64(y*stones+i/stones) * size}
				shade := m.earth
				if !m.Smooth {
					shade = func(p geom.Point) tone { return m.flagstone(cell, low, p) }
				}
				m.addFlat(low, geom.Point{X: low.X + size, Y: low.Y + size}, 0, shade)
			}
		}
	}
}

func (m *meshBuilder) flagstone(cell Cell, stone, p geom.Point) tone {
	color := roomTone
	if cell == Corridor || cell == Door {
		color = corridorTone
	}
	return color.times(variation(stone, 0, 0.07) * m.ambientLight(p))
}

func (m *meshBuilder) earth(p geom.Point) tone {
	color := caveFloorTone
	if cell := m.At(int(p.X), int(p.Y)); cell == Corridor || cell == Door {
		color = tunnelTone
	}
	return color.times(variation(p, 0, 0.06) * m.ambientLight(p))
}

// addBedrock covers each run of a row for which deep holds with one face. The
// row's cells are shifted south-east by shift, and cut to the map.
func (m *meshBuilder) addBedrock(y int, shift float64, deep func(x int) bool) {
	corner := func(x, y int) geom.Point {
		return geom.Point{
			X: min(max(float64(x)+shift, 0), float64(m.Cols)),
			Y: min(max(float64(y)+shift, 0), float64(m.Rows)),
		}
	}
	for x := -int(math.Ceil(shift)); x < m.Cols; x++ {
		start := x
		for x < m.Cols && deep(x) {
			x++
		}
		if x > start {
			m.addFlat(corner(start, y), corner(x, y+1), wallHeight, plain(bedrockTone))
		}
	}
}

// addMasonry adds square walls and their tops.
func (m *meshBuilder) addMasonry() {
	for y := range m.Rows {
		m.addBedrock(y, 0, func(x int) bool { return m.surroundedBy(x, y, Wall) })
		for x := range m.Cols {
			cell := image.Pt(x, y)
			if m.At(x, y) == Wall {
				if !m.surroundedBy(x, y, Wall) {
					color := rimTone.times(variation(position(cell), 1, 0.05))
					m.addFlat(position(cell), position(cell.Add(image.Pt(1, 1))), wallHeight, plain(color))
				}
				continue
			}
			for way, step := range compass {
				if m.At(x+step.X, y+step.Y) == Wall {
					m.addCourses(side(cell, way))
				}
			}
		}
	}
}

// wallLight returns how much light reaches a wall at a height.
func wallLight(height float64) float64 { return 0.68 + float64(0.32*math.Sqrt(height/wallHeight)) }

// addCourses builds one cell's length of wall from stones whose joints are staggered.
func (m *meshBuilder) addCourses(foot [2]geom.Point) {
	courses, joints := 1, [2][]float64{{0, 1}}
	if m.detailed {
		courses, joints = 4, [2][]float64{{0, 0.5, 1}, {0, 0.25, 0.75, 1}}
	}
	for course := range courses {
		bottom, top := wallHeight*float64(course)/float64(courses), wallHeight*float64(course+1)/float64(courses)
		cuts := joints[course%2]
		for i, cut := range cuts[1:] {
			left, right := towards(foot[1], foot[0], cuts[i]), towards(foot[1], foot[0], cut)
			// A half stone takes its colour from the cell's corner, as the other half does.
			stone := towards(left, right, 0.5)
			if cut-cuts[i] < 0.5 {
				stone = towards(foot[1], foot[0], math.Round(cut))
			}
			color := stoneTone.times(variation(stone, 2+course, 0.1))
			m.addWall(left, right, bottom, top, color.times(0.94*wallLight(bottom)), color.times(wallLight(top)))
		}
	}
}
