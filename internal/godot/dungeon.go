package godot

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"slices"

	"terrainview/terrain/dungeon"
	"terrainview/terrain/mesh"
)

// DungeonStem is that of a dungeon's resource.
const DungeonStem = Stem + "_dungeon"

// usualCell is the metres across the smallest cell that has room for a player of the usual size.
const usualCell = 3

// WriteDungeonScene writes the scene of a dungeon whose cells are cellSize metres wide.
func WriteDungeonScene(to io.Writer, d *dungeon.Dungeon, cellSize float64) error {
	var s scene
	s.root("Dungeon", "Node3D", "script = "+s.file("Script", DungeonStem+".gd"),
		"data = "+s.file("Resource", DungeonStem+".res"))
	on := func(floor int, cell image.Point) string { return at(middleOf(floor, cell, cellSize)) }

	ahead, scale := d.Final(0).Ahead(), min(cellSize/usualCell, 1)
	s.member(startGroup, ".", "Entrance", "Marker3D", on(0, d.Floors[0].Arrival),
		fmt.Sprintf("rotation = Vector3(0, %.6f, 0)", math.Atan2(-ahead.X, -ahead.Y)),
		fmt.Sprintf("scale = Vector3(%g, %[1]g, %[1]g)", scale))
	last := len(d.Floors) - 1
	s.node(".", "Exit", "Marker3D", on(last, d.Floors[last].Departure))
	for i, f := range d.Floors {
		name := fmt.Sprint("Floor", i+1)
		s.node(".", name, "Node3D")
		if i > 0 {
			s.node(name, "StairsUp", "Marker3D", on(i, f.Arrival))
		}
		if i < last {
			s.node(name, "StairsDown", "Marker3D", on(i, f.Departure))
		}
		s.node(name, "Spawns", "Node3D")
		for k, spawn := range f.Spawns {
			s.member(spawnGroup, name+"/Spawns", fmt.Sprint("Spawn", k+1), "Marker3D", on(i, spawn))
		}
	}
	return s.write(to)
}

// middleOf returns the point of a floor's ground that is in the middle of a cell.
func middleOf(floor int, cell image.Point, cellSize float64) [3]float32 {
	x, z := (float64(cell.X)+0.5)*cellSize, (float64(cell.Y)+0.5)*cellSize
	return [3]float32{float32(x), float32(dungeon.GroundHeight(floor, cellSize)), float32(z)}
}

// WriteDungeon writes the resource of a dungeon whose cells are cellSize metres wide.
func WriteDungeon(to io.Writer, d *dungeon.Dungeon, cellSize float64) error {
	// Godot lights each mesh by only a few lamps, so a floor is cut into blocks.
	const leastCells, mostAcross = 6, 64
	side := float32(cellSize * float64(max(leastCells, max(d.Cols, d.Rows)/mostAcross)))
	var floors []any
	for i, indoors := range d.Indoors(cellSize) {
		var lamps [][3]float32
		for _, cell := range lampCells(&d.Floors[i]) {
			lamps = append(lamps, middleOf(i, cell, cellSize))
		}
		floors = append(floors, dictionary{
			"walls": blocks(indoors.Mesh, side), "ceilings": blocks(indoors.Ceiling, side),
			"ramp": meshArrays(indoors.Ramp), "lamps": lamps,
			"ground": dungeon.GroundHeight(i, cellSize), "is_cave": d.Floors[i].Smooth,
		})
	}
	return writeResource(to, dictionary{"cell": cellSize, "headroom": dungeon.WallHeight(cellSize), "floors": floors})
}

// blocks cuts a coloured mesh into squares with a side in metres, by the first corners of its triangles.
func blocks(whole *mesh.Mesh, side float32) (all []any) {
	triangles := map[[2]int][][3]uint32{}
	for _, t := range whole.Triangles {
		p := whole.Positions[t[0]]
		square := [2]int{int(p[2] / side), int(p[0] / side)}
		triangles[square] = append(triangles[square], t)
	}
	inOrder := func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) }
	for _, square := range slices.SortedFunc(maps.Keys(triangles), inOrder) {
		block := mesh.Mesh{Triangles: triangles[square]}
		copies := map[uint32]uint32{}
		for i, t := range block.Triangles {
			for corner, index := range t {
				if _, isCopied := copies[index]; !isCopied {
					copies[index] = uint32(len(block.Positions))
					block.Positions = append(block.Positions, whole.Positions[index])
					block.Normals = append(block.Normals, whole.Normals[index])
					block.Colors = append(block.Colors, whole.Colors[index])
				}
				block.Triangles[i][corner] = copies[index]
			}
		}
		all = append(all, meshArrays(&block))
	}
	return all
}

// lampCells returns the cells that lamps hang over: the middle of each room, and then any that is far from a lamp.
func lampCells(f *dungeon.Floor) (lamps []image.Point) {
	const reach = 3 // cells
	isLit := make([]bool, len(f.Cells))
	offer := func(p image.Point) {
		cell := f.At(p.X, p.Y)
		if cell != dungeon.RoomFloor && cell != dungeon.Corridor || isLit[p.Y*f.Cols+p.X] {
			return
		}
		lamps = append(lamps, p)
		for y := max(p.Y-reach, 0); y <= min(p.Y+reach, f.Rows-1); y++ {
			for x := max(p.X-reach, 0); x <= min(p.X+reach, f.Cols-1); x++ {
				isLit[y*f.Cols+x] = true
			}
		}
	}
	for _, room := range f.Rooms {
		offer(room.Bounds.Min.Add(room.Bounds.Max).Div(2))
	}
	for i := range f.Cells {
		offer(image.Pt(i%f.Cols, i/f.Cols))
	}
	return lamps
}
