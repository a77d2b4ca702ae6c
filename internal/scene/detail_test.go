package scene

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/document"
	"terrainview/internal/testtool"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/world"
)

// erodedLand is 12 km wide, and has 94 m between its samples.
const erodedLand = "format = 2; tiles = [30, 23]; tile-size = 400; height = 900; " +
	"resolution = 129; erosion-grid = 65; erosion = 0.6"

var screenSize = image.Pt(1280, 720)

func detailOf(t *testing.T, lines string) (*Detail, document.Document) {
	t.Helper()
	doc, err := document.Decode([]byte(strings.ReplaceAll(lines, "; ", "\n")), "")
	testtool.Must(t, err)
	return NewDetail(doc.Subject(), doc.Land.Side(), world.Request{Surveys: new(world.Surveys)}), doc
}

func drawingOf(t *testing.T, recipe world.Recipe) *render.Land {
	t.Helper()
	w, err := new(world.Builder).Build(t.Context(), recipe, world.Request{}, nil)
	testtool.Must(t, err)
	width, depth := recipe.Extent()
	return &render.Land{Map: w.Map, Relief: w.Relief, Levels: w.Levels, Extent: mgl64.Vec2{width, depth}}
}

func TestOnlyLandThatStaysTheSameIsRefined(t *testing.T) {
	const large = "format = 2; tiles = 150; tile-size = 400; "
	for lines, want := range map[string]int{
		"format = 2":                   0,
		large:                          0,
		"format = 2; resolution = 257": 0, // its samples are under a metre apart already
		"format = 2; resolution = 65":  2,
		large + "resolution = 1025":    6,
		large + "resolution = 17":      maxLevels,

		large + "resolution = 1025; endless = true":                    0,
		large + "resolution = 513; erosion = 1":                        7,
		large + "resolution = 257; erosion = 1":                        0,
		large + "resolution = 1025; erosion = 1; erosion-grid = 'map'": 0,
	} {
		if detail, _ := detailOf(t, lines); len(detail.levels) != want {
			t.Errorf("%s has %d levels, want %d", lines, len(detail.levels), want)
		}
	}
}

func TestAnInsetIsThatPartOfAnExport(t *testing.T) {
	detail, doc := detailOf(t, erodedLand)
	plot := Plot{Level: 2, Region: world.Region{X: 96, Z: 160, Cols: 200, Rows: 150}}
	inset, err := detail.Build(t.Context(), plot)
	testtool.Must(t, err)
	doc.Land.Resolution = new(513)
	whole, err := world.Build(t.Context(), doc.Land, nil)
	testtool.Must(t, err)
	if !slices.Equal(inset.Map.Heights, plot.Region.Of(whole.Map).Heights) {
		t.Error("the heights differ")
	}
	if want := image.Pt(whole.Map.Cols-1, whole.Map.Rows-1); inset.Cells != want {
		t.Errorf("the inset is of %v cells, want %v", inset.Cells, want)
	}
}

func TestPlotsGetFinerAsTheCameraComesNear(t *testing.T) {
	detail, doc := detailOf(t, strings.Replace(erodedLand, "129", "1025", 1))
	land := drawingOf(t, doc.Land.Coarsened(65))
	for _, rig := range []view.Rig{view.Orbit, view.Fly, view.Top} {
		var counts []int
		for zoom := 0.5; zoom < 1000; zoom *= 1.5 {
			pose := view.Pose{Rig: rig, Pitch: 40, Zoom: zoom, Target: [2]float64{0.4, 0.6}}
			camera := pose.Camera(land, 16.0/9).Above(land)
			if rig == view.Top && zoom > 100 {
				break
			}
			counts = append(counts, len(detail.Plots(land, camera, screenSize, nil)))
		}
		if counts[0] != 0 || !slices.IsSorted(counts) || counts[len(counts)-1] != len(detail.levels) {
			t.Errorf("rig %d has %v of %d levels", rig, counts, len(detail.levels))
		}
	}
}

func TestAWalkerStandsOnEveryLevel(t *testing.T) {
	detail, doc := detailOf(t, erodedLand)
	land := drawingOf(t, doc.Land)
	random := rand.New(rand.NewPCG(1, 2))
	camera := view.Camera{Rig: view.Walk, Target: mgl64.Vec3{300, 0, 300}}
	var plots []Plot
	for range 300 {
		camera.Turn(120*random.NormFloat64(), 30*random.NormFloat64())
		camera.Target = camera.Target.Add(camera.Stride(0, 0, 1).Mul(200 * random.ExpFloat64()))
		camera = camera.Above(land)
		plots = detail.Plots(land, camera, screenSize, plots)
		if len(plots) != len(detail.levels) {
			t.Fatalf("%v has %d levels of %d", camera, len(plots), len(detail.levels))
		}
		if again := detail.Plots(land, camera, screenSize, plots); !slices.Equal(again, plots) {
			plots = again // a new level reaches a little further the second time
			if !slices.Equal(detail.Plots(land, camera, screenSize, plots), plots) {
				t.Fatalf("the plots of %v never settle", camera)
			}
		}
		for i, plot := range plots {
			whole := detail.levels[i].Whole()
			spacingX, spacingZ := detail.levels[i].Spacing()
			eye := camera.Eye()
			foot := world.Region{X: int(eye.X() / spacingX), Z: int(eye.Z() / spacingZ), Cols: 1, Rows: 1}
			if !whole.Contains(plot.Region) || !plot.Region.Contains(foot.Padded(render.InsetFeather).Within(whole)) {
				t.Fatalf("%v does not hold %v well within it", plot, foot)
			}
		}
	}
}
