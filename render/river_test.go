package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/mesh"
	"terrainview/terrain/water"
)

func TestARiverKeepsToItsBedAndMeetsStandingWaterWithNoSeam(t *testing.T) {
	const width, depth, mouth = 50, 2, 600
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.Medium
	frame.Settings.Wind.Strength = 0
	frame.Settings.Chart = view.Chart{Contours: view.Never, Grid: view.Never}
	// The water is at 0 from the mouth on, and the bed is narrower than the river says.
	level := func(z float64) float64 { return max(mouth-z, 0) / 100 }
	valley := func(x, z float64) (float64, terrain.Mark) {
		return level(z) - depth + min(math.Abs(x-500)/7, 6) - max(z-mouth, 0)/20, 0
	}
	top := view.Camera{Rig: view.Top, Target: mgl64.Vec3{500, 0, mouth - 100}}
	top.Distance = 200 / math.Tan(top.FieldOfView()/2) // a pixel is 2 m
	for _, end := range []water.End{water.IntoSea, water.IntoLake} {
		land := paintedLand(t, valley, material.Color{150, 110, 60})
		if end == water.IntoLake {
			land.Levels.Sea, land.Lakes = -100, new(mesh.Mesh)
			land.Lakes.AddFace([][3]float32{{0, 0, 0}, {0, 0, 1000}, {1000, 0, 1000}, {1000, 0, 0}}...)
		}
		without := show(t, r, frame, land, top)
		river := water.River{Ends: end}
		for z := 0.0; z <= mouth; z += 10 {
			river.Points = append(river.Points, [3]float32{500, float32(level(z) - depth), float32(z)})
			river.Widths = append(river.Widths, width)
		}
		land.Rivers = NewRivers(&water.Water{Surface: make([]float32, 101*101), Rivers: []water.River{river}}, land.Map)
		with := show(t, r, frame, land, top)
		change := func(x, y int) int { return difference(with.RGBAAt(x, y), without.RGBAAt(x, y)) }
		bank := with.RGBAAt(111, 10)
		if change(100, 10) < 20 || bank.R < bank.B+20 {
			t.Errorf("into the %v: the middle changes by %d, and the bank is %v", end, change(100, 10), bank)
		}
		if step := max(change(100, 148), change(100, 149), change(100, 151)); step > 6 {
			t.Errorf("into the %v: the river ends in a step of %d", end, step)
		}
	}
}
