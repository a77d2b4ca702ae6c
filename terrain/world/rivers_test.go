package world_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/water"
	"terrainview/terrain/world"
)

func withRivers(t *testing.T) world.Recipe {
	t.Helper()
	return recipeOf(t, "default", "resolution=129", "tiles=60", "tile-size=50", "height=300", "rivers=true",
		"mask=name=nowhere height=9000,9001")
}

func TestAStepThatChangesNoHeightMovesNoRiver(t *testing.T) {
	recipe := withRivers(t)
	before := build(t, recipe)
	recipe.Steps = append(recipe.Steps, step.Step{Op: step.Default[*step.Smooth](), Where: "nowhere"})
	if !reflect.DeepEqual(build(t, recipe).Water, before.Water) {
		t.Error("the water has changed")
	}
}

func TestAStrokeMovesOnlyTheWaterThatItTouches(t *testing.T) {
	recipe := withRivers(t)
	before := build(t, recipe)
	source := before.Water.Rivers[0].Points[0]
	hill := &sculpt.Stroke{Points: [][2]float64{{float64(source[0]), float64(source[2])}}, Radius: 60, Amount: 40}
	recipe.Steps = append(recipe.Steps, step.Step{Op: &step.Sculpt{Strokes: []*sculpt.Stroke{hill}}})
	after := build(t, recipe)

	left := map[string]bool{}
	for _, river := range after.Water.Rivers {
		left[fmt.Sprint(river.Points)] = true
	}
	stayed := func(r water.River) bool { return left[fmt.Sprint(r.Points)] }
	moved := slices.DeleteFunc(slices.Clone(before.Water.Rivers), stayed)
	if stayed(before.Water.Rivers[0]) || len(moved) > len(before.Water.Rivers)/2 {
		t.Errorf("%d of %d rivers moved, which must include the first", len(moved), len(before.Water.Rivers))
	}
	for i, surface := range after.Water.Surface {
		if surface != water.Dry && surface < after.Map.Heights[i] {
			t.Fatalf("the water at sample %d is under the ground", i)
		}
	}
}

// surveyedWater returns a recipe with rivers and a lake, whose erosion grid has 65 samples.
func surveyedWater(t *testing.T, resolution int, wraps bool, where string) world.Recipe {
	t.Helper()
	recipe := recipeOf(t, "default", fmt.Sprint("resolution=", resolution), "tiles=60", "tile-size=50", "height=120",
		"sea-level=30", "scale=20", "erosion-grid=65", "rivers=true", fmt.Sprint("wrap=", wraps),
		`mask=name=west polygon="0,0 1900,0 1200,3000 0,3000" feather=200`)
	recipe.Steps[len(recipe.Steps)-1].Where = where
	return recipe
}

func TestRiversAndLakesAreTheSameAtEveryResolution(t *testing.T) {
	for _, where := range []string{"", "west"} {
		want := build(t, surveyedWater(t, 65, false, where)).Water
		if len(want.Rivers) == 0 || len(want.Lakes) == 0 {
			t.Fatalf("there are %d rivers and %d lakes", len(want.Rivers), len(want.Lakes))
		}
		for _, resolution := range []int{100, 257} {
			got := build(t, surveyedWater(t, resolution, false, where)).Water
			if !reflect.DeepEqual(got.Rivers, want.Rivers) || !reflect.DeepEqual(got.Lakes, want.Lakes) {
				t.Errorf("where %q: the water differs at %d samples", where, resolution)
			}
		}
	}
}

func TestAPartHasTheWholeMapsWaterAndFlow(t *testing.T) {
	const side = 385
	later := [][]step.Step{
		nil,
		{{Op: step.Default[*step.Smooth]()}},
		{{Op: &step.Lake{At: &[2]float64{1500, 1500}, Level: new(50.0)}}},
		{{Op: &step.Road{
			Points: [][2]float64{{100, 200}, {2900, 2700}}, Width: 12, Grade: 8,
		}}},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 8 {
		recipe := surveyedWater(t, side, i%4 == i/4, []string{"", "west"}[i/4])
		recipe.Seed = int64(i)
		recipe.Steps = append(recipe.Steps, later[i%4]...)
		request := world.Request{Channels: step.WaterChannel | step.FlowChannel, Surveys: new(world.Surveys)}
		whole, err := world.BuildPart(t.Context(), recipe, request, nil)
		testtool.Must(t, err)
		for range 3 {
			r := world.Region{X: random.IntN(side - 40), Z: random.IntN(side - 40), Cols: 40, Rows: 40}
			request.Region = r
			part, err := world.BuildPart(t.Context(), recipe, request, nil)
			testtool.Must(t, err)
			same := func(got, all []float32) bool {
				return slices.Equal(got, recipe.Site(recipe.Whole()).Cropped(slices.Clone(all), r))
			}
			heights, flow := same(part.Map.Heights, whole.Map.Heights), same(part.Flow, whole.Flow)
			surface := same(part.Water.Surface, whole.Water.Surface)
			lists := len(part.Water.Rivers) == len(whole.Water.Rivers)
			if !heights || !flow || !surface || !lists {
				t.Errorf("recipe %d, %v: the same heights %t, flow %t, surface %t and rivers %t",
					i, r, heights, flow, surface, lists)
			}
		}
	}
}
