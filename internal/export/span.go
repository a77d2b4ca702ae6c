package export

import (
	"context"
	"fmt"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A spanSource is a way to settle the range that a job's tiles share.
type spanSource uint8

const (
	noSpan spanSource = iota
	// A givenSpan is the request's.
	givenSpan
	// An exactSpan is the whole map's own.
	exactSpan
	// A searchedSpan is a little wider than the extremes that a search finds.
	searchedSpan
	// A reachSpan holds all that the recipe could reach.
	reachSpan
)

// chooseSpan gives every shard the same answer as one run. The exception is
// a plain recipe, whose shards must match those that any release has made.
func (j *Job) chooseSpan() spanSource {
	_, resamples := j.builder.(world.Resampling)
	isVast := j.side() > terrain.MaxSide
	switch {
	case j.request.Range != nil:
		return givenSpan
	case !j.traits.has(spanned):
		return noSpan
	case j.isIndivisible():
		return exactSpan
	case j.isPlain() && (j.sharded() || isVast):
		return reachSpan
	case isVast:
		return searchedSpan
	// A coarse grid says little of a raster, or of the single samples of an import.
	case !j.isLarge() || j.isPlain() || resamples || j.products[0].raster != "" || j.recipe.Source() != nil:
		return exactSpan
	}
	return searchedSpan
}

// isPlain reports whether the files show only heights, made of noise and the simple filters.
func (j *Job) isPlain() bool {
	for _, s := range j.recipe.Steps {
		switch s.Op.(type) {
		case *step.Noise, *step.Island, *step.Cliffs, *step.Curve, *step.Terraces, *step.Smooth:
		default:
			if s.Shapes() {
				return false
			}
		}
	}
	return j.products[0].raster == "" && !j.showsCovers()
}

// findSpan returns the range that the tiles share.
func (r *run) findSpan(ctx context.Context) (span terrain.Range, err error) {
	switch r.spanSource {
	case noSpan, givenSpan:
		span, _ = r.request.span()
		return span, nil
	case reachSpan:
		return r.reach()
	}
	extremes := terrain.Extremes{Cols: r.tiling.cols, Rows: r.tiling.rows, Part: r.valuesOfPart, Skip: r.skipped()}
	span, err = r.rangeOf(ctx, extremes)
	if err == nil && span.Min > span.Max {
		extremes.Skip = 0
		span, err = r.rangeOf(ctx, extremes)
	}
	if r.request.For != NoEngine && span.Min == span.Max {
		span.Max += max(1, -span.Max, span.Max) // no engine takes a scale of 0
	}
	// Adding 0 leaves no -0, whose sign could depend on the order of the samples.
	return terrain.Range{Min: span.Min + 0, Max: span.Max + 0}, err
}

func (r *run) rangeOf(ctx context.Context, extremes terrain.Extremes) (terrain.Range, error) {
	switch {
	case r.spanSource == exactSpan && r.holdsWhole:
		return r.values(r.land.World).RangeOf(r.inLand(r.recipe.Whole()), extremes.Skip), nil
	case r.spanSource == exactSpan:
		return extremes.Scan(ctx)
	}
	found, doubt, err := extremes.Search(ctx)
	if err != nil || found.Min > found.Max {
		return found, err
	}
	for _, part := range r.drawnPlaces() {
		values, err := extremes.Part(ctx, extremes.Cols, extremes.Rows, part)
		if err != nil {
			return found, err
		}
		found = found.Union(values.RangeOf(world.Region{Cols: part.Cols, Rows: part.Rows}, extremes.Skip))
	}
	const slack = 1.0 / 32 // of the range, at each end
	margin := doubt + float32(slack*(found.Max-found.Min))
	span := terrain.Range{Min: found.Min - margin, Max: found.Max + margin}
	if reach, err := r.reach(); err == nil && !r.printsWater() {
		span = terrain.Range{Min: max(span.Min, reach.Min), Max: min(span.Max, reach.Max)}
	}
	return span, nil
}

// drawnPlaces returns the samples around the first points of the stamps and lines, which may be too narrow to find.
func (j *Job) drawnPlaces() (places []world.Region) {
	const most, radius = 64, 16 // places, and samples
	var points [][2]float64
	for _, s := range j.recipe.Steps {
		if !s.Shapes() {
			continue
		}
		for _, f := range s.Fields() {
			if line, ok := f.Pointer().(*[][2]float64); ok && f.Key == "points" {
				points = append(points, *line...)
			}
			if at, ok := f.Pointer().(**[2]float64); ok && f.Key == "at" && *at != nil {
				points = slices.Insert(points, 0, **at)
			}
		}
	}
	spacingX, spacingZ := j.recipe.Spacing()
	whole := j.recipe.Whole()
	for _, p := range points[:min(len(points), most)] {
		x, z := min(max(p[0]/spacingX, 0), float64(whole.Cols-1)), min(max(p[1]/spacingZ, 0), float64(whole.Rows-1))
		places = append(places, world.Region{X: int(x), Z: int(z), Cols: 1, Rows: 1}.Padded(radius).Within(whole))
	}
	return places
}

// reach returns a range that holds all that the recipe could give.
func (j *Job) reach() (terrain.Range, error) {
	span, err := j.recipe.Bounds()
	if j.printsWater() {
		span = aboveSea(span, j.recipe.Levels().Sea)
	}
	return span, err
}

// valuesOfPart makes the values that the span is of, on a part of the map at any size.
func (r *run) valuesOfPart(ctx context.Context, cols, rows int, part world.Region) (*terrain.Raster, error) {
	request := world.Request{Region: part, Rasters: r.part.Rasters, Surveys: &r.surveys}
	if r.request.For != NoEngine {
		request.Rasters = nil
	}
	if r.printsWater() {
		request.Channels = step.WaterChannel
	}
	builder := r.builder
	if cols != r.tiling.cols || rows != r.tiling.rows {
		builder = recipeBuilder{r.recipe.Resized(cols, rows)}
	}
	if r.progress != nil {
		done := float64(part.Z) / float64(rows)
		if r.spanSource == searchedSpan {
			done = math.Log(float64(cols*rows)) / math.Log(float64(r.Samples()))
		}
		r.progress("find the range", done)
	}
	w, err := builder.BuildPart(ctx, request, nil)
	if err != nil {
		return nil, err
	}
	return r.values(w), nil
}

// values returns what the span is of: a world's heights, the top of its print or its raster, with its marks.
func (j *Job) values(w *world.World) *terrain.Raster {
	if name := j.products[0].raster; name != "" {
		values := new(*w.Rasters[name])
		values.Marks = w.Map.Marks
		return values
	}
	if !j.printsWater() || j.spanSource == givenSpan {
		return w.Map
	}
	top := w.Map.Clone()
	for z := range top.Rows {
		row := top.Row(z)
		for x := range row {
			row[x] = surfaceAt(w, x, z)
		}
	}
	return top
}

// skipped returns the marks of the samples that a span need not hold. Heights
// that are made up do not count, unless they are the sea's bed in a file that has one.
func (j *Job) skipped() terrain.Mark {
	if j.traits.has(meshed) {
		return terrain.Outside
	}
	return terrain.Outside | terrain.Dry
}

// inLand returns the samples of the run's land that a region of the map is.
func (r *run) inLand(region world.Region) world.Region {
	region.X -= r.land.Region.X
	region.Z -= r.land.Region.Z
	return region
}

// checkSpan refuses a region, called name, that a range which was given or searched for cannot hold.
func (r *run) checkSpan(name string, region world.Region) error {
	if r.spanSource != givenSpan && r.spanSource != searchedSpan {
		return nil
	}
	own := r.values(r.land.World).RangeOf(r.inLand(region), r.skipped())
	if own.Union(r.span) == r.span {
		return nil
	}
	values := fmt.Sprintf("heights from %g to %g m", own.Min, own.Max)
	if r.products[0].raster != "" {
		values = fmt.Sprintf("values from %g to %g", own.Min, own.Max)
	}
	advice := ""
	if r.spanSource == searchedSpan {
		advice = " that a search of the map found: export all the tiles with a range that holds them"
	}
	return fmt.Errorf("%s has %s, which reach outside the range %g,%g%s", name, values, r.span.Min, r.span.Max, advice)
}

// levelled returns the piece's heights, with those of left-out ground held within its span.
func (p *piece) levelled() *terrain.Heightmap {
	if p.heights.Marks == nil || p.heights.Range().Union(p.span) == p.span {
		return p.heights
	}
	m := p.heights.Clone()
	for i, height := range m.Heights {
		if m.IsLeftOut(i) {
			m.Heights[i] = min(max(height, p.span.Min), p.span.Max)
		}
	}
	return m
}
