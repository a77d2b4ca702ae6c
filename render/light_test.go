package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/xvfb"
	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
	"terrainview/terrain/water"
)

// plain is level ground, 10 m above the sea.
func plain(_, _ float64) (float64, terrain.Mark) { return 10, 0 }

// island is a hill in the sea.
func island(x, z float64) (float64, terrain.Mark) {
	height, _ := hill(x, z)
	return height - 40, 0
}

// paintedLand is landOf in one colour.
func paintedLand(t *testing.T, sample func(x, z float64) (float64, terrain.Mark), c material.Color) *Land {
	land := landOf(t, sample)
	land.Palette = NewPalette(func(_, _ float32) material.Color { return c })
	return land
}

// flying returns a camera halfway from west to east. Angles are in degrees.
func flying(y, z, yaw, pitch float64) view.Camera {
	return view.Camera{Rig: view.Fly, Target: mgl64.Vec3{500, y, z}, Yaw: yaw, Pitch: pitch}
}

// difference is the most by which two colours differ in a channel.
func difference(a, b color.RGBA) int {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B))
}

// sharpestStep returns the greatest difference between neighbours in a column of a picture.
func sharpestStep(picture *image.RGBA, x, fromY, toY int) (step int) {
	for y := fromY; y < toY; y++ {
		step = max(step, difference(picture.RGBAAt(x, y), picture.RGBAAt(x, y+1)))
	}
	return step
}

func TestTheSkyIsBlueByDayRedAtDawnAndDuskAndDarkAtNight(t *testing.T) {
	r, frame := openRenderer(t)
	land := landOf(t, plain)
	skyAt := func(hour, yaw, pitch float64) color.RGBA {
		frame.Settings.Sun.Hour = hour
		return show(t, r, frame, land, flying(20, 500, yaw, pitch)).RGBAAt(100, 100)
	}
	if c := skyAt(12, 0, -30); c.B < c.G+30 || c.G < c.R+15 {
		t.Errorf("at noon the sky is %v", c)
	}
	for hour, yaw := range map[float64]float64{4.9: 90, 19.1: -90} {
		if c := skyAt(hour, yaw, -1); int(c.R) < int(c.G)+30 || int(c.R) < int(c.B)+60 {
			t.Errorf("at %g the horizon is %v", hour, c)
		}
		if c := skyAt(hour, yaw, -70); c.B <= c.R {
			t.Errorf("at %g the zenith is %v", hour, c)
		}
	}
	if c := skyAt(0, 0, -30); c.B > 80 || c.B <= c.R {
		t.Errorf("at midnight the sky is %v", c)
	}
}

func TestDistanceIsBluer(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Haze = 0.6
	land := paintedLand(t, plain, material.Color{70, 60, 50})
	for _, frame.Settings.Quality = range []view.Quality{view.Low, view.Medium} {
		picture := show(t, r, frame, land, flying(40, 990, 0, 15))
		near, far := picture.RGBAAt(100, 195), picture.RGBAAt(100, 33)
		if int(far.B)-int(far.R) < int(near.B)-int(near.R)+15 {
			t.Errorf("at quality %d the ground is %v near by, and %v far off", frame.Settings.Quality, near, far)
		}
	}
}

func TestALowCameraSeesNoEdgeToTheMap(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Sun.Hour = 12
	for name, land := range map[string]*Land{
		"land": paintedLand(t, plain, material.Color{60, 90, 40}),
		"sea":  landOf(t, island),
	} {
		// The edge is 100 m to the north, and so in the middle of the picture. The horizon is near its top.
		picture := show(t, r, frame, land, flying(37, 100, 0, 15))
		if step := sharpestStep(picture, 100, 60, 199); step > 16 {
			t.Errorf("the %s has a step of %d", name, step)
		}
		if beyond, sky := picture.RGBAAt(100, 60), picture.RGBAAt(100, 5); difference(beyond, sky) < 40 {
			t.Errorf("beyond the edge the %s is %v, and the sky is %v", name, beyond, sky)
		}
	}
}

