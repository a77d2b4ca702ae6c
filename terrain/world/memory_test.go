package world

import (
	"errors"
	"runtime"
	"testing"

	"terrainview/internal/memory"
	"terrainview/internal/testtool"
	"terrainview/terrain/step"
)

func TestWhatCannotFitIsRefusedAtOnce(t *testing.T) {
	defer memory.Pretend(200e6)()
	recipe := Default().Resized(4097, 4097)
	recipe.Ensure[*step.Erosion]().Strength = 0.5
	recipe.ErosionGrid = nil
	progress := func(name string, _ float64) { t.Fatalf("%s has started", name) }
	_, partErr := Build(t.Context(), recipe, progress)
	_, builderErr := new(Builder).Build(t.Context(), recipe, Request{}, progress)
	for _, err := range []error{partErr, builderErr} {
		if _, refused := errors.AsType[*memory.Error](err); !refused {
			t.Errorf("got %v", err)
		}
	}
}

func TestTheCacheShrinksToFit(t *testing.T) {
	const room = 100e6
	defer memory.Pretend(room)()
	recipe := Default().Resized(2049, 2049)
	for range 12 {
		recipe.Add(new(step.Smooth))
	}
	var b Builder
	for range 3 {
		recipe.Seed++
		w, err := b.Build(t.Context(), recipe, Request{}, nil)
		testtool.Must(t, err)
		w.Release()
		if b.cache.bytes == 0 || b.cache.bytes > room {
			t.Fatalf("the cache holds %d bytes", b.cache.bytes)
		}
	}
}

// A build leaves little garbage, so all that it allocates is near its peak.
func TestFootprintsAreNearWhatIsAllocated(t *testing.T) {
	for name, edit := range map[string]func(*Recipe){
		"in place": func(r *Recipe) { r.Ensure[*step.Normalize]() },
		"erosion": func(r *Recipe) {
			r.Ensure[*step.Erosion]().Strength = 0.5
			r.ErosionGrid = nil
		},
		"rivers": func(r *Recipe) { r.Ensure[*step.Rivers]() },
		"masked": func(r *Recipe) {
			r.Masks = append(r.Masks, step.NewMask("all"))
			r.Steps[r.Add(new(step.Smooth))].Except = "all"
		},
	} {
		recipe := Default().Resized(1025, 1025)
		edit(&recipe)
		want, err := recipe.Footprint(Request{Channels: recipe.Channels()})
		testtool.Must(t, err)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = Build(t.Context(), recipe, nil)
		testtool.Must(t, err)
		runtime.ReadMemStats(&after)
		if ratio := float64(after.TotalAlloc-before.TotalAlloc) / float64(want.Peak); ratio < 0.7 || ratio > 1.7 {
			t.Errorf("%s allocates %.2f times its footprint", name, ratio)
		}
	}
}
