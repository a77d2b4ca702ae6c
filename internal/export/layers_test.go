package export

import (
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terrainview/internal/document"
	"terrainview/terrain/world"
)

// settled returns land with a river, a road, trees, and a mask and a material whose names are awkward.
func settled(t *testing.T) document.Document {
	t.Helper()
	doc, err := document.Decode([]byte(`
		format = 2
		tiles = 22
		resolution = 65
		trees = true
		rivers = true
		step = [{kind = "noise"}, {kind = "road", points = [[20, 30], [200, 150]]}]
		mask = [{name = '../Town v1 "x"', polygon = [[30, 20], [150, 30], [90, 100]], feather = 25}]
		material = [{name = 'Old\stone 9x9', color = "#8a8378", where = '../Town v1 "x"'}]`), "")
	must(t, err)
	return doc
}

func TestFileNamesAreDistinctAndMeanNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"v", "X", "u", "y", "1", "-", "_", "2", "/", "..", `\`, `"`, "森", "\n", " ", "a", "1009x1009"}
	names := []string{strings.Repeat("long", 100)}
	for range 500 {
		var name string
		for range random.IntN(5) {
			name += pieces[random.IntN(len(pieces))]
		}
		names = append(names, name)
	}
	plain, tileMark := regexp.MustCompile(`^mask_[a-z0-9_]{1,50}$`), regexp.MustCompile(`[uvxy]-?\d`)
	files := fileNames("mask_", names)
	for i, file := range files {
		if !plain.MatchString(file) || tileMark.MatchString(file) || slices.Index(files, file) != i {
			t.Errorf("%q has the file %q", names[i], file)
		}
	}
}

func TestEveryNameInTheNotesIsAFile(t *testing.T) {
	fileName := regexp.MustCompile(`[\w/]+\.(png|raw|r16|json|csv|cs|godot|tscn)\b`)
	for _, engine := range NoEngine.Choices()[1:] {
		for _, split := range []string{"1", "2"} {
			dir, notes := exportedDoc(t, settled(t), "out", "for="+engine+" split="+split)
			names := slices.DeleteFunc(fileName.FindAllString(notes, -1), func(name string) bool {
				return strings.HasPrefix(name, "addons/")
			})
			for _, name := range names {
				if !exists(filepath.Join(dir, name)) {
					t.Errorf("%s in %s×%[2]s tiles has no %s", engine, split, name)
				}
			}
			if len(names) < 4 {
				t.Errorf("the notes name only %v", names)
			}
		}
	}
}