func TestCloudsFadeTowardTheHorizon(t *testing.T) {
	r, frame := openRenderer(t)
	land, camera := landOf(t, plain), flying(12, 500, 0, -17)
	open := show(t, r, frame, land, camera)
	frame.Settings.Clouds = 1
	cloudy := show(t, r, frame, land, camera)
	// The horizon is at row 194.
	if high := xvfb.Differing(open, cloudy, image.Rect(0, 0, 200, 100)); high < 0.8 {
		t.Errorf("clouds cover only %.2f of the sky", high)
	}
	if low := xvfb.Differing(open, cloudy, image.Rect(0, 193, 200, 194)); low > 0 {
		t.Errorf("clouds cover %.2f of the horizon", low)
	}
}

func TestWaterMirrorsLandDeepensInColourAndFoamsAtTheShore(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.Medium
	frame.Settings.Sun.Hour = 12
	frame.Settings.Wind.Strength = 0
	land := paintedLand(t, island, material.Color{255, 30, 0})
	picture := show(t, r, frame, land, flying(10, 990, 0, 0))
	if below, beside := picture.RGBAAt(100, 125), picture.RGBAAt(3, 125); below.R < below.B || beside.R > beside.B {
		t.Errorf("the sea is %v below the red hill, and %v beside it", below, beside)
	}

	beach := func(_, z float64) (float64, terrain.Mark) { return (300 - z) / 25, 0 }
	land = paintedLand(t, beach, material.Color{90, 80, 60})
	picture = show(t, r, frame, land, overhead)
	shallow, deep := picture.RGBAAt(100, 90), picture.RGBAAt(100, 190)
	if shallow.G < deep.G+15 || deep.B < deep.G+15 {
		t.Errorf("shallow water is %v, and deep water %v", shallow, deep)
	}
	var whitest uint8
	for y := 55; y < 70; y++ {
		whitest = max(whitest, picture.RGBAAt(100, y).R)
	}
	if ground := picture.RGBAAt(100, 30); whitest < ground.R+50 {
		t.Errorf("the shore has %d of red at most, beside ground of %v", whitest, ground)
	}
}

// riverLand falls to the south by some metres in each, with a river 60 m wide down its middle.
func riverLand(t *testing.T, fall float64) *Land {
	height := func(z float64) float64 { return 10 + fall*(1000-z) }
	slope := func(_, z float64) (float64, terrain.Mark) { return height(z), 0 }
	land := paintedLand(t, slope, material.Color{60, 50, 30})
	var river water.River
	for z := 0.0; z <= 1000; z += 10 {
		river.Points = append(river.Points, [3]float32{500, float32(height(z)), float32(z)})
		river.Widths = append(river.Widths, 60)
	}
	land.Rivers = NewRivers(&water.Water{Surface: make([]float32, 101*101), Rivers: []water.River{river}}, land.Map)
	return land
}

func TestRiversWhitenWhereSteepAndFlowDownstream(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Waves = true
	frame.Settings.Chart = view.Chart{Contours: view.Never, Grid: view.Never}
	// A pixel is a metre.
	top := view.Camera{Rig: view.Top, Target: mgl64.Vec3{500, 0, 500}}
	top.Distance = 100 / math.Tan(top.FieldOfView()/2)
	meanRed := func(picture *image.RGBA) (mean int) {
		for y := range 200 {
			mean += int(picture.RGBAAt(100, y).R)
		}
		return mean / 200
	}
	steep := riverLand(t, 0.6)
	calm, before := show(t, r, frame, riverLand(t, 0.001), top), show(t, r, frame, steep, top)
	if meanRed(before) < meanRed(calm)+60 {
		t.Errorf("rapids have %d of red, and calm water %d", meanRed(before), meanRed(calm))
	}

	frame.Time = 0.5
	after := show(t, r, frame, steep, top)
	best, least := 0, math.MaxInt
	for south := -30; south <= 30; south++ {
		sum := 0
		for y := 30; y < 170; y++ {
			sum += difference(before.RGBAAt(100, y), after.RGBAAt(100, y+south))
		}
		if sum < least {
			best, least = south, sum
		}
	}
	if best < 3 {
		t.Errorf("the foam moved %d m downstream", best)
	}
}

