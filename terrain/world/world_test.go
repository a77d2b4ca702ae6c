package world_test

import (
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"terrainview/assets"
	"terrainview/internal/document"
	"terrainview/internal/setting"
	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/format"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// recipeOf returns a preset with settings changed, given as "key=value".
func recipeOf(t testing.TB, preset string, settings ...string) world.Recipe {
	t.Helper()
	r, flags := document.NewReader(), new(setting.Table)
	for _, text := range settings {
		key, value, _ := strings.Cut(text, "=")
		flags.Add(key, value)
	}
	testtool.Must(t, r.Preset(preset))
	testtool.Must(t, r.Flags(flags))
	recipe := r.Document().Land
	testtool.Must(t, recipe.Load(t.Context()))
	return recipe
}

func build(t testing.TB, recipe world.Recipe) *world.World {
	t.Helper()
	w, err := world.Build(t.Context(), recipe, nil)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestPresetsMatchPythonsPnoise2(t *testing.T) {
	recipes := map[string]world.Recipe{
		"default-19-tiles-smoothed": recipeOf(t, "default", "noise=pnoise2", "tiles=19", "smooth=true"),
	}
	for _, name := range []string{"default", "hills", "mountains", "plains", "alien"} {
		recipes[name] = recipeOf(t, name, "noise=pnoise2")
	}
	for name, recipe := range recipes {
		dir := "../../noise/testdata/"
		if recipe.Has[*step.Smooth]() {
			dir = "testdata/"
		}
		text, err := os.ReadFile(dir + name + ".csv")
		if err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
		m := build(t, recipe).Map
		if err != nil || len(rows) != m.Rows {
			t.Fatalf("%s: %d rows, want %d; %v", name, m.Rows, len(rows), err)
		}
		for z, row := range rows {
			for x, cell := range row {
				// Where a cell is empty, Python reads past the end of its table.
				if want, _ := strconv.ParseFloat(cell, 64); cell != "" && math.Abs(float64(m.At(x, z))-want) > 0.001 {
					t.Fatalf("%s, column %d, row %d: got %g, want %g", name, x, z, m.At(x, z), want)
				}
			}
		}
	}
}

// local has every kind of step that can be made a part at a time.
var local = []string{
	"warp=0.5", "cliffs=0.2", "terraces=7", "curve=0,0 0.5,0.4 1,1",
	"layer=noise=worley blend=max mask=noise", "layer=noise=simplex blend=multiply mask=height",
	"layer=seed=3 where=patch", `mask=name=patch points="30,40 90,150 180,20" width=30 feather=40 noise=value`,
}

func TestHigherResolutionShowsTheSameLand(t *testing.T) {
	coarse := build(t, recipeOf(t, "default", local...)).Map
	fine := build(t, recipeOf(t, "default", withLocal("resolution=81")...)).Map
	for i, want := range coarse.Heights {
		if got := fine.At(i%21*4, i/21*4); got != want {
			t.Fatalf("corner %d: got %g, want %g", i, got, want)
		}
	}
}

func TestNeighboursShareTheirEdge(t *testing.T) {
	at := func(offset string) *terrain.Heightmap {
		settings := slices.Concat(local[:6], []string{"resolution=50", "smooth=true", "offset=" + offset})
		return build(t, recipeOf(t, "default", settings...)).Map
	}
	home, east, south := at("1000000000,-20"), at("1000000020,-20"), at("1000000000,0")
	for i := range 50 {
		if home.At(49, i) != east.At(0, i) || home.At(i, 49) != south.At(i, 0) {
			t.Fatalf("the edges differ at sample %d", i)
		}
	}
}

func TestARegionIsExactlyPartOfTheWhole(t *testing.T) {
	for _, wrap := range []string{"wrap=false", "wrap=true"} {
		settings := withLocal("tiles=30x20", "resolution=61", "smooth=true", "island=0.6", "island-cave=true", wrap)
		recipe := recipeOf(t, "default", settings...)
		for _, region := range []world.Region{
			{X: 0, Z: 0, Cols: 20, Rows: 9},
			{X: 17, Z: 5, Cols: 21, Rows: 30},
			{X: 40, Z: 30, Cols: 21, Rows: 11},
		} {
			part, err := world.BuildPart(t.Context(), recipe, world.Request{Region: region}, nil)
			want := build(t, recipe).Map
			want.Crop(region.X, region.Z, region.Cols, region.Rows)
			if err != nil || !slices.Equal(part.Map.Heights, want.Heights) {
				t.Errorf("%s, %v differs from the whole map: %v", wrap, region, err)
			}
		}
	}
}

func TestAStepThatNeedsTheWholeMapIsCroppedUnlessThatIsTooLarge(t *testing.T) {
	corner := world.Request{Region: world.Region{Cols: 5, Rows: 5}}
	if kind, needs := recipeOf(t, "default", local...).NeedsWhole(corner); needs {
		t.Errorf("%s needs the whole map", kind)
	}
	recipe := recipeOf(t, "default", "erosion=0.5", "erosion-grid=map")
	if kind, needs := recipe.NeedsWhole(corner); !needs || kind != "erosion" {
		t.Errorf("got %q, %t", kind, needs)
	}
	part, err := world.BuildPart(t.Context(), recipe, corner, nil)
	if err != nil || !slices.Equal(part.Map.Heights, corner.Region.Of(build(t, recipe).Map).Heights) {
		t.Errorf("the part differs from the whole map: %v", err)
	}
	recipe.Resolution = new(2 * terrain.MaxSide)
	testtool.WantError(t, recipe.Check(corner), "erosion needs the whole map")
}

func TestAWrappedMapTilesThroughEveryKind(t *testing.T) {
	settings := withLocal(
		"resolution=65", "wrap=true", "island=0.5", "erosion=0.6", "smooth=true", "normalize=true", "rivers=true")
	m := build(t, recipeOf(t, "default", settings...)).Map
	for i := range 65 {
		if m.At(0, i) != m.At(64, i) || m.At(i, 0) != m.At(i, 64) {
			t.Fatalf("opposite edges differ at sample %d", i)
		}
	}
}

func TestNormalizeSpansTheHeight(t *testing.T) {
	recipe := recipeOf(t, "hills", "normalize=true", "smooth=true", "erosion=0.4")
	if got := build(t, recipe).Map.Range(); got != (terrain.Range{Max: 40}) {
		t.Errorf("got %v", got)
	}
}

func TestRescalingKeepsTheCentre(t *testing.T) {
	recipe := recipeOf(t, "default", "offset=3,-7")
	rescaled := recipeOf(t, "default", "scale=19")
	rescaled.Offset = recipe.CentredOffset(8, 19)
	got := build(t, rescaled).Map.At(10, 10)
	want := build(t, recipe).Map.At(10, 10)
	if math.Abs(float64(got-want)) > 1e-3 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestAnEndlessWorldHasNoSeams(t *testing.T) {
	recipe := recipeOf(t, "default", "smooth=true", "terraces=5", "erosion=0.5", "island=1")
	endless, leftOut := recipe.Endless()
	if !slices.Equal(leftOut, []string{"island"}) {
		t.Errorf("left out %v", leftOut)
	}
	uneroded := recipeOf(t, "default", "smooth=true", "terraces=5")
	var builder world.Builder
	for _, x := range []float64{-3e8, -3e8 + 3000} { // the second keeps most of the first's chunks
		region := endless.Around(x, 5e7)
		w, err := builder.Stream(t.Context(), endless, world.Request{Region: region})
		if err != nil {
			t.Fatal(err)
		}
		want, err := world.BuildPart(t.Context(), endless, world.Request{Region: region}, nil)
		if err != nil || !slices.Equal(w.Map.Heights, want.Map.Heights) {
			t.Fatalf("at %g the chunks differ from one piece: %v", x, err)
		}

		kept := build(t, uneroded.Recentred(x, 5e7)).Map
		plain, _ := uneroded.Endless()
		there := world.Region{X: int(x / 10), Z: 5e6, Cols: 2, Rows: 2}
		want, err = world.BuildPart(t.Context(), plain, world.Request{Region: there}, nil)
		testtool.Must(t, err)
		if got, want := kept.At(10, 10), want.Map.At(0, 0); got != want {
			t.Errorf("the kept place has height %g, want %g", got, want)
		}
		w.Release()
	}
}

func TestPinnedPresets(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	pinned, err := os.ReadFile("testdata/presets.txt")
	testtool.Must(t, err)
	recipes := map[string]world.Recipe{
		"every-stage": recipeOf(t, "default", append(local[:6:6], "tiles=30x20", "resolution=257",
			"island=0.7", "island-peak=0.2", "island-cave=true", "normalize=true", "smooth=true")...),
		"every-mask": recipeOf(t, "default", withLocal("resolution=129", "layer=where=steep except=damp",
			`mask=name=steep polygon="10,10 190,30 80,170" feather=25 `+
				"slope=20,50 slope-fade=9 aspect=300,120 aspect-fade=40",
			"mask=name=damp raster=flow range=300,1e9 range-fade=200 height=30,45 height-fade=5")...),
	}
	for _, preset := range assets.Presets() {
		if recipe, err := world.Preset(preset.Name); err == nil {
			recipes[preset.Name] = recipe.Coarsened(129)
		}
	}
	counts := []int{8, 1}
	if testing.Short() { // as under an emulator
		counts = counts[:1]
	}
	for _, threads := range counts {
		runtime.GOMAXPROCS(threads)
		for name, recipe := range recipes {
			sum := crc32.NewIEEE()
			testtool.Must(t, format.WriteR32(sum, build(t, recipe).Map))
			if line := fmt.Sprintf("%s: %08x\n", name, sum.Sum32()); !strings.Contains(string(pinned), line) {
				t.Errorf("on %d threads, testdata/presets.txt lacks %s", threads, line)
			}
		}
	}
}

func withLocal(settings ...string) []string { return slices.Concat(local, settings) }
