package dungeon

import (
	"image"
	"math"
	"testing"
)

func TestStairsIndoorsEndBesideOpenGround(t *testing.T) {
	const cell = 2
	turned := 0
	for seed := range int64(60) {
		p := Default()
		p.Kind = []Kind{BSP, Cave, TinyKeep}[seed%3]
		p.Floors = 3
		p.RoomMin = 2
		p.RoomMax = 3
		d, err := Generate(t.Context(), p, 15, 13, seed)
		if err != nil {
			continue
		}
		for i, floor := range d.Indoors(cell)[1:] {
			above, stairs := &d.Floors[i], d.Floors[i].Departure
			// The ramp's last outer corner is at the start of the top tread.
			top := floor.Ramp.Positions[len(floor.Ramp.Positions)-2]
			east, south := float64(top[0]/cell)-float64(stairs.X)-0.5, float64(top[2]/cell)-float64(stairs.Y)-0.5
			way := image.Pt(int(math.Round(1.5*east)), int(math.Round(1.5*south)))
			if way != image.Pt(0, 1) {
				turned++
			}
			landing := stairs.Add(way)
			if float64(top[1]) != GroundHeight(i, cell) || above.At(landing.X, landing.Y) == Wall {
				t.Errorf("with seed %d, the stairs at %v end at %v", seed, stairs, top)
			}
		}
	}
	if turned == 0 {
		t.Error("no stairs stood by a wall")
	}
}

func TestACeilingFacesDownOverEachOpenCell(t *testing.T) {
	p := Default()
	p.Kind = BSP
	p.Floors = 2
	d, err := Generate(t.Context(), p, 25, 21, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, floor := range d.Indoors(2) {
		// The stairs up have none.
		if got, want := len(floor.Ceiling.Triangles)/2, d.Floors[i].cellsBut(Wall).size()-i; got != want {
			t.Errorf("floor %d has a ceiling over %d cells, want %d", i, got, want)
		}
		for k, position := range floor.Ceiling.Positions {
			if float64(position[1]) != GroundHeight(i, 2)+WallHeight(2) || floor.Ceiling.Normals[k][1] != -1 {
				t.Fatalf("the ceiling at %v faces %v", position, floor.Ceiling.Normals[k])
			}
		}
	}
}