func TestTilesSortAsText(t *testing.T) {
	tiles := tiling{cols: 385, rows: 385, n: 12}
	if a, b := engineTileName(tiles, 2), engineTileName(tiles, 10); a != "_02_11" || b != "_10_11" {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestUnrealHasAllWeightsMasksAndSplines(t *testing.T) {
	doc := settled(t)
	doc.Land.Resolution = new(127)
	dir, _ := exportedDoc(t, doc, "out", "for=unreal")
	grey := func(name string) []byte { return readPNG(t, filepath.Join(dir, name+".png")).(*image.Gray).Pix }
	files := materialFiles(doc.Land)
	sums := make([]int, 127*127)
	for _, file := range files {
		for i, weight := range grey(file) {
			sums[i] += int(weight)
		}
	}
	if slices.Min(sums) != 255 || slices.Max(sums) != 255 || !slices.Contains(files, "material_old_stone_9x_9") {
		t.Errorf("the weights of %v add up to %d to %d", files, slices.Min(sums), slices.Max(sums))
	}

	town := doc.Land.Masks[0].Name
	request := world.Request{Channels: doc.Land.Channels(), Rasters: []string{town, "wetness", "curvature"}}
	w, err := world.BuildPart(t.Context(), doc.Land, request, nil)
	must(t, err)
	for file, raster := range map[string]string{"mask_town_v_1_x": town, "wetness": "wetness"} {
		for i, level := range grey(file) {
			if !near(float64(level), 255*float64(w.Rasters[raster].Heights[i]), 0.51) {
				t.Fatalf("%s has %d at %d", file, level, i)
			}
		}
	}
	for i, level := range grey("curvature") {
		if bend := w.Rasters["curvature"].Heights[i]; bend > 0 && level < 128 || bend < 0 && level > 128 {
			t.Fatalf("the curvature %g has the level %d", bend, level)
		}
	}

	splines, road := readJSON[[]spline](t, filepath.Join(dir, "splines.json")), w.Roads.List[0]
	got, want := splines[0].Points[1], road.Points[1]
	if len(splines) != 1+len(w.Water.Rivers) || splines[0].Widths[1] != 100*float64(road.Width) ||
		!near(got.Y, 100*float64(want[2]), 0.01) || !near(got.Z, 100*float64(want[1]), 0.01) {
		t.Errorf("there are %d splines, and the road's point %v is at %v", len(splines), want, got)
	}
}

func TestUnityDescriptionFitsItsFilesAndItsScript(t *testing.T) {
	doc := settled(t)
	dir, notes := exportedDoc(t, doc, `my "game")]`, "for=unity split=2")
	land := readJSON[unityTerrain](t, filepath.Join(dir, "terrain.json"))
	if len(land.Tiles) != 4 || len(land.Layers) != 13 || len(land.Models) == 0 {
		t.Fatalf("got %d tiles, %d layers and %d models", len(land.Tiles), len(land.Layers), len(land.Models))
	}
	side := land.Resolution - 1
	for _, tile := range land.Tiles {
		at := numbersAfter(t, notes, "File             "+tile.Heights, "Position")
		if p := tile.Position; p.X != at[0] || !near(p.Y, at[1], 1e-6) || p.Z != at[2] ||
			len(read(t, filepath.Join(dir, tile.Heights))) != 2*land.Resolution*land.Resolution ||
			!exists(filepath.Join(dir, tile.Trees)) {
			t.Errorf("%+v is not the tile at %v", tile, at)
		}
		sums := make([]int, side*side)
		for _, file := range tile.Weights {
			sheet := readPNG(t, filepath.Join(dir, file)).(*image.NRGBA)
			if sheet.Rect.Size() != image.Pt(side, side) {
				t.Fatalf("%s has %v pixels", file, sheet.Rect.Size())
			}
			for i, weight := range sheet.Pix {
				sums[i/4] += int(weight)
			}
		}
		if slices.Min(sums) != 255 || slices.Max(sums) != 255 {
			t.Errorf("the weights of %s add up to %d to %d", tile.Name, slices.Min(sums), slices.Max(sums))
		}
	}

	script := string(read(t, filepath.Join(dir, "TerrainviewImporter.cs")))
	if strings.Contains(script, "FOLDER_") || !strings.Contains(script, `"Tools/terrainview/Build my_game"`) {
		t.Error("the script does not have the folder's name as plain text")
	}
	text := read(t, filepath.Join(dir, "terrain.json"))
	for _, key := range regexp.MustCompile(`"(\w\w+)":`).FindAllSubmatch(text, -1) {
		if !regexp.MustCompile(fmt.Sprintf(`public .* %s[,;]`, key[1])).MatchString(script) {
			t.Fatalf("the script has no field %s", key[1])
		}
	}
}

func TestTerrain3DGetsANeutralRoughness(t *testing.T) {
	recipe := recipeOf(t, "tiles=63")
	dir, _ := exported(t, recipe, "out", "for=godot")
	path, _ := exported(t, recipe, "a.png", "map=color")
	want := readPNG(t, path).(*image.RGBA).Pix
	for i := 3; i < len(want); i += 4 {
		want[i] = 128
	}
	if !slices.Equal(readPNG(t, filepath.Join(dir, "color.png")).(*image.NRGBA).Pix, want) {
		t.Error("the colours differ, or their alpha is not a half")
	}
}
