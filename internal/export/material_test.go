package export

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

func groundOf(t *testing.T, recipe world.Recipe) *material.Ground {
	t.Helper()
	w, err := world.BuildPart(t.Context(), recipe, recipe.WithGround(world.Request{}), nil)
	must(t, err)
	ground, err := w.Ground(t.Context(), world.Region{})
	must(t, err)
	return ground
}

// awkwardName would leave a folder, and break JSON, were it not kept as text.
const awkwardName = `../"cobbles"`

var cobbleColor = material.Color{200, 10, 120}

// cobbled returns a recipe with a material on the north-west quarter of its map.
func cobbled(t *testing.T, flags string) world.Recipe {
	recipe := recipeOf(t, flags)
	town := step.NewMask("sand")
	town.Polygon = [][2]float64{{-9, -9}, {100, -9}, {100, 100}, {-9, 100}}
	m := world.NewMaterial(awkwardName)
	m.Where, m.Color, m.Splat = town.Name, cobbleColor.Given(), new(material.RockSplat)
	recipe.Masks, recipe.Materials = []step.Mask{town}, []world.Material{m}
	return recipe
}

func TestMaterialsAreWrittenFourToAFile(t *testing.T) {
	recipe := cobbled(t, "resolution=41")
	path, _ := exported(t, recipe, "m.png", "map=materials")
	notes := readJSON[struct{ Materials []materialNote }](t, path+".json").Materials
	if len(notes) != material.PaletteSize+1 || notes[len(notes)-1].Name != awkwardName {
		t.Fatalf("the sidecar has %v", notes)
	}
	sums := make([]int, 41*41)
	for _, note := range notes {
		file := strings.Replace(path, "m.png", []string{"m.png", "m_2.png", "m_3.png", "m_4.png"}[note.File-1], 1)
		sheet := readPNG(t, file).(*image.NRGBA)
		channel := slices.Index([]string{"red", "green", "blue", "alpha"}, note.Channel)
		request := requestOf(t, filepath.Join(t.TempDir(), "one.png"), "")
		request.Map = note.Name
		if note.Name == "sand" || note.Name == "road" { // a mask and a raster have these names
			request.Map = "material:" + note.Name
		}
		doc := docOf(t, "")
		doc.Land = recipe
		job, err := Plan(doc, request)
		must(t, err)
		_, err = job.Run(t.Context(), nil)
		must(t, err)
		for i, weight := range readPNG(t, request.Output).(*image.Gray).Pix {
			sums[i] += int(weight)
			if sheet.Pix[4*i+channel] != weight {
				t.Fatalf("sample %d has %d of %s alone, and %d among all", i, weight, note.Name, sheet.Pix[4*i+channel])
			}
		}
	}
	if slices.Min(sums) != 255 || slices.Max(sums) != 255 {
		t.Errorf("the weights add up to from %d to %d", slices.Min(sums), slices.Max(sums))
	}
}

func TestEveryExportShowsAMaterial(t *testing.T) {
	// Smoothed land is resampled for an engine, and its masks with it.
	for _, flags := range []string{"resolution=41", "resolution=41 smooth=true"} {
		recipe := cobbled(t, flags)
		folder, _ := exported(t, recipe, "unity", "for=unity")
		colors, splat := readPNG(t, filepath.Join(folder, "color.png")), readPNG(t, filepath.Join(folder, "splat.png"))
		want := color.RGBA{cobbleColor[0], cobbleColor[1], cobbleColor[2], 255}
		if colors.At(9, 9) != want || colors.At(50, 50) == want || splat.At(9, 9) != (color.NRGBA{B: 255}) {
			t.Errorf("%s: the colour is %v, and the splat %v", flags, colors.At(9, 9), splat.At(9, 9))
		}
	}
	path, _ := exported(t, cobbled(t, ""), "a.obj", "")
	text, err := os.ReadFile(path)
	must(t, err)
	if !bytes.Contains(text, []byte(" 0.7844 0.0393 0.4706\n")) {
		t.Errorf("no vertex has the colour: %.300s", text)
	}
}

func TestResampledLandKeepsItsForestFloor(t *testing.T) {
	recipe := recipeOf(t, "resolution=65 tile-size=50 height=300 smooth=true trees=true")
	share := func(w *world.World, err error) (mean float64) {
		must(t, err)
		ground, err := w.Ground(t.Context(), world.Region{})
		must(t, err)
		row := make([]byte, w.Map.Cols)
		for z := range w.Map.Rows {
			ground.Weight(material.ForestFloor, 0, z, row)
			for _, weight := range row {
				mean += float64(weight) / 255 / float64(len(w.Map.Heights))
			}
		}
		return mean
	}
	request := recipe.WithGround(world.Request{})
	own := share(world.BuildPart(t.Context(), recipe, request, nil))
	resampled := share(world.Resampling{Recipe: recipe, Cols: 127, Rows: 127}.BuildPart(t.Context(), request, nil))
	if own < 0.05 || !near(resampled/own, 1, 0.2) {
		t.Errorf("it covers %.3f of the land, and %.3f once that is resampled", own, resampled)
	}
}

func TestBiomesChangeTheSplatMap(t *testing.T) {
	splat := func(flags string) []byte {
		path, _ := exported(t, recipeOf(t, flags), "a.png", "map=splat")
		return readPNG(t, path).(*image.NRGBA).Pix
	}
	if bytes.Equal(splat("resolution=65"), splat("resolution=65 biomes=true")) {
		t.Error("it is the same with biomes as without")
	}
}
