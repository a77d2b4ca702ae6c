package world

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"terrainview/internal/memory"
	"terrainview/terrain"
	"terrainview/terrain/step"
)

// SameLandAt reports whether a grid of cols×rows samples would show the same land, in more or less detail.
// It would not if the heights depend on anything that reads the samples around, as smoothing does.
// But whole-map steps give the same on any two maps that are no coarser than the erosion grid.
func (r Recipe) SameLandAt(cols, rows int) bool {
	p := &plan{recipe: r, levels: r.Levels(), region: r.Whole()}
	if r.ValidateSettings() != nil || newPlanner(p).fill(Request{}) != nil {
		return true
	}
	coarse, _ := r.surveyed()
	shareGrid := r.ErosionGrid != nil && !r.endless &&
		r.Whole().Contains(coarse.Whole()) && r.Resized(cols, rows).Whole().Contains(coarse.Whole())
	return !slices.ContainsFunc(p.leadingTo(p.results(), never), func(n *node) bool {
		return n.ports.Reach != 0 && (!shareGrid || step.Refined(n.op) == nil)
	})
}

// A Resampling is the land of a recipe's own grid, on one of Cols×Rows samples.
// Regions are in samples of the new grid. Flow is not resampled, and cannot be asked for.
type Resampling struct {
	Recipe     Recipe
	Cols, Rows int
}

// resamplingReach is how many old samples around a new one go into it.
const resamplingReach = 2

// parts returns the new samples that a request needs, and the request for the old ones that they need.
// What lies on the heights is resampled only as a whole.
func (s Resampling) parts(request Request) (Region, Request) {
	resized := s.Recipe.Resized(s.Cols, s.Rows)
	source := Request{
		Channels: request.Channels &^ step.FlowChannel, Rasters: request.Rasters,
		Margin: resamplingReach, Surveys: request.Surveys,
	}
	if request.Region == (Region{}) || s.channels(request) != step.HeightChannel {
		request.Region = resized.Whole()
	}
	region := resized.pad(request.Region, request.Margin)
	cols, rows := s.Recipe.Size()
	source.Region.X, source.Region.Cols = spanning(region.X, region.Cols, s.Cols, cols)
	source.Region.Z, source.Region.Rows = spanning(region.Z, region.Rows, s.Rows, rows)
	return region, source
}

// spanning returns the samples, on an axis of to, that span count samples from first on an axis of from.
// First may be as low as 1-from.
func spanning(first, count, from, to int) (start, length int) {
	cells, newCells := from-1, to-1
	start = (first+cells)*newCells/cells - newCells
	end := ((first+count-1)*newCells + cells - 1) / cells
	return start, end - start + 1
}

// Footprint is [Recipe.Footprint] for the resampled land.
func (s Resampling) Footprint(request Request) (Footprint, error) {
	region, source := s.parts(request)
	f, err := s.Recipe.Footprint(source)
	kept := s.bytes(region, request)
	return Footprint{Peak: max(f.Peak, f.Kept+kept), Kept: kept}, err
}

// channels returns those that a request gets.
func (s Resampling) channels(request Request) step.Channels {
	return step.HeightChannel | request.Channels&(s.Recipe.Channels()|step.BiomeChannel|step.SoilChannel)
}

func (s Resampling) bytes(region Region, request Request) int {
	return (s.channels(request).SampleBytes() + 4*len(request.Rasters)) * region.Cols * region.Rows
}

// BuildPart is [BuildPart] for the resampled land. A part has exactly the heights that the whole has there.
func (s Resampling) BuildPart(ctx context.Context, request Request, progress Progress) (*World, error) {
	region, source := s.parts(request)
	old, err := BuildPart(ctx, s.Recipe, source, progress)
	if err != nil {
		return nil, err
	}
	if err := memory.Check(s.bytes(region, request)); err != nil {
		return nil, err
	}
	cols, rows := s.Recipe.Size()
	across := terrain.Stretch{From: cols, To: s.Cols, Start: old.Region.X, First: region.X, Count: region.Cols}
	down := terrain.Stretch{From: rows, To: s.Rows, Start: old.Region.Z, First: region.Z, Count: region.Rows}
	across.Edgeless = s.Recipe.Wrap || s.Recipe.endless
	down.Edgeless = across.Edgeless
	m, err := terrain.ResamplePart(ctx, old.Map, across, down)
	if err != nil {
		return nil, err
	}
	w := &World{Recipe: s.Recipe.Resized(s.Cols, s.Rows), Region: region, Timings: old.Timings, plan: old.plan}
	m.SpacingX, m.SpacingZ = w.Recipe.Spacing()
	m.Georeference = old.Map.Georeference
	w.Land = old.On(m)
	if err := w.resampleRasters(ctx, old, across, down); err != nil {
		return nil, err
	}
	w.Region = w.Recipe.pad(cmp.Or(request.Region, w.Recipe.Whole()), request.Margin)
	crop(&w.Land, false, slices.Collect(maps.Values(w.Rasters)), w.Recipe.opSite(region).Frame, w.Region)
	w.locate()
	return w, nil
}
