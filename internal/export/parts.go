package export

import (
	"context"
	"runtime"

	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A job either builds the whole map and cuts its tiles from that, or builds a few tiles at a time.
// Its files have the same bytes either way.

func (j *Job) side() int { return max(j.tiling.cols, j.tiling.rows) }

// isLarge reports whether the map is one that a split job avoids holding.
func (j *Job) isLarge() bool { return j.side() > terrain.ScannedSide }

// isIndivisible reports whether no tile can be made without the whole map. All of a job's shards agree on it.
func (j *Job) isIndivisible() bool {
	recipe := j.recipe
	resampling, resamples := j.builder.(world.Resampling)
	if resamples {
		recipe = resampling.Recipe
	}
	_, needsWhole := recipe.NeedsWhole(j.part)
	// What lies on the heights is resampled only as a whole.
	return j.tiling.n == 1 || needsWhole && j.side() <= terrain.MaxSide || resamples && j.showsCovers()
}

// showsCovers reports whether the files show anything that the steps lay on the heights.
func (j *Job) showsCovers() bool { return j.recipe.Channels()&j.part.Channels&^step.HeightChannel != 0 }

// choosesWhole reports whether this run of the job is to build the whole map.
func (j *Job) choosesWhole() bool {
	if j.isIndivisible() || !j.isLarge() && !j.sharded() {
		return true
	}
	for _, p := range j.productsOf(j.tiling.share(j.request.Shard)[0]) {
		if p.isList() && !p.has(tiled) && j.side() <= terrain.MaxSide {
			return true
		}
	}
	return false
}

// smallPart is the most samples that several tiles may have, to be built together.
const smallPart = 1 << 22

// partFrom returns what to build for a tile. Each part costs a margin, so one
// run takes in the small tiles that follow in the row.
func (j *Job) partFrom(tile int) world.Region {
	part := j.tiling.region(tile)
	for next := tile + 1; !j.sharded() && next%j.tiling.n != 0; next++ {
		east := j.tiling.region(next)
		cols := east.X + east.Cols - part.X
		if cols > terrain.MaxSide || cols*part.Rows > smallPart {
			break
		}
		part.Cols = cols
	}
	return part
}

// build makes a region of the map, or with the zero Region all of it, in place of the last.
func (r *run) build(ctx context.Context, region world.Region, progress world.Progress) error {
	r.land = nil
	if r.built.Cols*r.built.Rows > smallPart/4 {
		runtime.GC() // or the last part would still take up memory beside this one
	}
	request := r.partOf(region)
	request.Margin = max(request.Margin, r.lineMargin)
	request.Surveys = &r.surveys
	w, err := r.builder.BuildPart(ctx, request, progress)
	if err != nil {
		return err
	}
	r.land = newLand(w, r.tiling)
	r.built = region
	if region == (world.Region{}) {
		r.built = r.recipe.Whole()
	}
	return nil
}

// measureLines finds how far around a tile its rivers and roads need land. Any part has all the map's lines.
func (r *run) measureLines(ctx context.Context) error {
	lines := r.recipe.Channels() & r.part.Channels & (step.WaterChannel | step.RoadChannel)
	if lines == 0 || r.tiling.n == 1 || !r.traits.has(meshed|scenic) || r.traits.has(printed) {
		return nil
	}
	if r.land == nil {
		if err := r.build(ctx, world.Region{Cols: 2, Rows: 2}, r.progress); err != nil {
			return err
		}
		defer func() { r.built = world.Region{} }() // as it lacks the margin
	}
	r.lineMargin = lineMargin(r.land.World)
	return nil
}
