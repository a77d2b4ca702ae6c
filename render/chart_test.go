package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/xvfb"
	"terrainview/render/view"
	"terrainview/terrain/material"
)

// openTopView is openRenderer for the top view with no lines on it, of tall green land that is half under the sea.
func openTopView(t *testing.T) (*Renderer, Frame) {
	r, frame := openRenderer(t)
	land := *r.land
	land.Exaggeration = 8
	land.Levels.Sea = (land.Relief.Range.Min + land.Relief.Range.Max) / 2
	land.Palette = NewPalette(func(_, _ float32) material.Color { return material.Color{40, 110, 40} })
	land.Lines = nil
	if err := r.SetLand(&land); err != nil {
		t.Fatal(err)
	}
	frame.Size = image.Pt(400, 300)
	frame.Settings.Pose.Rig = view.Top
	frame.Settings.Chart = view.Chart{Contours: view.Never, Grid: view.Never, Opacity: 1}
	frame.Camera = frame.Settings.Pose.Camera(&land, 4.0/3)
	return r, frame
}

func TestTheTopViewShowsATracedPictureTrueToScale(t *testing.T) {
	r, frame := openTopView(t)
	quarters := [4]color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}}
	frame.Tracing = image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i, c := range quarters {
		quarter := image.Rect(0, 0, 128, 128).Add(image.Pt(i%2*128, i/2*128))
		draw.Draw(frame.Tracing, quarter, image.NewUniform(c), image.Point{}, draw.Src)
	}
	// The map is 200 pixels across, wherever the heights are, and off the middle.
	side := r.land.Extent.X()
	frame.Camera.Distance = side * 150 / 200 / math.Tan(frame.Camera.FieldOfView()/2)
	frame.Camera.Target = mgl64.Vec3{0.75 * side, 0, 0.4 * side}
	onMap := image.Rect(50, 70, 250, 270)

	picture := mustCapture(t, r, frame)
	for y := range frame.Size.Y {
		for x := range frame.Size.X {
			shown, p := slices.Index(quarters[:], picture.RGBAAt(x, y)), image.Pt(x, y).Sub(onMap.Min)
			want := p.X/100 + p.Y/100*2
			if !image.Pt(x, y).In(onMap) {
				want = -1
			} else if p.X == 99 || p.X == 100 || p.Y == 99 || p.Y == 100 {
				continue // two quarters blend
			}
			if shown != want {
				t.Fatalf("pixel %d, %d is %v, of quarter %d and not %d", x, y, picture.At(x, y), shown, want)
			}
		}
	}
}

func TestATracedPictureLetsTheLandShowThrough(t *testing.T) {
	r, frame := openTopView(t)
	bare := mustCapture(t, r, frame).RGBAAt(200, 150)
	frame.Tracing = image.NewRGBA(image.Rect(0, 0, 1, 1))
	frame.Tracing.Set(0, 0, color.NRGBA{255, 0, 0, 128})
	frame.Settings.Chart.Opacity = 0.5
	got := mustCapture(t, r, frame).RGBAAt(200, 150)
	if math.Abs(float64(got.R)-(0.75*float64(bare.R)+64)) > 2 || math.Abs(float64(got.G)-0.75*float64(bare.G)) > 2 {
		t.Errorf("a quarter of red over %v gave %v", bare, got)
	}
}

func TestTheGridHasARoundSpacingThatFollowsTheZoom(t *testing.T) {
	r, frame := openTopView(t)
	// On plain black, whatever else shows is the grid.
	frame.Tracing = image.NewRGBA(image.Rect(0, 0, 1, 1))
	frame.Tracing.Set(0, 0, color.Black)
	frame.Settings.Chart.Grid = view.InTopView
	for _, c := range []struct{ metresPerPixel, step float64 }{{0.25, 10}, {0.1, 5}, {0.004, 0.2}} {
		frame.Camera.Distance = 150 * c.metresPerPixel / math.Tan(frame.Camera.FieldOfView()/2)
		// Lines cross in the middle of pixel 200, 150.
		frame.Camera.Target = mgl64.Vec3{100 - c.metresPerPixel/2, 0, 90 - c.metresPerPixel/2}
		picture := mustCapture(t, r, frame)
		apart := int(math.Round(c.step / c.metresPerPixel))
		for y := range frame.Size.Y {
			for x := range frame.Size.X {
				if lit := picture.RGBAAt(x, y).R > 50; lit != ((x-200)%apart == 0 || (y-150)%apart == 0) {
					t.Fatalf("with a line every %g m, pixel %d, %d is %v", c.step, x, y, picture.At(x, y))
				}
			}
		}
	}
}

func TestContoursAndTheGridShowWhereTheyAreAskedFor(t *testing.T) {
	r, frame := openTopView(t)
	for _, rig := range []view.Rig{view.Top, view.Orbit} {
		frame.Settings.Pose.Rig = rig
		frame.Camera = frame.Settings.Pose.Camera(r.land, 4.0/3)
		plain := mustCapture(t, r, frame)
		for _, showing := range []*view.Showing{&frame.Settings.Chart.Contours, &frame.Settings.Chart.Grid} {
			for choice, want := range map[view.Showing]bool{view.Always: true, view.InTopView: rig == view.Top} {
				*showing = choice
				if shows := !slices.Equal(plain.Pix, mustCapture(t, r, frame).Pix); shows != want {
					t.Errorf("rig %d with %+v: lines show is %v", rig, frame.Settings.Chart, shows)
				}
			}
			*showing = view.Never
		}
	}
}

func TestTheTopViewIsTheSameInTiles(t *testing.T) {
	r, frame := openTopView(t)
	frame.Settings.Chart = view.Chart{}
	frame.Size = image.Pt(512, 512) // the grain of clouds repeats every 256 pixels from the corner of a tile
	frame.Settings.Clouds = 0.3
	whole := mustCapture(t, r, frame)
	r.limits.pictureSide = 256
	if differing := xvfb.Differing(whole, mustCapture(t, r, frame), whole.Rect); differing > 0.005 {
		t.Errorf("%.3f of the pixels differ", differing)
	}
}
