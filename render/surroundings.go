package render

import (
	"image"

	"terrainview/render/view"
)

// Surroundings are what is drawn beyond the map's edge.
type surroundings uint8

const (
	block    surroundings = iota // nothing: the map has sides, and stands on a floor
	endless                      // nothing, as the land fades out before its edge
	ocean                        // the sea, to the horizon
	mirrored                     // mirror images of the land, which fade into the haze
)

const (
	// oceanReach is how many times the map's size the sea's mesh reaches.
	oceanReach = 60
	// lowPitch is the angle, in degrees, under which an orbiting camera sees the horizon.
	lowPitch = 18
)

// surroundingsOf chooses a block for a camera that looks at the land, and a horizon for one that is out in it.
func surroundingsOf(camera view.Camera, land *Land, ringedBySea bool) surroundings {
	eye := camera.Eye()
	overMap := eye.X() >= 0 && eye.X() <= land.Extent.X() && eye.Z() >= 0 && eye.Z() <= land.Extent.Y()
	low := camera.Rig.Travels() || camera.Rig == view.Orbit && camera.Pitch < lowPitch
	switch {
	case land.Borderless:
		return endless
	case !low || land.Structure != nil || land.Relief.IsCut:
		return block
	case ringedBySea && (overMap || camera.Rig.Travels()) && eye.Y() > land.drawn(land.Levels.Sea):
		return ocean
	case overMap || camera.Rig == view.Walk:
		return mirrored
	}
	return block
}

func (s surroundings) defines() []string {
	return [...][]string{block: {"BLOCK"}, ocean: {"OCEAN"}, mirrored: {"MIRRORED"}}[s]
}

// copies lists the images of the map to draw, by their steps east and south. The first is the map itself.
func (s surroundings) copies() []image.Point {
	if s != mirrored {
		return []image.Point{{}}
	}
	return []image.Point{{}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
}

// mirror returns where a box of the Map lies in one of its copies.
func (l *Land) mirror(box view.Box, offset image.Point) view.Box {
	width, depth := l.Map.Extent()
	flip := func(axis, step int, extent float64) {
		if step != 0 {
			twiceEdge := float64(step+1) * extent
			box.Min[axis], box.Max[axis] = twiceEdge-box.Max[axis], twiceEdge-box.Min[axis]
		}
	}
	flip(0, offset.X, width)
	flip(2, offset.Y, depth)
	return box
}

// isRingedBySea reports whether the sea covers all of the Map's edge.
func (l *Land) isRingedBySea() bool {
	m := l.Map
	wet := func(col, row int) bool { return m.UnderSea(row*m.Cols+col, l.Levels.Sea) }
	for col := range m.Cols {
		if !wet(col, 0) || !wet(col, m.Rows-1) {
			return false
		}
	}
	for row := range m.Rows {
		if !wet(0, row) || !wet(m.Cols-1, row) {
			return false
		}
	}
	return true
}
