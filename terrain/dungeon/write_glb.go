package dungeon

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"math"

	"terrainview/terrain/format/model"
	"terrainview/terrain/geom"
)

// WriteGLB writes a dungeon's [Dungeon.Indoors] as a glTF scene, with cells cellSize metres wide. Each floor has
// a node, with its stone, its ceiling, an unseen ramp over its stairs, and markers for its rooms, doors, stairs
// and spawn points. Floors and rooms count from 0, as in [WriteJSON].
func WriteGLB(w io.Writer, d *Dungeon, cellSize float64) error {
	if err := cmp.Or(d.Check(), CheckMesh(len(d.Floors)*d.Cols*d.Rows, cellSize)); err != nil {
		return err
	}
	root := model.Object{Name: "dungeon"}
	for i, indoors := range d.Indoors(cellSize) {
		m := &meshBuilder{Floor: &d.Floors[i], scale: cellSize, base: GroundHeight(i, 1)}
		root.Children = append(root.Children, m.floorObject(fmt.Sprint("floor_", i), indoors))
		if i == 0 {
			root.Children = append(root.Children, m.marker("entrance", "entrance", centre(cellAt(m.Arrival))))
		}
		if i == len(d.Floors)-1 {
			root.Children = append(root.Children, m.marker("exit", "exit", centre(cellAt(m.Departure))))
		}
	}
	return model.WriteGLB(w, []model.Object{root})
}

// floorObject returns the floor's node. All the names in it start with its own, as Blender has each name once.
func (m *meshBuilder) floorObject(name string, indoors Indoors) model.Object {
	floor := model.Object{Name: name, Children: []model.Object{
		{Name: name + "_stone", Mesh: indoors.Mesh, Collides: true},
		{Name: name + "_ceiling", Mesh: indoors.Ceiling, Collides: true},
		{Name: name + "_ramp", Mesh: indoors.Ramp, Collides: true, Transparency: 1},
	}}

	rooms := model.Object{Name: name + "_rooms"}
	for i, room := range m.Rooms {
		middle := towards(position(room.Bounds.Min), position(room.Bounds.Max), 0.5)
		marker := m.marker("room", fmt.Sprint(name, "_room_", i), middle)
		marker.Extras["width"] = float64(room.Bounds.Dx()) * m.scale
		marker.Extras["depth"] = float64(room.Bounds.Dy()) * m.scale
		marker.Extras["main"] = room.Main
		rooms.Children = append(rooms.Children, marker)
	}
	doors := model.Object{Name: name + "_doors"}
	for i, cell := range m.Cells {
		switch at := m.point(int32(i)); cell {
		case Door:
			doors.Children = append(doors.Children, m.door(fmt.Sprint(name, "_door_", len(doors.Children)), at))
		case StairsUp, StairsDown:
			marker := m.marker(cell.String(), name+"_"+cell.String(), centre(cellAt(at)))
			floor.Children = append(floor.Children, marker)
		}
	}
	spawns := model.Object{Name: name + "_spawns"}
	for i, at := range m.Spawns {
		marker := m.marker("spawn", fmt.Sprint(name, "_spawn_", i), centre(cellAt(at)))
		spawns.Children = append(spawns.Children, marker)
	}
	floor.Children = append(floor.Children, rooms, doors, spawns)
	return floor
}

// marker returns an empty node on the ground, of a kind that is also in its name.
func (m *meshBuilder) marker(kind, name string, at geom.Point) model.Object {
	place := model.Placement{Position: m.toMetres(vertex{at: at}), Scale: 1}
	return model.Object{Name: name, Place: &place, Extras: map[string]any{"kind": kind}}
}

// door returns a marker whose Z axis leads through the door.
func (m *meshBuilder) door(name string, at image.Point) model.Object {
	marker := m.marker("door", name, centre(cellAt(at)))
	if _, lintel := m.doorFrame(at); math.Abs(lintel[1].Y-lintel[0].Y) > math.Abs(lintel[1].X-lintel[0].X) {
		marker.Place.Yaw = math.Pi / 2
	}
	return marker
}
