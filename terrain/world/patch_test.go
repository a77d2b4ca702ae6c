package world_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"terrainview/internal/document"
	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/mask"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// paintable returns a map of 200 m with a painted mask "m", and the given steps after its noise.
func paintable(t *testing.T, top, steps string) world.Recipe {
	t.Helper()
	d, err := document.Decode([]byte(`format = 2
resolution = 97
`+top+`
mask = [
	{name = "m", height = [20, 60], height-fade = 10, stroke = [{points = [[40, 40], [160, 150]], radius = 60}]},
	{name = "steep", slope = [15, 90], slope-fade = 10},
]
step = [{kind = "noise"}, `+steps+`]`), "")
	testtool.Must(t, err)
	return d.Land
}

const sculpted = `kind = "sculpt", stroke = [{points = [[60, 60], [120, 90]], radius = 30}]`

// paint returns the recipe after one move of a brush: mostly a longer stroke, and sometimes a new one or an undo.
func paint(r world.Recipe, onMask bool, random *rand.Rand) world.Recipe {
	r = r.Clone()
	anywhere := [][2]float64{{220*random.Float64() - 10, 220*random.Float64() - 10}}
	radius := 3 + 15*random.Float64()
	longer := func(points [][2]float64) [][2]float64 {
		last := points[len(points)-1]
		next := [2]float64{last[0] + 8*random.NormFloat64(), last[1] + 8*random.NormFloat64()}
		return append(slices.Clip(points), next)
	}
	if onMask {
		strokes := &r.Mask("m").Strokes
		last := *(*strokes)[len(*strokes)-1]
		last.Points = longer(last.Points)
		fresh := &mask.Stroke{Brush: mask.Brush(random.IntN(2)), Points: anywhere, Radius: radius, Amount: 0.8}
		*strokes = moved(*strokes, last, fresh, random)
		return r
	}
	op, _ := r.Find[*step.Sculpt]()
	last := *op.Strokes[len(op.Strokes)-1]
	last.Points = longer(last.Points)
	fresh := sculpt.NewStroke(sculpt.Brush(random.IntN(4)))
	fresh.Points, fresh.Radius = anywhere, radius
	op.Strokes = moved(op.Strokes, last, fresh, random)
	return r
}

func moved[S any](strokes []*S, longer S, fresh *S, random *rand.Rand) []*S {
	switch n := random.IntN(12); {
	case n == 0:
		return strokes[:max(len(strokes)-1-random.IntN(3), 1)]
	case n < 5:
		return append(slices.Clip(strokes), fresh)
	}
	return sculpt.WithLast(strokes, longer)
}

func lay(whole, part *terrain.Heightmap, at world.Region) {
	for z := 0; part != nil && z < at.Rows; z++ {
		copy(whole.Row(at.Z + z)[at.X:], part.Row(z))
	}
}

func TestPatchesAndResumedBuildsEqualFullBuilds(t *testing.T) {
	const later = `{kind = "sculpt", stroke = [{brush = "smooth", points = [[0, 0], [200, 190]]},
		{brush = "flatten", points = [[100, 100], [30, 170]], radius = 20}]}`
	for name, c := range map[string]struct {
		top, steps string
		onMask     bool
		budget     int
	}{
		"alone":      {steps: `{` + sculpted + `}`},
		"on erosion": {steps: `{kind = "erosion"}, {` + sculpted + `}`},
		"with nothing cached": {
			steps: `{` + sculpted + `, where = "steep"}, {kind = "cliffs", where = "m"}`, budget: 1,
		},
		"masked on erosion": {steps: `{kind = "erosion"}, {` + sculpted + `, except = "m"}`},
		"under bounded steps": {
			steps: `{` + sculpted + `}, {kind = "smooth"}, {kind = "terraces", where = "steep"}, ` + later,
		},
		"wrapping": {top: "wrap = true", steps: `{` + sculpted + `}, {kind = "smooth"}`},
		"a mask": {
			steps: `{kind = "erosion"}, {kind = "cliffs", where = "m"}, {kind = "smooth", except = "m"}`, onMask: true,
		},
		"a mask on trees": {steps: `{kind = "trees", where = "m"}`, onMask: true},
	} {
		t.Run(name, func(t *testing.T) {
			recipe, random := paintable(t, c.top, c.steps), rand.New(rand.NewPCG(1, 2))
			request, builder := world.Request{Rasters: []string{"m"}}, world.Builder{Budget: c.budget}
			var w *world.World
			var heights, weights *terrain.Heightmap
			patches := 0
			for move := range 60 {
				shown := recipe
				recipe = paint(recipe, c.onMask, random)
				var patch *world.Patch
				var err error
				if move%7 != 0 {
					patch, err = w.Patch(t.Context(), shown, recipe)
					testtool.Must(t, err)
				}
				if patch == nil {
					old := w
					w, err = builder.Build(t.Context(), recipe, request, nil)
					testtool.Must(t, err)
					old.Release()
					heights, weights = w.Map.Clone(), w.Rasters["m"].Clone()
				} else {
					patches++
					lay(heights, patch.Map, patch.Region)
					lay(weights, patch.Rasters["m"], patch.Region)
				}
				full, err := world.BuildPart(t.Context(), recipe, request, nil)
				testtool.Must(t, err)
				if !slices.Equal(heights.Heights, full.Map.Heights) ||
					!slices.Equal(weights.Heights, full.Rasters["m"].Heights) {
					t.Fatalf("move %d, with the patch %+v, differs from a full build", move, patch != nil)
				}
			}
			if patches < 40 && (c.top == "" || patches == 0) {
				t.Errorf("only %d of 60 moves were patched", patches)
			}
		})
	}
}

