package world

import (
	"context"
	"slices"
	"testing"

	"terrainview/terrain"
	"terrainview/terrain/step"
)

func TestNormalizedPartsAreThoseOfTheWhole(t *testing.T) {
	for name, edit := range map[string]func(*Recipe){
		"scanned":  func(r *Recipe) { r.Resolution = new(200) },
		"wrapped":  func(r *Recipe) { r.Resolution, r.Wrap = new(200), true },
		"searched": func(r *Recipe) { r.Resolution, r.Tiles = new(9001), &[2]int{600, 4} },
	} {
		t.Run(name, func(t *testing.T) {
			recipe := Default()
			recipe.ErosionGrid = new(33)
			recipe.Ensure[*step.Normalize]()
			edit(&recipe)
			whole, err := Build(t.Context(), recipe, nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := whole.Map.Range(); got != (terrain.Range{Max: float32(recipe.Height)}) {
				t.Errorf("the heights span %v", got)
			}
			region := Region{X: 150, Cols: 50, Rows: 20}
			p, err := newPlan(recipe, Request{Region: region})
			if err != nil || p.site.Region() != region {
				t.Fatalf("the part is not made alone: %v", err)
			}
			part, err := BuildPart(t.Context(), recipe, Request{Region: region}, nil)
			if err != nil || !slices.Equal(part.Map.Heights, region.Of(whole.Map).Heights) {
				t.Errorf("the part differs: %v", err)
			}
		})
	}
}

func TestSearchAllButFindsTheExtremesOfNoise(t *testing.T) {
	for seed := range int64(6) {
		recipe := Default()
		recipe.Seed, recipe.Tiles, recipe.Resolution = seed, &[2]int{1000, 20}, new(8000)
		cols, rows := recipe.Size()
		extremes := terrain.Extremes{Cols: cols, Rows: rows, Part: heightsOfPart(recipe)}
		exact, err := extremes.Scan(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		found, doubt, err := extremes.Search(t.Context())
		if err != nil || exact.Union(found) != exact || max(exact.Max-found.Max, found.Min-exact.Min) > doubt {
			t.Errorf("seed %d: found %v ± %g in %v: %v", seed, found, doubt, exact, err)
		}
	}
}

func heightsOfPart(recipe Recipe) func(context.Context, int, int, Region) (*terrain.Raster, error) {
	return func(ctx context.Context, cols, rows int, part Region) (*terrain.Raster, error) {
		w, err := BuildPart(ctx, recipe.Resized(cols, rows), Request{Region: part}, nil)
		if err != nil {
			return nil, err
		}
		return w.Map, nil
	}
}
