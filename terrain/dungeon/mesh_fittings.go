package dungeon

import (
	"image"
	"image/color"

	"terrainview/terrain/geom"
)

func toneOf(c color.RGBA) tone { return tone{float64(c.R), float64(c.G), float64(c.B)} }

// addFittings adds doors, stairs, and marks on the ground for the entrance, the exit and the spawn points.
func (m *meshBuilder) addFittings(alone bool) {
	for i, cell := range m.Cells {
		if cell <= Corridor {
			continue
		}
		at, color := m.point(int32(i)), toneOf(cell.Color())
		if m.roofed && cell >= StairsUp {
			color = stoneTone
		}
		middle := centre(cellAt(at))
		switch cell {
		case Door:
			m.addDoorFrame(at, color)
		case Entrance, Exit:
			m.addPrism(octagon(middle, 0.46), 0, 0.02, stoneTone)
			m.addPrism(octagon(middle, 0.38), 0.02, 0.04, color)
			if !m.roofed {
				m.addBeacon(middle, color)
			}
		case StairsUp:
			m.addSpiral(middle, 0, color)
		case StairsDown:
			bottom := -slabDepth
			if alone {
				bottom = -storey
				m.addSpiral(middle, bottom, color)
				m.addFlat(position(at), position(at.Add(image.Pt(1, 1))), bottom, plain(bedrockTone))
			}
			for way := range compass {
				foot := side(at, way)
				m.addWall(foot[1], foot[0], bottom, 0, bedrockTone, color)
			}
		}
	}
	if m.roofed {
		return
	}
	for _, spawn := range m.Spawns {
		var disc [8]vertex
		for i, p := range octagon(centre(cellAt(spawn)), 0.16) {
			disc[i] = vertex{p, 0.02, toneOf(SpawnColor)}
		}
		m.addFace(disc[:]...)
	}
}

// addPrism adds a closed solid on a convex outline that runs anticlockwise seen from above.
func (m *meshBuilder) addPrism(outline []geom.Point, bottom, top float64, color tone) {
	n := len(outline)
	above, below := make([]vertex, n), make([]vertex, n)
	for i, p := range outline {
		m.addWall(p, outline[(i+1)%n], bottom, top, color.times(0.75), color.times(0.9))
		above[i], below[n-1-i] = vertex{p, top, color}, vertex{p, bottom, color.times(0.7)}
	}
	m.addFace(above...)
	if bottom != 0 {
		m.addFace(below...)
	}
}

// spokes are twelve directions, anticlockwise seen from above, that reach the sides of a square.
var spokes = [...]geom.Point{
	{X: 1, Y: 1}, {X: 1, Y: 0.3}, {X: 1, Y: -0.3}, {X: 1, Y: -1}, {X: 0.3, Y: -1}, {X: -0.3, Y: -1},
	{X: -1, Y: -1}, {X: -1, Y: -0.3}, {X: -1, Y: 0.3}, {X: -1, Y: 1}, {X: -0.3, Y: 1}, {X: 0.3, Y: 1},
}

// spoke returns the direction of the edge at which a tread of the stairs starts.
func (m *meshBuilder) spoke(tread int) geom.Point { return spokes[(tread+3*m.turn)%len(spokes)] }

// octagon returns a regular outline, anticlockwise seen from above, whose sides are radius from its middle.
func octagon(middle geom.Point, radius float64) []geom.Point {
	const short = 0.4142 // tan 22.5°
	outline := []geom.Point{
		{X: 1, Y: short}, {X: 1, Y: -short}, {X: short, Y: -1}, {X: -short, Y: -1},
		{X: -1, Y: -short}, {X: -1, Y: short}, {X: -short, Y: 1}, {X: short, Y: 1},
	}
	for i, direction := range outline {
		outline[i] = offset(middle, direction, radius)
	}
	return outline
}

// addBeacon hangs a gem above head height, where it shows over the walls.
func (m *meshBuilder) addBeacon(middle geom.Point, color tone) {
	const waist, reach = wallHeight + 0.1, 0.3
	girdle := octagon(middle, 0.17)
	for i, p := range girdle {
		a, b := vertex{p, waist, color}, vertex{girdle[(i+1)%len(girdle)], waist, color}
		m.addFace(a, b, vertex{middle, waist + reach, color.times(1.3)})
		m.addFace(b, a, vertex{middle, waist - reach, color.times(1.3)})
	}
}

// addSpiral adds stairs that fill a cell and climb one storey in one turn.
func (m *meshBuilder) addSpiral(middle geom.Point, bottom float64, color tone) {
	const rise = storey / float64(len(spokes))
	for i := range spokes {
		tread := []geom.Point{middle, offset(middle, m.spoke(i), 0.49), offset(middle, m.spoke(i+1), 0.49)}
		low := bottom + float64(rise*float64(i))
		m.addPrism(tread, low, low+rise, stoneTone.times(float64(14+i)/20))
	}
	m.addPrism(octagon(middle, 0.08), bottom, bottom+storey+0.3, color)
}

func (m *meshBuilder) addDoorFrame(at image.Point, color tone) {
	const headroom, lintelHeight = 0.92, 0.12
	posts, lintel := m.doorFrame(at)
	for _, post := range posts {
		m.addPrism(post[:], 0, headroom, color)
	}
	m.addPrism(lintel[:], headroom, headroom+lintelHeight, color)
}