// withDab returns the recipe with one more stroke.
func withDab(r world.Recipe, x, z float64) world.Recipe {
	r = r.Clone()
	op, _ := r.Find[*step.Sculpt]()
	op.Strokes = append(slices.Clip(op.Strokes), &sculpt.Stroke{Points: [][2]float64{{x, z}}, Radius: 10, Amount: 7})
	return r
}

func TestAPatchUnderErosionMovesTheFinishedLand(t *testing.T) {
	recipe := paintable(t, "", `{`+sculpted+`}, {kind = "erosion"}, {kind = "rivers"}`)
	w, err := new(world.Builder).Build(t.Context(), recipe, world.Request{}, nil)
	testtool.Must(t, err)
	patch, err := w.Patch(t.Context(), recipe, withDab(recipe, 150, 50))
	if err != nil || patch == nil || patch.Exact || patch.Region.Cols > 16 {
		t.Fatalf("got %+v, %v", patch, err)
	}
	at := patch.Region
	if rise := patch.Map.At(72-at.X, 24-at.Z) - w.Map.At(72, 24); rise < 6.999 || rise > 7.001 {
		t.Errorf("the dab's middle rose by %g m, not 7", rise)
	}
	if !slices.Equal(patch.Map.Row(0), w.Map.Row(at.Z)[at.X:][:at.Cols]) {
		t.Error("the patch's border is not the world's")
	}
}

func TestOtherEditsAreNotPatched(t *testing.T) {
	recipe := withDab(paintable(t, "", `{`+sculpted+`}`), 20, 20)
	w, err := new(world.Builder).Build(t.Context(), recipe, world.Request{}, nil)
	testtool.Must(t, err)
	for i, edit := range []func(*world.Recipe, *step.Sculpt){
		func(r *world.Recipe, _ *step.Sculpt) { r.Seed++ },
		func(r *world.Recipe, _ *step.Sculpt) { r.Mask("m").Strokes = nil },
		func(_ *world.Recipe, op *step.Sculpt) { op.Strokes = op.Strokes[1:] },
		func(_ *world.Recipe, op *step.Sculpt) { op.Strokes[2].Radius = 0 },
	} {
		next := withDab(recipe, 50, 50)
		op, _ := next.Find[*step.Sculpt]()
		edit(&next, op)
		if patch, err := w.Patch(t.Context(), recipe, next); patch != nil || err != nil {
			t.Errorf("edit %d gave a patch, or %v", i, err)
		}
	}
}

func TestANewStrokeRerunsNothingBeforeIt(t *testing.T) {
	const grooves = `{kind = "rivers", meander = 0, river-banks = 0}` // which need none of the erosion's soil
	recipe := paintable(t, "", `{kind = "erosion"}, {`+sculpted+`}, `+grooves)
	builder := world.Builder{Budget: 4 * 97 * 97} // room for one grid
	for dab := range 4 {
		recipe = withDab(recipe, 9, 9)
		pending := fmt.Sprint(builder.Pending(recipe, world.Request{}))
		got := fmt.Sprint(ran(t, &builder, recipe, world.Request{}))
		if got != pending || dab > 1 && got != "[strokes sculpt rivers mesh]" {
			t.Errorf("dab %d ran %s, and was to run %s", dab, got, pending)
		}
	}
}

func TestStrokesLeaveTheSeaOutsideAnImport(t *testing.T) {
	grid := "ncols 5\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 50\nNODATA_value -9999\n" +
		strings.Repeat("-9999 -9999 1 20 30\n", 4)
	recipe := imported(t, "a.asc", grid, "resolution=81")
	// The second stroke reads what the first has made of the sea's bed.
	shore := [][2]float64{{70, 70}}
	recipe.Ensure[*step.Sculpt]().Strokes = []*sculpt.Stroke{
		{Points: shore, Radius: 50, Amount: 9}, {Brush: sculpt.SmoothBrush, Points: shore, Radius: 30, Strength: 1},
	}
	var builder world.Builder
	for dab := range 3 {
		w, err := builder.Build(t.Context(), recipe, world.Request{}, nil)
		testtool.Must(t, err)
		if w.Map.Mark(0) != terrain.Outside || !slices.Equal(w.Map.Heights, build(t, recipe).Map.Heights) {
			t.Fatalf("build %d has no outside, or differs from a fresh one", dab)
		}
		next := withDab(recipe, 70, 30+20*float64(dab))
		patch, err := w.Patch(t.Context(), recipe, next)
		testtool.Must(t, err)
		heights := w.Map.Clone()
		lay(heights, patch.Map, patch.Region)
		if !slices.Equal(heights.Heights, build(t, next).Map.Heights) {
			t.Fatalf("patch %d differs from a fresh build", dab)
		}
		recipe = next
	}
}

func TestSculptedRegionsEqualTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	recipe := paintable(t, "", `{kind = "smooth"}, {`+sculpted+`}, {kind = "smooth"}`)
	for range 80 {
		recipe = paint(recipe, false, random)
		region := world.Region{X: random.IntN(85), Z: random.IntN(85), Cols: 12, Rows: 12}
		whole, err := world.Build(t.Context(), recipe, nil)
		testtool.Must(t, err)
		part, err := world.BuildPart(t.Context(), recipe, world.Request{Region: region}, nil)
		testtool.Must(t, err)
		if !slices.Equal(part.Map.Heights, whole.Map.Part(region.X, region.Z, 12, 12).Heights) {
			t.Fatalf("%v differs from the whole:\n%s", region, textOf(recipe))
		}
	}
}
