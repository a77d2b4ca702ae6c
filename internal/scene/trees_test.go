package scene

import (
	"image"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/scatter"
)

func TestTheDrawnForestHasEveryListedTree(t *testing.T) {
	for _, more := range []string{"rivers = true", "endless = true; offset = [3, 5]"} {
		doc := documentOf(t, "format = 2; resolution = 101; trees = true; tree-spacing = 20; "+more)
		s, _ := new(window).show(t, doc)
		forest, ok := forestOf(s.World)
		if !ok {
			t.Fatalf("with %s there is no forest", more)
		}
		found, err := forest.Source.TreesOn(image.Rect(0, 0, s.World.Map.Cols-1, s.World.Map.Rows-1))
		testtool.Must(t, err)
		heights := func(objects []scatter.Object) (all []float32) {
			for _, o := range objects {
				all = append(all, o.Height)
			}
			return slices.Sorted(slices.Values(all))
		}
		if len(found) == 0 || !slices.Equal(heights(found), heights(s.World.Trees)) {
			t.Errorf("with %s it has %d trees, and the list %d", more, len(found), len(s.World.Trees))
		}
	}
	s, _ := new(window).show(t, documentOf(t, "format = 2; trees = true; life-size = false"))
	if _, ok := forestOf(s.World); ok {
		t.Error("trees that are not of life size are a forest")
	}
}
