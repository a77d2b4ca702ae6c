package step_test

import (
	"math"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

func TestAPlateauIsExactBeforeOrAfterErosion(t *testing.T) {
	onSeveralMaps(t, func(t *testing.T, seed int64, resolution int) {
		plateau := &step.Plateau{Level: new(211.0), Roughness: 1}
		last := within(hills(seed, resolution, eroding(1), plateau), town, 150)
		first := within(hills(seed, resolution, plateau), town, 150)
		first.Steps = append(first.Steps, step.Step{Op: eroding(1)})
		before, early := built(t, hills(seed, resolution, eroding(1))).Map, built(t, first).Map
		w, err := world.BuildPart(t.Context(), last, world.Request{Rasters: []string{"area"}}, nil)
		testtool.Must(t, err)
		var unevenness float64
		for i, weight := range w.Rasters["area"].Heights {
			was, h := before.Heights[i], w.Map.Heights[i]
			isBetween := h >= min(was, 211)-1e-3 && h <= max(was, 211)+1e-3
			if weight == 1 && (h != 211 || early.Heights[i] != 211) || weight == 0 && h != was || !isBetween {
				t.Fatalf("with a weight of %g it went from %g to %g m, and to %g under erosion",
					weight, was, h, early.Heights[i])
			}
			if math.Abs(float64(211-was)) > 5 {
				unevenness = max(unevenness, math.Abs(float64((h-was)/(211-was)-weight)))
			}
		}
		if unevenness < 0.1 {
			t.Errorf("the banks stray from the mask by only %g", unevenness)
		}
	})
}

func TestAnAutomaticPlateauLiesAtTheMedian(t *testing.T) {
	ground := built(t, hills(2, 81)).Map
	ground.Crop(36, 48, 11, 9)
	want := slices.Sorted(slices.Values(ground.Heights))[49]
	r := within(hills(2, 81, step.Default[*step.Plateau]()), town, 300)
	if got := built(t, r).Map.At(40, 50); got != want {
		t.Errorf("it lies at %g m, want %g", got, want)
	}
	half, err := world.BuildPart(t.Context(), r, world.Request{Region: world.Region{Cols: 41, Rows: 81}}, nil)
	testtool.Must(t, err)
	if got := half.Map.At(40, 50); got != want {
		t.Errorf("in a part it lies at %g m, want %g", got, want)
	}
}

func TestDropletsAloneLeaveAPlateauFlat(t *testing.T) {
	rain := eroding(0)
	rain.Droplets = new(50000)
	r := within(hills(2, 81, &step.Plateau{Level: new(100.0)}), town, 100)
	r.Steps = append(r.Steps, step.Step{Op: rain})
	m := built(t, r).Map
	m.Crop(36, 48, 11, 9)
	if heights := m.Range(); heights.Min != 100 || heights.Max != 100 {
		t.Errorf("it spans %v", heights)
	}
}