func TestATreeNearTheCameraHasASharpShadow(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.Medium
	frame.Settings.Sun.Hour = 12
	land := paintedLand(t, plain, material.Color{200, 200, 200})
	land.Objects = NewObjects(land.Extent, []scatter.Object{{X: 500, Y: 10, Z: 500, Height: 6}})
	// A pixel is 2 cm, and a texel of the whole map's shadows 25 of those. The tree is just out of the picture.
	picture := show(t, r, frame, land, flying(16, 496.5, 0, 89))
	if step := sharpestStep(picture, 100, 0, 120); step < 25 {
		t.Errorf("the shadow's edge has a step of only %d", step)
	}
}

func TestUnlitGroundHasItsOwnColour(t *testing.T) {
	r, frame := openTopView(t)
	frame.Unlit = true
	for _, c := range []material.Color{{4, 12, 25}, {50, 90, 128}, {170, 215, 255}} {
		land := paintedLand(t, hill, c)
		got := show(t, r, frame, land, frame.Settings.Pose.Camera(land, 1)).RGBAAt(90, 90)
		if difference(got, color.RGBA{c[0], c[1], c[2], 255}) > 1 {
			t.Errorf("%v shows as %v", c, got)
		}
	}
}

func TestTheFilterSmoothsEdges(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.Medium
	frame.Antialias = true
	ideal := mustCapture(t, r, frame)
	var wrong [2]int
	for i := range wrong {
		frame.Antialias = i == 1
		if err := r.Draw(frame); err != nil {
			t.Fatal(err)
		}
		picture := ReadPixels(frame.Size)
		for y := range frame.Size.Y {
			for x := range frame.Size.X {
				d := difference(picture.RGBAAt(x, y), ideal.RGBAAt(x, y))
				wrong[i] += d * d
			}
		}
	}
	if wrong[1] >= wrong[0] {
		t.Errorf("the squared error is %d without the filter, and %d with it", wrong[0], wrong[1])
	}
}

func TestTheGroundHasEnoughTextureUnits(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.High
	frame.Settings.Clouds = 0.5
	land := landOf(t, quarters)
	cover(t, land, checked())
	land.Roads = image.NewAlpha(image.Rect(0, 0, 2, 2))
	land.Objects = r.land.Objects
	s := newShot(frame, land, false, image.Rectangle{Max: frame.Size}, mgl64.Vec2{})
	r.programs.everywhere = append(s.developed(), constants...)
	program := useTerrain(s, &r.programs, "DEFERRED")
	used := 0
	for sampler := range samplerUnits {
		if uniform(program, sampler) >= 0 {
			used++
		}
	}
	if used == 0 || used > 14 { // two are for the finer ground near the camera
		t.Errorf("it uses %d of 16: %v", used, r.programs.takeError())
	}
}

func TestRiversRunUnseenUnderSnow(t *testing.T) {
	r, frame := openRenderer(t)
	shows := func(ground material.Color) int {
		land := riverLand(t, 0.001)
		cover(t, land, material.Layer{Color: ground, Roughness: 1})
		dry := *land
		dry.Rivers = nil
		with, without := unlitTop(t, r, frame, land, 500, 500, 200), unlitTop(t, r, frame, &dry, 500, 500, 200)
		return difference(with.RGBAAt(100, 100), without.RGBAAt(100, 100))
	}
	if got := shows(material.Temperate.Materials()[material.Sand].Color); got < 20 {
		t.Errorf("a river changes sand by only %d", got)
	}
	if got := shows(material.Temperate.Materials()[material.Snow].Color); got > 1 {
		t.Errorf("a river changes snow by %d", got)
	}
}
