package export

import (
	"bytes"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"terrainview/internal/document"
	"terrainview/internal/setting"
	"terrainview/internal/testtool"
	"terrainview/terrain/format"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

func tilePath(path string, column, row int) string {
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s_x%d_y%d%s", strings.TrimSuffix(path, extension), column, row, extension)
}

func TestTilesShareTheirEdgesAndCoverTheMap(t *testing.T) {
	testtool.Property(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 9).Draw(t, "n")
		tiles := tiling{rapid.IntRange(n+1, 99).Draw(t, "cols"), rapid.IntRange(n+1, 99).Draw(t, "rows"), n}
		cells, largest := 0, tiles.largest()
		for tile := range tiles.count() {
			r := tiles.region(tile)
			cells += (r.Cols - 1) * (r.Rows - 1)
			if r.Cols < max(largest.Cols-1, 2) || r.Cols > largest.Cols || r.Rows < max(largest.Rows-1, 2) ||
				r.Rows > largest.Rows {
				t.Fatalf("tile %d is %v, and the largest %v", tile, r, largest)
			}
			if tiles.at(float64(r.X), float64(r.Z)) != tile ||
				tiles.at(float64(r.X+r.Cols)-1.01, float64(r.Z+r.Rows)-1.01) != tile {
				t.Fatalf("tile %d does not own %v", tile, r)
			}
		}
		if cells != (tiles.cols-1)*(tiles.rows-1) || largest.X+largest.Cols != tiles.cols ||
			largest.Z+largest.Rows != tiles.rows {
			t.Fatalf("%d cells, ending with %v", cells, largest)
		}
	})
}

func TestTilesArePartsOfTheWholePicture(t *testing.T) {
	const n = 5 // which divides neither side
	recipe := recipeOf(t, alive)
	for _, m := range []string{Height, Normal, Slope, Color, Relief, Splat, Biome, Flow, Water} {
		path, _ := exported(t, recipe, "a.png", "map="+m)
		whole, wholeSidecar := readPNG(t, path), readJSON[format.Sidecar](t, path+".json")
		path, _ = exported(t, recipe, "a.png", fmt.Sprintf("map=%s split=%d", m, n))
		north := 0
		for row := range n {
			west, rows := 0, 0
			for column := range n {
				tile := readPNG(t, tilePath(path, column, row))
				sidecar := readJSON[struct {
					format.Sidecar
					Origin [2]float64
				}](t, tilePath(path, column, row)+".json")
				origin := [2]float64{float64(west) * sidecar.Spacing[0], float64(north) * sidecar.Spacing[1]}
				if sidecar.Min != wholeSidecar.Min || sidecar.Max != wholeSidecar.Max || sidecar.Origin != origin {
					t.Fatalf("%s tile %d,%d has the sidecar %+v", m, column, row, sidecar)
				}
				for z := range sidecar.Height {
					for x := range sidecar.Width {
						if tile.At(x, z) != whole.At(west+x, north+z) {
							t.Fatalf("%s tile %d,%d differs at %d,%d", m, column, row, x, z)
						}
					}
				}
				west, rows = west+sidecar.Width-1, sidecar.Height
			}
			north += rows - 1
			if west != wholeSidecar.Width-1 {
				t.Fatalf("row %d ends at column %d", row, west)
			}
		}
		if north != wholeSidecar.Height-1 {
			t.Fatalf("the tiles end at row %d", north)
		}
	}
}

func TestGDALJoinsTilesIntoTheWholeMap(t *testing.T) {
	testtool.Need(t, "gdalbuildvrt")
	recipe := recipeOf(t, oblong)
	for _, extension := range []string{".tif", ".asc"} {
		path, _ := exported(t, recipe, "a"+extension, "split=3")
		tiles, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*"+extension))
		must(t, err)
		for _, args := range [][]string{
			append([]string{"gdalbuildvrt", path + ".vrt"}, tiles...),
			{"gdal_translate", path + ".vrt", path + ".tiff"},
		} {
			if output, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
		}
		got, want := build(t, opened(t, path+".tiff")).Map, build(t, recipe).Map
		if !near(got.SpacingX, want.SpacingX, 1e-9) || !near(got.SpacingZ, want.SpacingZ, 1e-9) ||
			got.Cols != want.Cols ||
			!slices.Equal(got.Heights, want.Heights) {
			t.Errorf(
				"%s: GDAL made another map, of %d×%d at %g,%g m",
				extension,
				got.Cols,
				got.Rows,
				got.SpacingX,
				got.SpacingZ,
			)
		}
	}
}

