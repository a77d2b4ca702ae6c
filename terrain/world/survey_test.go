package world_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// probe is a surveyor that counts its runs. Its refined Op reads its input at each coarser size.
type probe struct {
	Place         int `key:"place"`
	surveys, runs *atomic.Int64
	// during, unless nil, is called in each survey.
	during func()
}

func (*probe) Kind() step.Kind { return step.Kind{Name: "probe"} }

func (*probe) Ports() step.Ports {
	return step.Ports{Reads: step.HeightChannel, Writes: step.HeightChannel, Reach: step.WholeMap}
}

func (p *probe) Run(ctx context.Context, _ step.Site, land *step.Land) error {
	p.surveys.Add(1)
	if p.during != nil {
		p.during()
	}
	land.Survey = land.Map.Range().Max
	return ctx.Err()
}

func (p *probe) Refined() step.Op { return refinedProbe{p} }

type refinedProbe struct{ *probe }

func (refinedProbe) Ports() step.Ports {
	return step.Ports{Reads: step.HeightChannel, Writes: step.HeightChannel, Reach: 2}
}

func (p refinedProbe) Run(ctx context.Context, site step.Site, land *step.Land) error {
	p.runs.Add(1)
	for times := 2; site.X.Steps/times >= site.ErosionGrid-1; times *= 2 {
		side, own := site.X.Steps/times+1, site.Region()
		part := world.Region{X: own.X / times, Z: own.Z / times, Cols: own.Cols / times, Rows: own.Rows / times}
		part = part.Padded(3).Within(world.Region{Cols: side, Rows: side})
		coarse, err := site.Input(ctx, side, side, part)
		if err != nil {
			return err
		}
		if slices.Contains(coarse.Map.Heights, 0) || coarse.Map.Cols != part.Cols {
			return errors.New("its input is spoilt")
		}
		clear(coarse.Map.Heights)
	}
	return land.Map.EachRun(ctx, func(heights []float32) {
		for i := range heights {
			heights[i] += land.Survey.(float32)
		}
	})
}

// probed returns a recipe with so many probes, which share their counts with the one that is returned.
func probed(count, resolution int) (world.Recipe, *probe) {
	recipe := world.Default()
	recipe.ErosionGrid, recipe.Resolution = new(17), &resolution
	last := &probe{surveys: new(atomic.Int64), runs: new(atomic.Int64)}
	for i := range count {
		last = &probe{Place: i, surveys: last.surveys, runs: last.runs}
		recipe.Steps = append(recipe.Steps, step.Step{Op: last})
	}
	return recipe, last
}

var smallPart = world.Region{X: 20, Z: 20, Cols: 9, Rows: 9}

