package step_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// shoreland returns hills in a sea, 2 km across, with an erosion grid of 65.
func shoreland(side int, ops ...step.Op) world.Recipe {
	r := world.Default()
	hills := r.Steps[0].Op.(*step.Noise)
	hills.Params.Scale, hills.Params.Persistence, hills.Params.Lacunarity = 10, 0.4, 2
	r.TileSize, r.Resolution, r.ErosionGrid = new(100.0), &side, new(65)
	r.Height, r.SeaLevel = 300, new(130.0)
	for _, op := range ops {
		r.Steps = append(r.Steps, step.Step{Op: op})
	}
	return r
}

func buildRasters(t testing.TB, r world.Recipe, region world.Region, names ...string) *world.World {
	t.Helper()
	w, err := world.BuildPart(t.Context(), r, world.Request{Region: region, Rasters: names}, nil)
	testtool.Must(t, err)
	return w
}

// checkRandomParts compares the heights and some rasters of random parts with those of the whole.
func checkRandomParts(t *testing.T, r world.Recipe, names ...string) {
	t.Helper()
	whole := buildRasters(t, r, world.Region{}, names...)
	random := rand.New(rand.NewPCG(1, 2))
	var surveys world.Surveys
	for range 8 {
		part := world.Region{X: random.IntN(whole.Map.Cols - 1), Z: random.IntN(whole.Map.Rows - 1)}
		part.Cols, part.Rows = 2+random.IntN(whole.Map.Cols-part.X-1), 2+random.IntN(whole.Map.Rows-part.Z-1)
		w, err := world.BuildPart(t.Context(), r, world.Request{Region: part, Rasters: names, Surveys: &surveys}, nil)
		testtool.Must(t, err)
		if !slices.Equal(w.Map.Heights, part.Of(whole.Map).Heights) {
			t.Errorf("wrap %v: the heights of %v differ from the whole's", r.Wrap, part)
		}
		for _, name := range names {
			if !slices.Equal(w.Rasters[name].Heights, part.Of(whole.Rasters[name]).Heights) {
				t.Errorf("wrap %v: %s in %v differs from the whole's", r.Wrap, name, part)
			}
		}
	}
}

func TestRastersOfAPartAreThoseOfTheWhole(t *testing.T) {
	for _, wraps := range []bool{false, true} {
		r := shoreland(150)
		r.Wrap = wraps
		checkRandomParts(t, r, "wear", "deposit", "wetness", "shore", "occlusion")
	}
}

func TestRoadRasterLiesWhereTheRoadIsInAPart(t *testing.T) {
	road := step.Default[*step.Road]()
	road.Points, road.Width = [][2]float64{{200, 300}, {1800, 1500}}, 60
	r := shoreland(65, road)
	request := world.Request{Channels: step.RoadChannel, Rasters: []string{"road"}}
	whole, err := world.BuildPart(t.Context(), r, request, nil)
	testtool.Must(t, err)
	part := world.Region{X: 20, Z: 15, Cols: 30, Rows: 30}
	land := step.Land{Map: part.Of(whole.Map), Roads: whole.Roads}
	measure, err := step.Measure("road")
	testtool.Must(t, err)
	testtool.Must(t, measure.Run(t.Context(), r.Site(part), &land))
	if land.Raster.Range().Max != 1 || !slices.Equal(land.Raster.Heights, part.Of(whole.Rasters["road"]).Heights) {
		t.Error("the part's road is not the whole's")
	}
}

// meanWhere returns the mean of a raster over the samples whose heights lie in a range.
func meanWhere(w *world.World, name string, heights terrain.Range) float32 {
	var sum, count float32
	for i, h := range w.Map.Heights {
		if h >= heights.Min && h <= heights.Max {
			sum += w.Rasters[name].Heights[i]
			count++
		}
	}
	return sum / count
}

func TestRastersFollowTheLandAtAnyResolution(t *testing.T) {
	names := []string{"wetness", "shore", "occlusion"}
	small := buildRasters(t, shoreland(65), world.Region{}, names...)
	large := buildRasters(t, shoreland(257), world.Region{}, names...)
	top := large.Map.Range().Max
	waterline, tops := terrain.Range{Min: 129, Max: 131}, terrain.Range{Min: top - 15, Max: top}
	for _, name := range names {
		low, high := meanWhere(large, name, waterline), meanWhere(large, name, tops)
		if low < 3*high || name != "occlusion" && low < 0.8 {
			t.Errorf("%s is %v at the waterline, and %v on the tops", name, low, high)
		}
		if r := large.Rasters[name].Range(); r.Min < 0 || r.Max > 1 {
			t.Errorf("%s spans %v", name, r)
		}
		for i, v := range small.Rasters[name].Heights {
			if fine := large.Rasters[name].At(i%65*4, i/65*4); max(v-fine, fine-v) > 0.15 {
				t.Fatalf("%s at sample %d is %v, but %v on a finer map", name, i, v, fine)
			}
		}
	}
}

func TestRastersWorkOnEndlessLand(t *testing.T) {
	endless, _ := shoreland(65).Endless()
	names := []string{"wetness", "shore", "occlusion"}
	w := buildRasters(t, endless, world.Region{X: -500, Z: 900, Cols: 80, Rows: 80}, names...)
	for _, name := range names {
		if r := w.Rasters[name].Range(); r.Min == r.Max {
			t.Errorf("%s is %v everywhere", name, r.Min)
		}
	}
}

func BenchmarkRasters(b *testing.B) {
	r := shoreland(2049)
	w := buildRasters(b, r, world.Region{})
	for _, name := range []string{"wetness", "shore", "occlusion"} {
		b.Run(name, func(b *testing.B) {
			measure, _ := step.Measure(name)
			for b.Loop() {
				testtool.Must(b, measure.Run(b.Context(), r.Site(r.Whole()), new(w.Land)))
			}
		})
	}
}