// wantShardsToMatch checks that the shards of an export, run at once, write what one run does.
func wantShardsToMatch(t *testing.T, doc document.Document, name, settings string) {
	t.Helper()
	const shards = 4
	want, _ := exportedDoc(t, doc, name, settings+" split=3")
	dir, writers := t.TempDir(), map[string]int{}
	var running sync.WaitGroup
	for shard := 1; shard <= shards; shard++ {
		share := fmt.Sprintf("%s split=3 shard=%d/%d", settings, shard, shards)
		job, err := Plan(doc, requestOf(t, filepath.Join(dir, name), share))
		must(t, err)
		for _, file := range job.Files() {
			writers[file]++
			if writers[file] > 1 {
				t.Errorf("two shards write %s", file)
			}
		}
		running.Go(func() {
			if _, err := job.Run(t.Context(), nil); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	wantContents(t, dir, contents(t, filepath.Dir(want)))
	if !t.Failed() && !maps.Equal(allContents(t, dir), allContents(t, filepath.Dir(want))) {
		t.Error("the manifests differ")
	}
}

func TestShardsTogetherAreTheUnshardedExport(t *testing.T) {
	for _, land := range []string{
		oblong, oblong + " smooth=true island=0.5 cliffs=0.1", oblong + " smooth=true endless=true target=3,2",
		oblong + " smooth=true wrap=true", "tiles=32 noise=diamond-square",
	} {
		for name, settings := range map[string]string{
			"a.png": "range=-60,160", "a.r32": "", "normal.png": "map=normal", "relief.png": "map=relief",
			"a.glb": "max-error=1", "a.obj": "", "a.stl": "range=-60,160", "out": "for=unity range=-60,160",
		} {
			t.Run(name+" of "+land, func(t *testing.T) { wantShardsToMatch(t, docOf(t, land), name, settings) })
		}
	}
}

func TestShardsOfAnyLandNeedNoRange(t *testing.T) {
	const refined = alive + " erosion-grid=33 resolution=97"
	imported := withLand(gridOf(t, func(x, z int) int {
		if x < 5 && z < 5 {
			return -9999
		}
		return 500 + 3*x + z
	}))
	for land, doc := range map[string]document.Document{
		"refined": docOf(t, refined), "normalized and wrapped": docOf(t, refined+" normalize=true wrap=true"),
		"whole": docOf(t, alive+" erosion-grid=map resolution=49"), "with an outside": imported,
		"with dry ground": withLand(polder(t)),
	} {
		exports := map[string]string{
			"a.png": "", "a.tif": "", "a.asc": "", "a.glb": "", "a.stl": "", "out": "for=unity",
			"trees.csv": "map=trees", "spawns.csv": "map=spawns", "rivers.json": "map=rivers",
		}
		for _, m := range []string{Color, Relief, Splat, Biome, Flow, Water, "curvature"} {
			exports[m+".png"] = "map=" + m
		}
		for name, settings := range exports {
			t.Run(name+" "+land, func(t *testing.T) { wantShardsToMatch(t, doc, name, settings) })
		}
	}
}

func TestShardsOfRoadsAndFinerImportsAreOneRun(t *testing.T) {
	paved, road := recipeOf(t, "erosion-grid=33 resolution=97"), step.Default[*step.Road]()
	road.Points = [][2]float64{{20, 30}, {110, 90}, {180, 170}}
	paved.Add(road)
	finer := polder(t)
	finer.Resolution, finer.ErosionGrid = new(100), new(17)
	for name, settings := range map[string]string{"a.png": "", "a.tif": "", "a.glb": "", "color.png": "map=color"} {
		t.Run(name+" paved", func(t *testing.T) { wantShardsToMatch(t, withLand(paved), name, settings) })
		t.Run(name+" finer", func(t *testing.T) { wantShardsToMatch(t, withLand(finer), name, settings) })
	}
	wantShardsToMatch(t, withLand(paved), "roads.json", "map=roads")

	roadTriangles := func(settings string) int {
		path, _ := exported(t, paved, "a.glb", settings)
		counts := map[string]int{}
		for file := range contents(t, filepath.Dir(path)) {
			readGLB(t, filepath.Join(filepath.Dir(path), file)).tally(counts)
		}
		return counts["roads"]
	}
	if whole, split := roadTriangles(""), roadTriangles("split=4"); whole == 0 || split != whole {
		t.Errorf("the tiles have %d triangles of road, and the whole %d", split, whole)
	}
}

func TestAShardOfAnyMapMakesOnlyItsOwnTiles(t *testing.T) {
	paved, road := recipeOf(t, alive+" erosion-grid=33"), step.Default[*step.Road]()
	road.Points = [][2]float64{{20, 30}, {180, 170}}
	paved.Add(road)
	for _, recipe := range []world.Recipe{paved, polder(t)} {
		recipe.Resolution, recipe.ErosionGrid = new(100), new(17)
		for _, m := range []string{Height, Normal, Slope, Color, Relief, Splat, Biome, Flow, Water, "wetness"} {
			request := requestOf(t, filepath.Join(t.TempDir(), "a.png"), "split=3 shard=2/9 map="+m)
			job, err := Plan(withLand(recipe), request)
			must(t, err)
			if job.holdsWhole {
				t.Errorf("a shard of %s makes the whole map", m)
			}
		}
	}
}

// strip is too long for a split job to hold, and yet has few samples.
const strip = "tiles=600x3 resolution=4201"

func TestShardsOfALargeMapAreOneRun(t *testing.T) {
	doc := docOf(t, strip+" normalize=true smooth=true erosion=0.4")
	for _, name := range []string{"a.r16", "a.r32"} {
		wantShardsToMatch(t, doc, name, "")
	}
}

func TestStreamedTilesAreThoseOfTheWhole(t *testing.T) {
	for _, land := range []string{strip, strip + " erosion-grid=map normalize=true"} {
		recipe := recipeOf(t, land)
		whole := build(t, recipe).Map
		path, _ := exported(t, recipe, "a.r16", "split=3")
		tiles := tiling{whole.Cols, whole.Rows, 3}
		for tile := range tiles.count() {
			var want bytes.Buffer
			must(t, format.WriteR16(&want, tiles.region(tile).Of(whole), whole.Range(), format.NorthFirst))
			if !bytes.Equal(read(t, tilePath(path, tile%3, tile/3)), want.Bytes()) {
				t.Errorf("%s: tile %d differs", land, tile)
			}
		}
	}
}

func TestSplitListsHaveEveryTreeOnce(t *testing.T) {
	rows := func(settings string) (all []string) {
		path, _ := exported(t, recipeOf(t, alive), "a.csv", "map=trees "+settings)
		for _, text := range contents(t, filepath.Dir(path)) {
			all = append(all, slices.Collect(strings.Lines(text))[1:]...)
		}
		return slices.Sorted(slices.Values(all))
	}
	if whole, split := rows(""), rows("split=4"); len(whole) == 0 || !slices.Equal(whole, split) {
		t.Errorf("the tiles have %d trees, and the whole %d", len(split), len(whole))
	}
}

func TestShardOfAVastWorldSpansTheRecipesReach(t *testing.T) {
	recipe := recipeOf(t, "tiles=40000x300 trees=true")
	reach, err := recipe.Bounds()
	must(t, err)
	path, _ := exported(t, recipe, "a.r16", "split=100 shard=9999/10000")
	got := readJSON[format.Sidecar](t, tilePath(path, 98, 99)+".json")
	if got.Width != 401 || got.Height != 4 || got.Min != float64(reach.Min) || got.Max != float64(reach.Max) {
		t.Errorf("the sidecar is %+v, and the reach %v", got, reach)
	}
}

func TestSearchedRangeHoldsTheMapClosely(t *testing.T) {
	recipe := recipeOf(t, "tiles=600x3 resolution=8000 normalize=true smooth=true")
	recipe.Steps = append(recipe.Steps, step.Step{Op: step.Default[*step.Terraces]()})
	own := build(t, recipe).Map.Range()
	path, _ := exported(t, recipe, "a.r16", "split=3")
	got := readJSON[format.Sidecar](t, tilePath(path, 2, 2)+".json")
	if got.Min > float64(own.Min) || got.Max < float64(own.Max) || got.Max-got.Min > 1.25*float64(own.Max-own.Min) {
		t.Errorf("the tiles span %g to %g, and the map %v", got.Min, got.Max, own)
	}
}

// The needles stand between the samples of the grid that a search starts from.
func TestNeedlesAreNeverClipped(t *testing.T) {
	const land = "tiles=1024x8 resolution=16385"
	request := requestOf(t, filepath.Join(t.TempDir(), "a.r16"), "split=3")
	stamped, stamp := recipeOf(t, land), step.Default[*step.Stamp]()
	set(t, stamp, "at=5005,45 width=4 rise=900")
	stamped.Add(stamp)
	must(t, tryExport(t, stamped, request))

	masked, plateau := recipeOf(t, land), step.Default[*step.Plateau]()
	set(t, plateau, "level=900")
	masked.Steps = append(masked.Steps, step.Step{Op: plateau, Where: "needle"})
	masked.Masks = []step.Mask{setting.Defaults[step.Mask]()}
	set(t, &masked.Masks[0], "name=needle feather=0")
	masked.Masks[0].Polygon = [][2]float64{{5003, 43}, {5007, 43}, {5005, 47}}
	wantError(t, tryExport(t, masked, request), "with a range that holds them")
}
