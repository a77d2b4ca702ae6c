package world_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/format"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// inDegrees returns an Esri grid of 2×2 heights at a latitude.
func inDegrees(latitude int, heights string) string {
	return fmt.Sprintf("ncols 2\nnrows 2\nxllcorner 7\nyllcorner %d\ncellsize 0.001\n%s\n", latitude, heights)
}

func TestRealLandHasTheCoverOfItsPlace(t *testing.T) {
	for _, c := range []struct {
		name   string
		recipe world.Recipe
		height float32
		want   string
	}{
		{"alpine glacier", imported(t, "a.asc", inDegrees(46, "450 900 2000 4810")), 3200, "snow"},
		{"alpine forest", imported(t, "a.asc", inDegrees(46, "450 900 2000 4810")), 1800, "grass"},
		{"tropical forest", imported(t, "a.asc", inDegrees(1, "450 900 2000 4810")), 3200, "grass"},
		{"arctic fell", imported(t, "a.asc", inDegrees(68, "100 200 900 1500")), 1400, "snow"},
		{"unknown glacier", imported(t, "a.csv", "450,900\n2000,4810\n"), 3300, "snow"},
		{"chosen summit", imported(t, "a.asc", inDegrees(46, "450 900 2000 4810"), "summit=9000"), 3200, "grass"},
		{"beach", imported(t, "a.asc", inDegrees(46, "0 20 900 3000")), 1, "sand"},
		{"coastal plain", imported(t, "a.asc", inDegrees(46, "0 20 900 3000")), 5, "grass"},
		{"inland floor", imported(t, "a.asc", inDegrees(46, "2 20 900 3000")), 2, "grass"},
	} {
		elevation := c.recipe.Levels().Elevation(c.height)
		zones := map[string][2]float32{
			"sand": {0, material.Lowland / 2}, "grass": {material.Lowland, 0.7}, "snow": {material.SnowLine, 1},
		}
		if zone := zones[c.want]; elevation < zone[0] || elevation > zone[1] {
			t.Errorf("%s: the elevation is %v", c.name, elevation)
		}
	}
}

func TestBiomesFollowTheSnowLine(t *testing.T) {
	for latitude, wantSnow := range map[int]bool{1: false, 61: true} {
		grid := inDegrees(latitude, "2500 2500 2500 2501")
		w := build(t, imported(t, "a.asc", grid, "biomes=true", "climate-variety=0"))
		if name := w.Biomes.Legend[w.Biomes.Index[0]].Name; (name == "Snow") != wantSnow {
			t.Errorf("2500 m at %d° is %s", latitude, name)
		}
	}
}

func TestStepsKeepTheSeaAndThePlaceOfAnImport(t *testing.T) {
	const sea, land = "-9999 -9999 -9999 -9999 -9999 ", "1 200 500 900 700\n"
	grid := "ncols 10\nnrows 6\nxllcorner 7\nyllcorner 46\ncellsize 0.001\n" + strings.Repeat(sea+land, 6)
	want := build(t, imported(t, "a.asc", grid)).Map
	replaced := imported(t, "a.asc", grid)
	replaced.Steps = append(replaced.Steps, step.Step{Op: step.BaseNoise()})
	for _, recipe := range []world.Recipe{
		replaced, imported(t, "a.asc", grid, "layer=scale=2"), imported(t, "a.asc", grid, "cliffs=0.5"),
	} {
		m := build(t, recipe).Map
		if !slices.Equal(m.Row(3)[:5], want.Row(3)[:5]) || slices.Equal(m.Heights, want.Heights) {
			t.Errorf("a row of %v became %v", want.Row(3), m.Row(3))
		}
		if !m.IsOutside(0) || m.Readout(0, 0) != want.Readout(0, 0) {
			t.Errorf("the land lies at %q, with the marks %v", m.Readout(0, 0), m.Marks)
		}
	}
}

func TestOnlyTheFirstImportPlacesTheMap(t *testing.T) {
	later := imported(t, "b.asc", inDegrees(61, "1 2 3 4")).Steps[0]
	for _, recipe := range []world.Recipe{recipeOf(t, "default"), imported(t, "a.asc", spacedGrid)} {
		want := build(t, recipe).Map.Readout(0, 0)
		recipe.Steps = append(recipe.Steps, later)
		if got := build(t, recipe).Map.Readout(0, 0); got != want {
			t.Errorf("the map moved from %q to %q", want, got)
		}
	}
}

func TestTheMoonIsGreyUntilItIsGivenASea(t *testing.T) {
	const moon = `GEOGCS["Moon",DATUM["Moon",SPHEROID["Moon",1737400,0]],` +
		`PRIMEM["Zero",0],UNIT["degree",0.0174532925199433]]`
	recipe := imported(t, "a.asc", inDegrees(46, "1 2 3 4"))
	if palette := recipe.GroundPalette(); palette != material.Temperate {
		t.Errorf("the Earth has palette %d", palette)
	}
	testtool.Must(t, os.WriteFile(format.PRJName(recipe.Source().Paths[0]), []byte(moon), 0o644))
	testtool.Must(t, recipe.Source().Load(t.Context()))
	ground, err := build(t, recipe).Ground(t.Context(), world.Region{})
	testtool.Must(t, err)
	if c := ground.Color(0, 0); c[1] > c[2]+5 {
		t.Errorf("the Moon is %v", c)
	}
	recipe.SeaLevel = new(2.0)
	if palette := recipe.GroundPalette(); palette != material.Temperate {
		t.Errorf("a Moon with a sea has palette %d", palette)
	}
}
