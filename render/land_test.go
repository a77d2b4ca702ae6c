package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/testtool"
	"terrainview/internal/xvfb"
	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/water"
)

// landOf returns a kilometre of land with the sea at 0, from a function of metres east and south.
func landOf(t *testing.T, sample func(x, z float64) (float64, terrain.Mark)) *Land {
	m := terrain.NewHeightmap(101, 101, 10, 10)
	for i := range m.Heights {
		height, mark := sample(float64(i%101*10), float64(i/101*10))
		m.Heights[i] = float32(height)
		m.Marks = append(m.Marks, mark)
	}
	land := &Land{Map: m, Relief: new(terrain.Relief), Extent: mgl64.Vec2{1000, 1000}}
	land.Levels = material.Levels{Top: 200}
	land.Palette = NewPalette(func(elevation, _ float32) material.Color {
		return material.HeightRamp.At(1.5 * elevation)
	})
	testtool.Must(t, land.Relief.Measure(t.Context(), m))
	return land
}

// quarters is low ground: sea in the north-west, dry in the north-east, open sea
// in the south-west, and a high part that is left out in the south-east.
func quarters(x, z float64) (float64, terrain.Mark) {
	switch {
	case x > 500 && z > 500:
		return 900, leftOut
	case x > 500:
		return -30, terrain.Dry
	case z > 500:
		return -30, terrain.Outside
	}
	return -30, 0
}

func hill(x, z float64) (float64, terrain.Mark) {
	return 10 + 180*math.Exp(-((x-500)*(x-500)+(z-500)*(z-500))/20000), 0
}

// show draws land from a camera.
func show(t *testing.T, r *Renderer, frame Frame, land *Land, camera view.Camera) *image.RGBA {
	t.Helper()
	testtool.Must(t, r.SetLand(land))
	frame.Size = image.Pt(200, 200)
	frame.Camera = camera
	return mustCapture(t, r, frame)
}

// overhead shows the map at about 5 m a pixel.
var overhead = view.Camera{Target: mgl64.Vec3{500, 0, 500}, Distance: 1550, Pitch: 89.9}

func TestMarksShow(t *testing.T) {
	r, frame := openRenderer(t)
	land := landOf(t, quarters)
	picture := show(t, r, frame, land, overhead)
	isSea := func(c color.RGBA) bool { return c.B > c.R+40 && c.R < 110 }
	if a, b := picture.RGBAAt(50, 50), picture.RGBAAt(50, 150); !isSea(a) || !isSea(b) {
		t.Errorf("the sea is %v, and the open sea %v", a, b)
	}
	if c := picture.RGBAAt(150, 50); c.G < c.R+10 || c.G < c.B+40 {
		t.Errorf("dry ground is %v", c)
	}
	if c := picture.RGBAAt(160, 160); isSea(c) || c.B < c.G || c.R < 110 {
		t.Errorf("in place of the backdrop there is %v", c)
	}
	// From the left-out quarter, the dry one has a wall.
	picture = show(t, r, frame, land, view.Camera{Rig: view.Fly, Target: mgl64.Vec3{750, -50, 500}, Distance: 200})
	if c := picture.RGBAAt(100, 100); c.R <= c.G || c.G <= c.B {
		t.Errorf("the wall is %v", c)
	}
}

func TestCamerasHeedMarksAndExaggeration(t *testing.T) {
	land := landOf(t, quarters)
	land.Exaggeration = 3
	if got := land.Relief.Range; got != (terrain.Range{Min: -30, Max: -30}) {
		t.Errorf("the range is %v", got)
	}
	pick := func(x, z float64) (mgl64.Vec3, bool) {
		hit, ok := view.Pick(land, land.Loaded(), mgl64.Vec3{x, 500, z}, mgl64.Vec3{1e-6, -1, 1e-6})
		return land.TruePosition(hit), ok
	}
	if hit, _ := pick(750, 250); math.Abs(hit.Y()+30) > 0.01 || land.Height(750, 250) != -90 {
		t.Errorf("dry ground was picked at %v", hit)
	}
	if hit, ok := pick(750, 750); ok || land.Height(250, 750) != 0 {
		t.Errorf("left-out ground was picked at %v, or the open sea is not at 0", hit)
	}
	for _, from := range []mgl64.Vec3{{750, 0, 495}, {900, 0, 900}} {
		if to := land.Step(from, from.Add(mgl64.Vec3{0, 0, 20})); land.isLeftOut(to.X(), to.Z()) {
			t.Errorf("a walker got from %v to %v", from, to)
		}
	}
}

