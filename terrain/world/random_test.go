package world_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"terrainview/internal/document"
	"terrainview/internal/testrecipe"
	"terrainview/internal/testtool"
	"terrainview/terrain/scatter"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

var recipeCount = flag.Int("recipes", 120, "how many random recipes to build")

func finite(x float32) bool { return !math.IsNaN(float64(x)) && !math.IsInf(float64(x), 0) }

func textOf(recipe world.Recipe) []byte {
	d := document.Default()
	d.Land = recipe
	text, _ := d.Encode("")
	return text
}

// validRecipes yields so many random recipes that are not refused.
func validRecipes(files testrecipe.Files, count int) iter.Seq2[*rand.Rand, world.Recipe] {
	return validOf(files.Random, count)
}

func validOf(generate func(*rand.Rand) world.Recipe, count int) iter.Seq2[*rand.Rand, world.Recipe] {
	return func(yield func(*rand.Rand, world.Recipe) bool) {
		for seed := uint64(0); count > 0; seed++ {
			random := rand.New(rand.NewPCG(seed, 0))
			recipe := generate(random)
			if recipe.Validate() != nil {
				continue
			}
			count--
			if !yield(random, recipe) {
				return
			}
		}
	}
}

func TestRandomRecipesBuildWholeAndInParts(t *testing.T) {
	parts := 0
	for random, recipe := range validRecipes(testrecipe.NewFiles(t), *recipeCount) {
		w, err := world.Build(t.Context(), recipe, nil)
		if err != nil {
			t.Fatalf("it passed Validate, and then: %v\n%s", err, textOf(recipe))
		}
		lost := func(o scatter.Object) bool { return !finite(o.X + o.Y + o.Z + o.Height) }
		if slices.ContainsFunc(w.Map.Heights, func(h float32) bool { return !finite(h) }) ||
			slices.ContainsFunc(slices.Concat(w.Trees, w.Spawns), lost) {
			t.Fatalf("a value is not finite:\n%s", textOf(recipe))
		}

		region := world.Region{X: random.IntN(w.Map.Cols - 1), Z: random.IntN(w.Map.Rows - 1)}
		region.Cols = 2 + random.IntN(w.Map.Cols-region.X-1)
		region.Rows = 2 + random.IntN(w.Map.Rows-region.Z-1)
		if region == recipe.Whole() || recipe.Check(world.Request{Region: region}) != nil {
			continue
		}
		parts++
		if bounds, err := recipe.Bounds(); err == nil && bounds.Union(w.Map.Range()) != bounds {
			t.Errorf("it spans %v, outside its bounds %v:\n%s", w.Map.Range(), bounds, textOf(recipe))
		}
		part, err := world.BuildPart(t.Context(), recipe, world.Request{Region: region}, nil)
		w.Map.Crop(region.X, region.Z, region.Cols, region.Rows)
		if err != nil || !slices.Equal(part.Map.Heights, w.Map.Heights) {
			t.Fatalf("%v differs from the whole: %v\n%s", region, err, textOf(recipe))
		}
	}
	if parts < *recipeCount/5 {
		t.Errorf("only %d recipes could be made in parts", parts)
	}
}

func TestCachedWorldsEqualFreshOnesAfterAnyEdit(t *testing.T) {
	files := testrecipe.NewFiles(t)
	for random, recipe := range validRecipes(files, *recipeCount/6) {
		checkEdits(t, files, recipe, random, 25)
	}
}

// checkEdits compares what a builder makes of so many edits with fresh worlds.
func checkEdits(t *testing.T, files testrecipe.Files, recipe world.Recipe, random *rand.Rand, count int) {
	// Every other builder has room for only a few maps.
	cols, rows := recipe.Size()
	builder := world.Builder{Budget: random.IntN(2) * 10 * cols * rows}
	for edited := range files.Edits(recipe, random, count) {
		request := world.Request{Channels: edited.Channels() | step.FlowChannel, Rasters: []string{"a", "c"}}
		if random.IntN(4) == 0 {
			request.Steps = random.IntN(len(edited.Steps) + 1)
		}
		cached, err := builder.Build(t.Context(), edited, request, nil)
		fresh, freshErr := world.BuildPart(t.Context(), edited, request, nil)
		if err != nil || freshErr != nil {
			if fmt.Sprint(err) != fmt.Sprint(freshErr) {
				t.Fatalf("cached: %v; fresh: %v\n%s", err, freshErr, textOf(edited))
			}
			continue
		}
		if !reflect.DeepEqual(cached.Land, fresh.Land) || !reflect.DeepEqual(cached.Rasters, fresh.Rasters) {
			t.Fatalf("the cached world differs:\n%s", textOf(edited))
		}
		cached.Release()
	}
}

func TestCachedWorldsFollowFilesThatAreWrittenAgain(t *testing.T) {
	for _, use := range []func(*world.Recipe, string){
		func(r *world.Recipe, path string) { r.Ensure[*step.Stamp]().File = path },
		func(r *world.Recipe, path string) {
			r.Masks[0].Image = path
			r.Steps[0].Where = "m"
		},
	} {
		path := filepath.Join(t.TempDir(), "a.png")
		var builder world.Builder
		for _, side := range []int{9, 17} {
			picture := image.NewGray(image.Rect(0, 0, side, side))
			picture.Pix[side+1] = 255
			var file bytes.Buffer
			testtool.Must(t, png.Encode(&file, picture))
			testtool.Must(t, os.WriteFile(path, file.Bytes(), 0o644))

			recipe := world.Default()
			recipe.Masks = []step.Mask{step.NewMask("m")}
			use(&recipe, path)
			testtool.Must(t, recipe.Load(t.Context()))
			w, err := builder.Build(t.Context(), recipe, world.Request{}, nil)
			testtool.Must(t, err)
			if !slices.Equal(w.Map.Heights, build(t, recipe).Map.Heights) {
				t.Errorf("the cached world differs:\n%s", textOf(recipe))
			}
		}
	}
}