func TestOneSurveyServesAllPartsResolutionsAndGoroutines(t *testing.T) {
	recipe, counts := probed(1, 65)
	recipe.Steps = slices.Insert(recipe.Steps, 1, paintable(t, "", `{`+sculpted+`}`).Steps[1])
	var surveys world.Surveys
	var running sync.WaitGroup
	for _, side := range []int{33, 65, 100, 1<<20 + 1} {
		running.Go(func() {
			request := world.Request{Region: smallPart, Surveys: &surveys}
			if _, err := world.BuildPart(t.Context(), recipe.Resized(side, side), request, nil); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	_, err := new(world.Builder).Build(t.Context(), recipe, world.Request{Surveys: &surveys}, nil)
	testtool.Must(t, err)
	if got := counts.surveys.Load(); got != 1 {
		t.Errorf("it was surveyed %d times", got)
	}
}

func TestACancelledSurveyIsNeitherWaitedForNorKept(t *testing.T) {
	recipe, counts := probed(1, 65)
	request := world.Request{Region: smallPart, Surveys: new(world.Surveys)}
	ctx, cancel := context.WithCancel(t.Context())
	counts.during = func() {
		cancel()
		if _, err := world.BuildPart(ctx, recipe, request, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("the part that waits got %v", err)
		}
	}
	if _, err := world.BuildPart(ctx, recipe, request, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	counts.during = nil
	_, err := world.BuildPart(t.Context(), recipe, request, nil)
	if err != nil || counts.surveys.Load() != 2 {
		t.Errorf("after %d surveys: %v", counts.surveys.Load(), err)
	}
}

func TestAStackOfRefinedStepsTakesPolynomialTime(t *testing.T) {
	const steps, doublings = 8, 8
	recipe, counts := probed(steps, 16<<doublings+1)
	part := world.Region{X: 2000, Z: 2000, Cols: 9, Rows: 9}
	_, err := world.BuildPart(t.Context(), recipe, world.Request{Region: part}, nil)
	testtool.Must(t, err)
	// If each made all its inputs afresh, there would be 11,440 runs.
	if runs := counts.runs.Load(); runs > 3*steps*steps*doublings {
		t.Errorf("the steps ran %d times", runs)
	}
}

func TestABuilderForeseesAndReportsItsSurvey(t *testing.T) {
	recipe, counts := probed(1, 65)
	var builder world.Builder
	for _, surveys := range []bool{true, false} {
		pending := builder.Pending(recipe, world.Request{})
		w, err := builder.Build(t.Context(), recipe, world.Request{}, nil)
		testtool.Must(t, err)
		var ran []string
		for _, timing := range w.Timings {
			ran = append(ran, timing.Name)
		}
		if !slices.Equal(pending, ran) || slices.Contains(ran, world.SurveyTiming) != surveys || w.Reports[1] == nil {
			t.Errorf("%v ran, and %v was pending", ran, pending)
		}
		recipe.Resolution = new(129)
	}
	if got := counts.surveys.Load(); got != 1 {
		t.Errorf("it was surveyed %d times", got)
	}
}

func TestAFootprintCountsTheSurvey(t *testing.T) {
	recipe, _ := probed(1, 65537)
	recipe.ErosionGrid = new(2049)
	f, err := recipe.Footprint(world.Request{Region: smallPart})
	if grid := 4 * 2049 * 2049; err != nil || f.Peak < 3*grid || f.Peak > 8*grid || f.Kept > grid/100 {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestRefinedLandIsTheSameFromItsGridUp(t *testing.T) {
	recipe, _ := probed(1, 65)
	if !recipe.SameLandAt(17, 17) || !recipe.SameLandAt(1009, 505) || recipe.SameLandAt(16, 65) {
		t.Error("it is the same on just the maps that are no coarser than the grid")
	}
	recipe.Add(new(step.Smooth))
	if recipe.SameLandAt(129, 129) {
		t.Error("smoothing goes by samples")
	}
}

func TestEveryDrawnStepCanBeMadeInPartsOfAnyMap(t *testing.T) {
	const drawn = `{kind = "island", outline = "m"}, {kind = "plateau", where = "m"},
		{kind = "valley", points = [[20, 20], [180, 150]]}, {kind = "road", points = [[0, 20], [110, 90]], where = "m"},
		{kind = "sculpt", stroke = [{brush = "smooth", points = [[0, 0]], radius = 0.01}]}, {kind = "regions"}`
	for _, wraps := range []bool{false, true} {
		recipe := paintable(t, "", drawn)
		recipe.Resolution, recipe.ErosionGrid, recipe.Wrap = new(1<<20+1), new(33), wraps
		request := world.Request{Region: smallPart, Channels: recipe.Channels()}
		w, err := world.BuildPart(t.Context(), recipe, request, nil)
		testtool.Must(t, err)
		if _, err := recipe.Bounds(); err != nil || len(w.Roads.All()) == 0 {
			t.Errorf("there are %d roads: %v", len(w.Roads.All()), err)
		}
	}
}

func TestAnyPartOfAHugeImportHasItsHeightsAndItsPlace(t *testing.T) {
	recipe := imported(t, "a.asc", spacedGrid, "resolution=65537")
	corner := world.Request{Region: world.Region{X: 65536 - 8, Z: 65536 - 8, Cols: 9, Rows: 9}}
	w, err := world.BuildPart(t.Context(), recipe, corner, nil)
	testtool.Must(t, err)
	if place := w.Map.Georeference.Coordinates(1, 1); w.Map.At(8, 8) != 90 || math.Abs(place.X-500045) > 1e-6 {
		t.Errorf("the corner is %g m high, at %v", w.Map.At(8, 8), place)
	}
}

func TestARefinedRoadIsLevelAcrossAndWithinItsGrade(t *testing.T) {
	recipe := paintable(t, "", `{kind = "road", points = [[10, 20], [110, 90], [190, 180]], width = 6}`)
	recipe.Resolution, recipe.ErosionGrid = new(401), new(17)
	w := build(t, recipe)
	points := w.Roads.All()[0].Points
	for i, p := range points[1:] {
		from := points[i]
		east, south := float64(p[0]-from[0]), float64(p[2]-from[2])
		run := math.Hypot(east, south)
		if rise := math.Abs(float64(p[1] - from[1])); rise > 0.08*run+1e-3 || run > 3.01 {
			t.Fatalf("at %v it climbs %g m in %g", p, rise, run)
		}
		for _, side := range []float64{-3, 0, 3} {
			ground := w.Map.Surface(float64(p[0])-side*south/run, float64(p[2])+side*east/run)
			if math.Abs(ground-float64(p[1])) > 0.05 {
				t.Fatalf("%g m beside %v the ground is at %g m", side, p, ground)
			}
		}
	}

	// Its banks are those that a map with no survey gets.
	recipe.ErosionGrid = new(400)
	refined := build(t, recipe).Map
	recipe.ErosionGrid = nil
	var apart float64
	for i, h := range build(t, recipe).Map.Heights {
		apart += math.Abs(float64(h - refined.Heights[i]))
	}
	if mean := apart / float64(len(refined.Heights)); mean > 0.03 {
		t.Errorf("they are %g m apart on average", mean)
	}
}

func TestAPlateauThatTheGridMissesLiesAtItsOwnGround(t *testing.T) {
	recipe := world.Default()
	recipe.Resolution, recipe.ErosionGrid = new(201), new(17)
	ground := build(t, recipe.Resized(17, 17)).Map
	x, z := peakOf(ground)
	m := step.NewMask("m")
	m.Points, m.Width = [][2]float64{{x + 6, z + 6}}, 6
	recipe.Masks = []step.Mask{m}
	recipe.Steps = append(recipe.Steps, step.Step{Op: step.Default[*step.Plateau](), Where: "m"})
	x, z = m.Points[0][0], m.Points[0][1]
	if got, want := build(t, recipe).Map.Surface(x, z), ground.Surface(x, z); math.Abs(got-want) > 1e-3 {
		t.Errorf("it lies at %g m, on ground at %g", got, want)
	}
}

// peakOf returns where a map is highest, in metres.
func peakOf(m *terrain.Heightmap) (x, z float64) {
	i := slices.Index(m.Heights, m.Range().Max)
	return float64(i%m.Cols) * m.SpacingX, float64(i/m.Cols) * m.SpacingZ
}
