package viewer

import (
	"image"
	"math"
	"runtime"
	"strings"
	"testing"

	"terrainview/internal/document"
	"terrainview/internal/testtool"
	"terrainview/internal/xvfb"
	"terrainview/render"
	"terrainview/terrain/world"
)

var pictureSize = image.Pt(480, 320)

func documentOf(t *testing.T, lines string) document.Document {
	t.Helper()
	doc, err := document.Decode([]byte(strings.ReplaceAll(lines, "; ", "\n")), "")
	testtool.Must(t, err)
	return doc
}

// shoot draws a recipe as the window does in motion. At low quality, no edge filter can hide a crack.
func shoot(t *testing.T, lines string) *image.RGBA {
	t.Helper()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	offscreen, err := OpenOffscreen(t.Context(), documentOf(t, "quality = 'low'; "+lines), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer offscreen.Close()
	if err := offscreen.Frame(pictureSize, 0); err != nil {
		t.Fatal(err)
	}
	return render.ReadPixels(pictureSize)
}

func brightness(picture *image.RGBA, area image.Rectangle) (mean float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			mean += float64(picture.RGBAAt(x, y).G) / float64(area.Dx()*area.Dy())
		}
	}
	return mean
}

func TestShadowsFollowTheSun(t *testing.T) {
	xvfb.Start(t)
	// A tower on a level plain, from above. Only a cast shadow can darken the plain.
	const tower = "resolution = 129; height = 40; palette = 'lunar'; sea-level = -50; " +
		"island = 1; island-coast = 0.9; island-peak = 2; octaves = 1; scale = 1000; " +
		"curve = '0,0 1.6,0 1.8,1.5 3,1.5'; yaw = 0; pitch = 90; haze = 0; "
	centre := pictureSize.Div(2)
	beside := func(x int) image.Rectangle { return image.Rect(x-10, -10, x+10, 10).Add(centre) }
	morning, evening := shoot(t, tower+"sun = 7"), shoot(t, tower+"sun = 17")
	if west, east := brightness(morning, beside(-70)), brightness(morning, beside(70)); west > 0.8*east {
		t.Errorf("in the morning the west has %.0f and the east %.0f", west, east)
	}
	if west, east := brightness(evening, beside(-70)), brightness(evening, beside(70)); east > 0.8*west {
		t.Errorf("in the evening the west has %.0f and the east %.0f", west, east)
	}
}

func TestThingsMoveOnlyWhenAsked(t *testing.T) {
	xvfb.Start(t)
	const plain = "height = 4; sea-level = 0; summit = 9; "
	const meadow = plain + "camera = 'walk'; pitch = 25; wind = 1; "
	for name, c := range map[string]struct{ scene, mover string }{
		"grass":         {meadow, "grass = true"},
		"grass in sine": {meadow + "gusts = 'sines'; ", "grass = true"},
		"water":         {"sea-level = 60; zoom = 5; pitch = 12; wind = 1; ", "waves = true"},
		"clouds":        {"pitch = -50; camera = 'walk'; ", "clouds = 0.5"},
		"cloud shadows": {plain + "pitch = 40; zoom = 12; ", "clouds = 0.5"},
	} {
		all := image.Rectangle{Max: pictureSize}
		moving := c.scene + c.mover
		if moved := xvfb.Differing(shoot(t, moving), shoot(t, moving+"; time = 9"), all); moved < 0.02 {
			t.Errorf("%s changed only %.3f of the picture", name, moved)
		}
		if moved := xvfb.Differing(shoot(t, c.scene), shoot(t, c.scene+"time = 9"), all); moved > 0 {
			t.Errorf("without %s, %.3f of the picture changed", name, moved)
		}
	}
}

func TestNoSkyShowsBetweenChunks(t *testing.T) {
	xvfb.Start(t)
	// Rough desert fills the picture at several levels of detail. It is warm even in shadow, so any blue is a crack.
	const land = "resolution = 2000; octaves = 8; height = 12; palette = 'desert'; sea-level = -50; summit = 20; " +
		"haze = 0; camera = 'fly'; pitch = 36; zoom = 14; "
	places := []string{"yaw = 20", "yaw = 135; target = [0.47, 0.52]", "endless = true; target = [-4e6, 9e6]"}
	for _, place := range places {
		picture := shoot(t, land+place)
		for i := 0; i < len(picture.Pix); i += 4 {
			if red, blue := picture.Pix[i], picture.Pix[i+2]; blue > red {
				t.Errorf("%s: sky at pixel %d", place, i/4)
				break
			}
		}
	}
}

func TestLevelOfDetailHardlyChangesThePicture(t *testing.T) {
	xvfb.Start(t)
	// Colours by height show the shape. Specks of snow on rock would magnify shifts of less than a pixel.
	const land = "resolution = 1025; octaves = 8; persistence = 0.5; lacunarity = 2; view = 'height'; "
	coarse, full := shoot(t, land), shoot(t, land+"lod = false")
	var mean float64
	for i := range full.Pix {
		mean += math.Abs(float64(coarse.Pix[i])-float64(full.Pix[i])) / float64(len(full.Pix)*3/4)
	}
	if mean == 0 || mean > 2 {
		t.Errorf("the mean difference is %.2f of 255", mean)
	}
}

func TestNorthIsUpAndEastIsRight(t *testing.T) {
	xvfb.Start(t)
	const land = "octaves = 1; scale = 14; view = 'height'; yaw = 0; pitch = 90; haze = 0; height = 5; " +
		"resolution = 65; normalize = true; sea-level = -0.01; summit = 5.9; seed = 3"
	w, err := world.Build(t.Context(), documentOf(t, land).Land, nil)
	if err != nil {
		t.Fatal(err)
	}
	picture := shoot(t, land)
	// The block fills the picture's height, but for its margin. Only the peak is white.
	side := float64(pictureSize.Y) / 1.08
	for i, h := range w.Map.Heights {
		x, z := float64(i%65)/64-0.5, float64(i/65)/64-0.5
		pixel := picture.RGBAAt(pictureSize.X/2+int(0.97*x*side), pictureSize.Y/2+int(0.97*z*side))
		if white := pixel.B > 185 && pixel.R > 185; h == 5 && !white || h < 4 && white {
			t.Fatalf("height %g at %.2f, %.2f shows as %v", h, x, z, pixel)
		}
	}
}

func TestALargePictureIsItsTilesJoined(t *testing.T) {
	xvfb.Start(t)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	recipe := documentOf(t, "quality = 'low'; zoom = 12; regions = 30; clouds = 0.3")
	offscreen, err := OpenOffscreen(t.Context(), recipe, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer offscreen.Close()
	size := image.Pt(2600, 200)
	tiled, err := offscreen.Picture(size, 0)
	if err == nil {
		err = offscreen.Frame(size, 0)
	}
	if differing := xvfb.Differing(tiled, render.ReadPixels(size), tiled.Rect); err != nil || differing > 0.01 {
		t.Errorf("%.3f of the pixels differ: %v", differing, err)
	}
}