func TestExaggerationMovesTheSummitAndKeepsItsColour(t *testing.T) {
	r, frame := openRenderer(t)
	land := landOf(t, hill)
	land.Palette = NewPalette(func(elevation, slope float32) material.Color {
		if elevation > 0.7 && elevation < 1 && slope < 55 {
			return material.Color{255, 0, 0}
		}
		return material.Color{0, 255, 0}
	})
	camera := view.Camera{Target: mgl64.Vec3{500, 3 * 170, 500}, Distance: 1500}
	if c := show(t, r, frame, land, camera).RGBAAt(100, 100); c.B < c.R {
		t.Errorf("over the true summit there is %v", c)
	}
	uploads := r.ground.heights.version
	land.Exaggeration = 3
	if c := show(t, r, frame, land, camera).RGBAAt(100, 100); c.R/2 < c.G || r.ground.heights.version != uploads {
		t.Errorf("the stretched summit is %v, or the heights were uploaded again", c)
	}
}

func TestTintWashesLandAndWaterAndHasAnOutline(t *testing.T) {
	r, frame := openRenderer(t)
	land := landOf(t, quarters)
	// The north is tinted, by a picture that is part of a wider one.
	tint := image.NewAlpha(image.Rect(0, 0, 9, 5))
	for x := range 9 {
		tint.SetAlpha(x, 0, color.Alpha{255})
		tint.SetAlpha(x, 1, color.Alpha{255})
	}
	for mode := range view.Mode(len(view.Natural.Choices())) {
		frame.Settings.Mode = mode
		land.Tint = nil
		plain := show(t, r, frame, land, overhead)
		land.Tint = tint.SubImage(image.Rect(2, 0, 6, 5)).(*image.Alpha)
		tinted := show(t, r, frame, land, overhead)
		for _, x := range []int{50, 150} {
			line := 0
			for y := range 100 {
				if c := tinted.RGBAAt(x, y); min(c.R, c.G, c.B) > 210 && y > 10 {
					line++
				}
			}
			if c := tinted.RGBAAt(x, 30); c.R < c.G+30 || line < 1 || line > 3 {
				t.Errorf("mode %d: column %d is washed %v, with a line of %d pixels", mode, x, c, line)
			}
		}
		if xvfb.Differing(plain, tinted, image.Rect(0, 110, 200, 200)) > 0 {
			t.Errorf("mode %d: the south changed", mode)
		}
	}
}

func TestShadowsAndHeightsNeverGoStale(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Sun.Hour = 17.5
	land := landOf(t, hill)
	land.Levels.Top = 5
	for name, edit := range map[string]func(){
		"summit":       func() { land.Levels.Top = 200 },
		"exaggeration": func() { land.Exaggeration = 2 },
		"heights in place": func() {
			clear(land.Map.Heights[:5000])
			testtool.Must(t, land.Relief.Measure(t.Context(), land.Map))
		},
	} {
		show(t, r, frame, land, overhead)
		edit()
		got := show(t, r, frame, land, overhead)
		r.land = new(Land)
		r.forgetCanvases()
		if xvfb.Differing(got, show(t, r, frame, land, overhead), got.Rect) > 0 {
			t.Errorf("the picture is stale after a change of %s", name)
		}
	}
}

func TestCamerasStayAboveLakes(t *testing.T) {
	land := landOf(t, func(x, z float64) (float64, terrain.Mark) { return 10 + math.Hypot(x-500, z-500)/10, 0 })
	land.Water = &water.Water{Lakes: []water.Lake{{Level: 30}}}
	for _, h := range land.Map.Heights {
		surface := float32(water.Dry)
		if h < 30 {
			surface = 30
		}
		land.Water.Surface = append(land.Water.Surface, surface)
	}
	if lake, bank := land.Height(505, 500), land.Height(800, 500); lake != 30 || bank != 40 {
		t.Errorf("the lake is at %g m, and its bank at %g m", lake, bank)
	}
}
