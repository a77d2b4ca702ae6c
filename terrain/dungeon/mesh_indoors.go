package dungeon

import (
	"image"

	"terrainview/terrain/geom"
	"terrainview/terrain/mesh"
)

// Indoors is one floor as a place for a game's characters to walk in. It lies where [Dungeon.Mesh] has it.
type Indoors struct {
	// Mesh has the ground, the walls and the fittings. Its stairs are turned to meet open cells at both ends.
	Mesh    *mesh.Mesh
	Ceiling *mesh.Mesh
	// Ramp runs over the edges of the stairs up, for a body that cannot take steps. It is not meant to be seen.
	Ramp *mesh.Mesh
}

// GroundHeight returns that of a floor, counted from 0 at the top, for cells of a size. Both are in metres.
func GroundHeight(floor int, cellSize float64) float64 { return storey * float64(-floor) * cellSize }

// Indoors returns the floors from the top down, or nil where [Dungeon.Mesh] would.
func (d *Dungeon) Indoors(cellSize float64) (floors []Indoors) {
	if d.Check() != nil || CheckMesh(len(d.Floors)*d.Cols*d.Rows, cellSize) != nil {
		return nil
	}
	for i := range d.Floors {
		f := &d.Floors[i]
		m := newMeshBuilder(cellSize, *f)
		m.detailed = len(d.Floors)*len(f.Cells) <= detailedCells
		m.base = GroundHeight(i, 1)
		m.roofed = true
		if i > 0 {
			m.turn = stairsTurn(&d.Floors[i-1], f)
		}
		m.addFloor(f, false)
		floor := Indoors{Mesh: m.model, Ceiling: meshWithRoom(m.ceilingCells()), Ramp: new(mesh.Mesh)}
		m.model = floor.Ceiling
		m.addCeiling()
		if i > 0 {
			m.model = floor.Ramp
			m.addRamp(centre(cellAt(f.Arrival)))
		}
		floors = append(floors, floor)
	}
	return floors
}

// stairsTurn returns the quarter turns that give the stairs between two floors a way off at the top, and a way
// in below. Unturned, they end on their south side, and are high enough to walk under there and on the west.
func stairsTurn(above, below *Floor) int {
	isOpen := func(f *Floor, way int) bool {
		p := below.Arrival.Add(compass[way%len(compass)])
		return f.At(p.X, p.Y) != Wall
	}
	for turn := range compass {
		top := 1 + len(compass) - turn
		if isOpen(above, top) && (isOpen(below, top) || isOpen(below, top+1)) {
			return turn
		}
	}
	return 0
}

// hasCeiling is true of all the ground but that under the stairs up.
func (m *meshBuilder) hasCeiling(x, y int) bool {
	cell := m.At(x, y)
	return cell != StairsUp && (cell != Wall || m.Smooth && !m.surroundedBy(x, y, Wall))
}

func (m *meshBuilder) ceilingCells() (count int) {
	for i := range m.Cells {
		if m.hasCeiling(i%m.Cols, i/m.Cols) {
			count++
		}
	}
	return count
}

func (m *meshBuilder) addCeiling() {
	for y := range m.Rows {
		for x := range m.Cols {
			if !m.hasCeiling(x, y) {
				continue
			}
			color := stoneTone.times(0.8 * variation(position(image.Pt(x, y)), 9, 0.06))
			var corners [4]vertex
			for i, p := range [4]image.Point{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}} {
				if m.Smooth {
					color = caveWallTone.times(0.8 * variation(position(p), 9, 0.15))
				}
				corners[i] = vertex{position(p), wallHeight, color.times(m.ambientLight(position(p)))}
			}
			m.addFace(corners[:]...)
		}
	}
}

// addRamp adds a slope that starts one tread before the stairs, and touches the front edge of each.
func (m *meshBuilder) addRamp(middle geom.Point) {
	const (
		rise         = storey / float64(len(spokes))
		inner, outer = 0.08, 0.49 // cells from the middle
		bands        = 6
	)
	corner := func(tread, band int) vertex {
		reach := inner + float64((outer-inner)*float64(band))/bands
		return vertex{at: offset(middle, m.spoke(tread+len(spokes)-1), reach), height: rise * float64(tread)}
	}
	for tread := range spokes {
		for band := range bands {
			m.addFace(corner(tread, band), corner(tread, band+1), corner(tread+1, band+1))
			m.addFace(corner(tread, band), corner(tread+1, band+1), corner(tread+1, band))
		}
	}
}
