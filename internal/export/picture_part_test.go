package export

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// wantSameFromPart checks that a picture of a region is the same from a world of that alone as from the whole.
func wantSameFromPart(t *testing.T, recipe world.Recipe, o output, region world.Region) {
	t.Helper()
	var files [2]bytes.Buffer
	for i, built := range []world.Region{{}, region} {
		w, err := world.BuildPart(t.Context(), recipe, world.Request{Region: built, Channels: o.channels}, nil)
		must(t, err)
		must(t, o.write(t.Context(), &files[i], &piece{world: w, region: region}, Request{}))
	}
	if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("the part gives another picture than the whole")
	}
}

func TestFlowOfAPartHasTheLevelsOfTheWhole(t *testing.T) {
	recipe := recipeOf(t, "resolution=65 erosion-grid=33")
	wantSameFromPart(t, recipe.SuitedTo(world.Request{Channels: step.FlowChannel}), flowMap,
		world.Region{X: 10, Z: 20, Cols: 20, Rows: 20})
}

func TestAPartWithNothingLeftOutHasTheLayoutOfTheWhole(t *testing.T) {
	const side = 30
	row := strings.Repeat("500 ", side-10) + strings.Repeat("-9999 ", 10) + "\n"
	header := "ncols 30\nnrows 30\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -9999\n"
	path := filepath.Join(t.TempDir(), "a.asc")
	must(t, os.WriteFile(path, []byte(header+strings.Repeat(row, side)), 0o666))
	recipe := recipeOf(t, "", path)
	if !leavesGroundOut(recipe) {
		t.Fatal("the import has all its ground")
	}
	wantSameFromPart(t, recipe, biomeMap, world.Region{Cols: 8, Rows: 8})
}
