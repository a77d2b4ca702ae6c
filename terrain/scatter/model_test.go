package scatter

import "testing"

func TestModelsAreOneTallAndLight(t *testing.T) {
	for _, kind := range Kinds() {
		model := kind.Model()
		low, high := model.Bounds()
		if high[1] != 1 || low[1] > 0 || len(model.Triangles) > 400 || len(model.Colors) != len(model.Positions) {
			t.Errorf("%v is from %v to %v, with %d triangles", kind, low, high, len(model.Triangles))
		}
		if sketch := kind.Sketch(); len(sketch.Triangles) == 0 || len(sketch.Triangles) > 8 {
			t.Errorf("the sketch of %v has %d triangles", kind, len(sketch.Triangles))
		}
	}
}
