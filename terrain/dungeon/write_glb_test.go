package dungeon

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"testing"

	"terrainview/internal/setting"
	"terrainview/internal/testtool"
)

func TestGLBIsValidAndHasANodeForEachThing(t *testing.T) {
	const cell = 3
	p := setting.Defaults[Params]()
	p.Floors = 2
	for p.Kind = BSP; p.Kind <= TinyKeep; p.Kind++ {
		d, err := Generate(t.Context(), p, 44, 31, 42)
		testtool.Must(t, err)
		f := testtool.NewFolder(t)
		f.Write("a.glb", func(w io.Writer) error { return WriteGLB(w, d, cell) })
		file := f.Load("a.glb")
		var scene struct {
			Nodes []struct {
				Name        string
				Translation [3]float64
				Rotation    [4]float64
			}
		}
		testtool.Must(t, json.Unmarshal(file[20:][:binary.LittleEndian.Uint32(file[12:])], &scene))
		places, turns := map[string][3]float64{}, map[string]float64{}
		for _, node := range scene.Nodes {
			places[node.Name] = node.Translation
			turns[node.Name] = node.Rotation[1]
		}
		cellOf := func(name string, floor int) (x, y int) {
			at, found := places[name]
			if !found || at[1] != -storey*cell*float64(floor) {
				t.Fatalf("kind %d has %s at %v, if at all: %v", p.Kind, name, at, found)
			}
			return int(at[0] / cell), int(at[2] / cell)
		}
		if d.Floors[0].At(cellOf("entrance", 0)) != Entrance || d.Floors[1].At(cellOf("exit", 1)) != Exit {
			t.Error("the entrance or the exit is astray")
		}

		cellOf("floor_1_ramp-colonly", 0)
		triangles := 0
		for _, floor := range d.Indoors(cell) {
			triangles += len(floor.Mesh.Triangles) + len(floor.Ceiling.Triangles) + len(floor.Ramp.Triangles)
		}
		for i, floor := range d.Floors {
			name := fmt.Sprint("floor_", i)
			cellOf(name+"_stone-col", 0)
			cellOf(name+"_ceiling-col", 0)
			for k := range floor.Rooms {
				if floor.At(cellOf(fmt.Sprint(name, "_room_", k), i)) == Wall {
					t.Errorf("room %d is in a wall", k)
				}
			}
			for k, spawn := range floor.Spawns {
				if x, y := cellOf(fmt.Sprint(name, "_spawn_", k), i); x != spawn.X || y != spawn.Y {
					t.Errorf("spawn point %d is at %d,%d", k, x, y)
				}
			}
			for k, door := range describeFloor(&floor).Doors {
				doorName := fmt.Sprint(name, "_door_", k)
				x, y := cellOf(doorName, i)
				east := int(math.Round(turns[doorName]))
				if x != door.X || y != door.Y || floor.At(x+east, y+1-east) == Wall {
					t.Errorf("door %d is at %d,%d, or leads into a wall", k, x, y)
				}
			}
		}
		f.CheckGLB("a.glb", triangles)
	}
}
