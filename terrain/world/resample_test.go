package world_test

import (
	"reflect"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

func TestResamplingKeepsAllThatStepsWrite(t *testing.T) {
	recipe := paintable(t, "", `{kind = "road", points = [[0, 20], [110, 90], [190, 200]]},
		{kind = "rivers"}, {kind = "biomes"}, {kind = "trees"}, {kind = "spawns"}, {kind = "regions", regions = 5}`)
	for _, kind := range step.Names() {
		op, _ := step.New(kind)
		if missing := op.Ports().Writes &^ (recipe.Channels() | step.SoilChannel); missing != 0 {
			t.Errorf("this test needs a %s step", kind)
		}
	}
	resampling := world.Resampling{Recipe: recipe, Cols: 129, Rows: 129}
	w, err := resampling.BuildPart(t.Context(), world.Request{Channels: recipe.Channels()}, nil)
	testtool.Must(t, err)
	for i, channel := range recipe.Channels().All() {
		var alone step.Land
		alone.Take(&w.Land, channel)
		if reflect.ValueOf(alone).IsZero() {
			t.Fatalf("channel %d is lost", i)
		}
	}
	if p := w.Roads.List[0].Points[5]; w.Roads.Cover(float64(p[0]), float64(p[2])) != 1 {
		t.Error("the road does not cover its own line")
	}
}
