package world_test

import (
	"math"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/mask"
	"terrainview/terrain/material"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

func TestARoadOutlastsRiversAndHasItsOwnColourAndNoTrees(t *testing.T) {
	const road = `{kind = "road", points = [[0, 20], [110, 90], [190, 200]]}`
	alone, err := world.Build(t.Context(), paintable(t, "", road), nil)
	testtool.Must(t, err)
	recipe := paintable(t, "", road+`, {kind = "rivers"}, {kind = "trees"}, {kind = "spawns"}`)
	w, err := world.Build(t.Context(), recipe, nil)
	testtool.Must(t, err)
	if len(w.Trees) == 0 || !slices.Equal(w.Roads.List[0].Points, alone.Roads.List[0].Points) {
		t.Fatal("there are no trees, or the rivers moved the road")
	}
	ground, err := w.Ground(t.Context(), world.Region{})
	testtool.Must(t, err)
	paving := w.Recipe.GroundMaterials()[material.Road].Color
	for _, p := range w.Roads.List[0].Points {
		x, z := int(float64(p[0])/w.Map.SpacingX+0.5), int(float64(p[2])/w.Map.SpacingZ+0.5)
		if ground.Color(x, z) != paving || w.Map.At(x, z) != alone.Map.At(x, z) {
			t.Fatalf("at %v the ground is %v, and %g m high", p, ground.Color(x, z), w.Map.At(x, z))
		}
		for _, o := range slices.Concat(w.Trees, w.Spawns) {
			if math.Hypot(float64(o.X-p[0]), float64(o.Z-p[2])) < 4+sculpt.Verge {
				t.Fatalf("%+v stands on the road", o)
			}
		}
	}
}

func TestNoWaterLiesOnARoad(t *testing.T) {
	const road, rivers = `{kind = "road", points = [[0, 20], [110, 90], [60, 150], [190, 200]]}`, `{kind = "rivers"}`
	for seed := range int64(10) {
		for _, steps := range []string{road + "," + rivers, rivers + "," + road} {
			recipe := paintable(t, "", steps)
			recipe.Seed = seed
			w := build(t, recipe)
			for _, p := range w.Roads.List[0].Points {
				x, z := int(float64(p[0])/w.Map.SpacingX+0.5), int(float64(p[2])/w.Map.SpacingZ+0.5)
				if depth := w.WaterDepth(x, z); depth > 0 {
					t.Fatalf("seed %d, %s: %g m of water lie on %v", seed, steps, depth, p)
				}
			}
			for _, river := range w.Water.Rivers {
				for _, p := range river.Points {
					if w.Roads.Cover(float64(p[0]), float64(p[2])) > 0.5 {
						t.Fatalf("seed %d, %s: a river runs over the road at %v", seed, steps, p)
					}
				}
			}
		}
	}
}

func TestAnEmbankmentDamsNoLake(t *testing.T) {
	const land = `{kind = "plateau", level = 100},
		{kind = "valley", points = [[100, -50], [100, 250]], width = 90, level = [85, 70], roughness = 0},`
	const road, rivers = `{kind = "road", points = [[10, 150], [190, 150]], grade = 2}`, `{kind = "rivers"}`
	for _, steps := range []string{road + "," + rivers, rivers + "," + road} {
		w := build(t, paintable(t, "", land+steps))
		if ground := w.Map.Surface(100, 150); ground < 95 || len(w.Water.Lakes) > 0 {
			t.Errorf("%s: the road is %g m high, and there are lakes: %v", steps, ground, w.Water.Lakes)
		}
	}
}

func TestStrokesPaintWithinAPolygonOrEraseFromIt(t *testing.T) {
	for brush, want := range map[mask.Brush][3]float64{mask.Paint: {1, 0, 0}, mask.Erase: {0, 1, 0}} {
		recipe, m := world.Default(), step.NewMask("m")
		m.Polygon = [][2]float64{{0, 0}, {100, 0}, {100, 200}, {0, 200}}
		m.Strokes = []*mask.Stroke{{Brush: brush, Points: [][2]float64{{0, 50}, {200, 50}}, Radius: 30, Amount: 1}}
		recipe.Masks = []step.Mask{m}
		w, err := world.BuildPart(t.Context(), recipe, world.Request{Rasters: []string{"m"}}, nil)
		testtool.Must(t, err)
		at := w.Rasters["m"].Surface
		if got := [3]float64{at(50, 60), at(50, 150), at(150, 50)}; got != want {
			t.Errorf("brush %d: on both, on the polygon and on the stroke it is %v, not %v", brush, got, want)
		}
	}
}

func TestCopiesShareTheirStrokesUntilOneIsEdited(t *testing.T) {
	recipe := paintable(t, "", `{`+sculpted+`}`)
	clone := recipe.Clone()
	original, _ := recipe.Find[*step.Sculpt]()
	if copied, _ := clone.Find[*step.Sculpt](); &copied.Strokes[0] != &original.Strokes[0] {
		t.Error("a clone has a list of its own")
	}
	for _, f := range clone.ItemFields() {
		if f.Key == "radius" {
			testtool.Must(t, f.Set("7"))
		}
	}
	if original.Strokes[0].Radius != 30 || clone.Equal(recipe) {
		t.Error("an edit of the clone changed the original, or nothing")
	}
}

func TestAPartHasItsRoadsWhereTheWholeHas(t *testing.T) {
	recipe := paintable(t, "", `{kind = "road", points = [[0, 20], [110, 90], [190, 200]]}`)
	whole, region := build(t, recipe), world.Region{X: 40, Z: 30, Cols: 30, Rows: 30}
	part, err := world.BuildPart(t.Context(), recipe, world.Request{Region: region, Channels: step.RoadChannel}, nil)
	testtool.Must(t, err)
	paved := float32(0)
	for i := range part.Map.Heights {
		x, z := i%region.Cols, i/region.Cols
		got, want := part.RoadCover(x, z), whole.RoadCover(region.X+x, region.Z+z)
		if got != want {
			t.Fatalf("%g of sample %d,%d is road, want %g", got, x, z, want)
		}
		paved += got
	}
	if paved == 0 {
		t.Error("the part has no road")
	}
}
