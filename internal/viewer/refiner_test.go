package viewer

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/scene"
	"terrainview/internal/testtool"
	"terrainview/internal/xvfb"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// roughDesert is 8 km wide, with 62 m between its samples and bumps that are far smaller.
const roughDesert = "tile-size = 400; resolution = 129; octaves = 11; lacunarity = 2; persistence = 0.55; " +
	"height = 300; palette = 'desert'; sea-level = -900; summit = 900; haze = 0; "

// roughness returns the mean difference in green between each pixel and the next.
func roughness(picture *image.RGBA) (mean float64) {
	for i := 5; i < len(picture.Pix); i += 4 {
		mean += math.Abs(float64(picture.Pix[i])-float64(picture.Pix[i-4])) / float64(len(picture.Pix)/4)
	}
	return mean
}

func TestNearLandShowsMoreDetailAndNoCracks(t *testing.T) {
	xvfb.Start(t)
	// The land fills the picture, over the edges of several insets. It is warm even in shadow, so any blue is a crack.
	const near = roughDesert + "camera = 'fly'; pitch = 32; zoom = 50; "
	refined, plain := shoot(t, near), shoot(t, near+"refine = false")
	if roughness(refined) < 1.5*roughness(plain) {
		t.Errorf("refining took the roughness from %.2f to %.2f", roughness(plain), roughness(refined))
	}
	for i := 0; i < len(refined.Pix); i += 4 {
		if red, blue := refined.Pix[i], refined.Pix[i+2]; blue > red {
			t.Fatalf("sky at pixel %d", i/4)
		}
	}
}

func TestALongFlightHasNoPopsAndKeepsToItsBudget(t *testing.T) {
	doc := documentOf(t, "tile-size = 3000; resolution = 1025; octaves = 1")
	w, err := new(world.Builder).Build(t.Context(), doc.Land.Coarsened(33), world.Request{}, nil)
	testtool.Must(t, err)
	land := &render.Land{Map: w.Map, Relief: w.Relief, Extent: mgl64.Vec2{60e3, 60e3}}
	bytesBefore := liveBytes()
	woken := make(chan struct{}, 1000)
	r := refiner{wake: func() { woken <- struct{}{} }}
	defer r.close()
	r.start(scene.NewDetail(doc.Subject(), doc.Land.Side(), world.Request{}))

	const frameSeconds = 1.0 / 30
	frame := render.Frame{Size: image.Pt(1280, 720), Camera: view.Camera{Rig: view.Fly, Yaw: 135, Pitch: 20}}
	opacities, built := map[*render.Inset]float64{}, 0
	advance := func() {
		if r.built != nil {
			<-woken
			built++
		}
		r.update(land, frame, frameSeconds)
		changes, next := opacities, map[*render.Inset]float64{}
		for _, in := range r.shown {
			changes[in.Inset] -= in.Opacity
			next[in.Inset] = in.Opacity
		}
		for _, change := range changes {
			if math.Abs(change) > 1.01*frameSeconds/fadeSeconds {
				t.Fatalf("an opacity jumped by %g", change)
			}
		}
		opacities = next
		if len(r.shown) > render.MaxInsets {
			t.Fatalf("%d insets are on show", len(r.shown))
		}
	}
	for along := 1000.0; along < 50e3; along += 400 {
		frame.Camera.Target = mgl64.Vec3{along, land.Height(along, along) + 30, along}
		advance()
	}
	// One inset more than those on show may be under way.
	const budget = 8*(render.MaxInsets+1)*render.InsetSide*render.InsetSide + 8<<20
	if held := liveBytes() - bytesBefore; held > budget || built < 3*render.MaxInsets {
		t.Errorf("%d insets left %d MB, of at most %d", built, held>>20, budget>>20)
	}
	for frames := 0; r.busy(); frames++ {
		advance()
		if frames > 1000 {
			t.Fatal("the insets never settle")
		}
	}
	if len(r.shown) != 6 || slices.ContainsFunc(r.shown, func(in render.ShownInset) bool { return in.Opacity < 1 }) {
		t.Errorf("it settled on %v", r.shown)
	}
}

func TestTheWindowRefinesUntilAnEdit(t *testing.T) {
	d := driveSmall(t, roughDesert+"tiles = 3; camera = 'walk'")
	refiner, doc := &d.display.refiner, d.session.Document()
	isRefined := func() bool { return len(refiner.shown) == 3 && !refiner.busy() }
	d.until("refining", isRefined)
	if d.moving() {
		t.Error("frames keep coming")
	}
	finest, eye := refiner.shown[0], d.display.drawn.Camera.Eye()
	cornerX, cornerZ := float64(finest.Region.X)*finest.Map.SpacingX, float64(finest.Region.Z)*finest.Map.SpacingZ
	if over := eye.Y() - finest.Map.Surface(eye.X()-cornerX, eye.Z()-cornerZ); math.Abs(over-view.EyeHeight) > 1e-3 {
		t.Errorf("the eye is %g m over the finest land", over)
	}

	edit := func(change func()) {
		before := d.display.scene
		change()
		d.until("a new scene", func() bool { return d.display.scene != before })
	}
	edit(func() { doc.Land.Summit = new(800.0) })
	if len(refiner.shown) == 0 || refiner.shown[0] != finest {
		t.Error("an edit that leaves the heights alone took the insets away")
	}
	edit(func() { doc.Land.Seed++ })
	if len(refiner.shown) > 0 {
		t.Error("the old land's insets lie on the new")
	}
	d.until("refining the new land", func() bool { return len(refiner.shown) > 0 })
	doc.View.Refine = false
	d.step()
	if len(refiner.shown) > 0 || refiner.busy() {
		t.Error("refining did not stop")
	}
}

func TestAStrokeTakesTheInsetsAwayAtOnce(t *testing.T) {
	d := driveSmall(t, "format = 2; resolution = 101; sea-level = -100; zoom = 3; "+
		"step = [{kind = 'sculpt', stroke = [{points = [[40, 40]], radius = 15, amount = 12}]}]")
	refiner, built := &d.display.refiner, d.display.scene
	d.until("refining", func() bool { return len(refiner.shown) > 0 })
	op, _ := d.session.Document().Land.Find[*step.Sculpt]()
	longer := *op.Strokes[0]
	longer.Points = append(slices.Clip(longer.Points), [2]float64{100, 100})
	op.Strokes = sculpt.WithLast(op.Strokes, longer)

	d.until("the stroke", func() bool { return d.display.view.Height(100, 100) > 0 })
	if len(refiner.shown) > 0 || d.display.scene != built {
		t.Error("the old insets lie over the stroke, or it waited for a build")
	}
	d.until("refining the stroke", func() bool { return len(refiner.shown) > 0 && !refiner.busy() })
	if height := d.display.view.Height(100, 100); math.Abs(height-12) > 0.01 {
		t.Errorf("refined, the stroke's end is at %g m", height)
	}
}
