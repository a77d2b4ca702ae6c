// Package erosion wears a heightmap into valleys and ridges.
//
// [Erode] works up a pyramid of grids, from a coarse one to the map's own. On
// each, streams cut into beds of rock by the stream-power law, basins silt up and
// steep slopes shed scree. The coarse grids give the main valleys, which so lie in
// the same places at any resolution, and glaciers and fans. The finer ones add gullies.
//
// All of that sees the whole map. For a large one, [Land.Survey] does it on a coarse
// grid, and [Survey.Refine] goes on from there for any part, with a bounded reach.
//
// Results are the same, bit for bit, for any thread count and architecture.
// Calls on different maps may run at once.
package erosion

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
)

// Erode wears m down in place. The sea and the map's edge are base level, and a
// map that wraps still does. If ctx is cancelled, Erode returns its error and
// m's heights are unspecified.
//
// The outside is base level too, and keeps its heights. Dry ground is land however
// low. As its banks may be worn below the sea, m gets its InlandMarks.
//
// It refuses, with m unchanged, a setting out of range, a malformed map, and a
// height that is not within ±10⁹ m.
func Erode(ctx context.Context, m *terrain.Heightmap, p Params, site Site) error {
	return Land{Map: m}.Erode(ctx, p, site)
}

// Erode is the package's Erode, for a map with some rasters.
func (l Land) Erode(ctx context.Context, p Params, site Site) error {
	return new(eroder).erode(ctx, l, p, site)
}

// Survey is Erode, and also returns what it takes to erode the same land on a finer grid. The Strength must be over 0.
// If keepsRelief, as for real land, none of the relief that only the finer grid has will be worn away.
func (l Land) Survey(ctx context.Context, p Params, site Site, keepsRelief bool) (*Survey, error) {
	if p.Strength == 0 {
		return nil, errors.New("droplets alone cannot be surveyed")
	}
	e := &eroder{isSurvey: true}
	if err := e.erode(ctx, l, p, site); err != nil {
		return nil, err
	}
	e.survey.keepsRelief, e.survey.marks = keepsRelief, l.Map.Marks
	return e.survey, nil
}

func (e *eroder) erode(ctx context.Context, in Land, p Params, site Site) (err error) {
	m := in.Map
	if err := cmp.Or(setting.Validate(&p), grid.Check(ctx, m, site.SeaLevel)); err != nil {
		return err
	}
	if err := in.checkSizes(); err != nil {
		return err
	}
	e.Params, e.site, e.m, e.mapGrid = p, site, m, grid.Of(m)
	load := func(raster *terrain.Raster) (field []float32) {
		if raster != nil {
			field, _ = e.mapGrid.Load(ctx, raster) // a cancel is noticed below
		}
		return field
	}
	e.input, e.hold = load(m), load(in.Hold)
	e.rockMask, e.screeMask, e.fanMask, e.iceMask = load(in.Rock), load(in.Scree), load(in.Fans), load(in.Glaciers)
	if in.Soil != nil {
		clear(in.Soil.Heights)
	}
	if !p.Active() || min(m.Cols, m.Rows) < 3 { // with no inner sample, nothing drains
		e.keepSurvey(e.untouched(ctx), nil)
		return ctx.Err()
	}
	m.Marks = m.InlandMarks(site.SeaLevel)
	restoreOutside := holdOutside(m)
	e.mapGrid.Store(ctx, m.Heights, e.wear(ctx, in.Soil))
	restoreOutside()
	if err := ctx.Err(); err != nil {
		return err
	}
	site.Report(1)
	return nil
}

// wear returns the eroded heights on the map's grid, or nil if ctx is cancelled. It fills in any soil.
func (e *eroder) wear(ctx context.Context, soil *terrain.Raster) []float32 {
	e.total = float64(e.dropletCount()) * e.dropletCost()
	if e.Strength == 0 {
		return e.rainOnly(ctx)
	}
	levels := plan(e.m, e.Params)
	for _, l := range levels {
		e.total += float64(l.Size() * l.rounds)
	}
	l := e.erodeLevels(ctx, levels)
	if ctx.Err() != nil {
		return nil
	}
	if soil != nil || e.isSurvey {
		field := l.soil(ctx, e.Params)
		e.keepSurvey(l, field)
		if soil != nil {
			l.Store(ctx, soil.Heights, field)
		}
	}
	l.sink(ctx, e.sinking())
	return l.heights
}

// untouched returns the input as a land, if it is to be surveyed.
func (e *eroder) untouched(ctx context.Context) *land {
	if !e.isSurvey {
		return nil
	}
	l := &land{Grid: e.mapGrid, heights: e.input, input: e.input, sea: e.mapGrid.Sea(e.m, e.site.SeaLevel)}
	l.measure(ctx)
	return l
}

// keepSurvey notes the land on the map's own grid, if that is asked for. The soil may be nil.
func (e *eroder) keepSurvey(l *land, soil []float32) {
	if !e.isSurvey {
		return
	}
	orZeros := func(field []float32) []float32 {
		if field == nil {
			return make([]float32, l.Size())
		}
		return field
	}
	s := l.survey(e.Params, e.site)
	s.heights, s.input = slices.Clone(l.heights), slices.Clone(l.input)
	s.soil, s.hardness, s.beds = orZeros(soil), orZeros(l.hardness), orZeros(l.beds)
	e.survey = s
}

// An eroder holds the state of one call of Erode.
type eroder struct {
	Params
	site        Site
	m           *terrain.Heightmap
	mapGrid     grid.Grid // the map's own samples
	input       []float32 // the heights before erosion, on mapGrid
	hold        []float32 // on mapGrid, or nil
	done, total float64   // work, in samples routed once

	masks // on mapGrid

	streams *drainage.Network
	valley  float32 // metres across a cell of the valley grid
	troughs []trough

	isSurvey bool
	survey   *Survey
}

// advance reports that some more work is done.
func (e *eroder) advance(work float64) {
	e.done += work
	e.site.Report(min(e.done/e.total, 1))
}

// rainOnly runs the droplets alone, and returns the heights on the map's grid.
func (e *eroder) rainOnly(ctx context.Context) []float32 {
	if e.hold == nil {
		e.runDroplets(ctx, e.input)
		return e.input
	}
	l := e.newLand(ctx, e.mapGrid)
	copy(l.heights, l.input)
	e.runDroplets(ctx, l.heights)
	l.restore(ctx, lastGrip)
	return l.heights
}
