package world

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"terrainview/terrain"
	"terrainview/terrain/step"
)

// Progress is told which kind of step is running, and what share of it is done. It may be nil.
type Progress func(name string, done float64)

// Build makes the whole map, with all that its steps write. It works in place, and keeps nothing for a next time.
func Build(ctx context.Context, recipe Recipe, progress Progress) (*World, error) {
	return BuildPart(ctx, recipe, Request{Channels: recipe.Channels()}, progress)
}

// BuildPart is Build for what a request asks for, and runs only the steps that
// this needs. If one of those needs all of the map's own samples, a region takes as long as the whole.
func BuildPart(ctx context.Context, recipe Recipe, request Request, progress Progress) (*World, error) {
	if recipe.isErodedElsewhere() {
		return buildMoved(ctx, recipe, request, progress)
	}
	p, err := newPlan(recipe, request)
	if err != nil {
		return nil, err
	}
	if err := p.checkMemory(); err != nil {
		return nil, err
	}
	r := &run{
		plan: p, progress: progress, grids: new(pool[terrain.Heightmap]),
		surveys: cmp.Or(request.Surveys, new(Surveys)), wanted: p.wantedOutputs(),
	}
	w, err := r.world(ctx)
	if err != nil {
		return nil, err
	}
	crop(&w.Land, w.grid == nil, slices.Collect(maps.Values(w.Rasters)), p.site.Frame, p.region)
	w.locate()
	return w, nil
}

// An output is what one node has written.
type output struct {
	land step.Land
	// grid holds land.Map, unless the step brought that itself or wrote no heights.
	grid *lease[terrain.Heightmap]
}

// A run carries out one plan.
type run struct {
	*plan
	progress Progress
	grids    *pool[terrain.Heightmap]
	// cache is nil if nothing is kept.
	cache *cache
	// found is filled from surveys, unless the run is nested. A survey's own run adds to it.
	found   findings
	surveys *Surveys
	// inputs is shared with the runs that make the inputs of refined Ops, which are nested.
	inputs   *inputCache
	isNested bool
	// wanted holds the channels of each node that are read. If it is nil, all may be.
	wanted map[*node]step.Channels

	// outputs holds those of the nodes that are done, for as long as they have readers to come.
	outputs map[*node]output
	readers map[*node]int
	// earlier holds the cache's versions of the canvases that are still to be made.
	earlier map[*node]*entry
	timings []Timing
}

func (r *run) world(ctx context.Context) (*World, error) {
	defer r.release()
	if err := r.makeAll(ctx, r.results()); err != nil {
		return nil, err
	}
	return r.collect(), nil
}

// release lets go of all that the run holds.
func (r *run) release() {
	for _, out := range r.outputs {
		out.grid.release()
	}
	for _, e := range r.earlier {
		e.grid.release()
	}
}

// makeAll runs what some nodes need, and leaves their outputs in the run.
func (r *run) makeAll(ctx context.Context, ends []*node) error {
	nodes := r.leadingTo(ends, r.cache.suffices)
	if r.wanted != nil {
		askAll(r.wanted, nodes)
	}
	r.outputs = map[*node]output{}
	r.readers = map[*node]int{}
	r.earlier = map[*node]*entry{}
	for _, n := range ends {
		r.readers[n]++
	}
	var pending []*node
	for _, n := range nodes {
		if out, cached := r.cache.get(n); cached {
			r.outputs[n] = out
			continue
		}
		pending = append(pending, n)
		if e := r.cache.in(n); e != nil {
			e.grid.hold()
			r.earlier[n] = e
		}
		for _, input := range r.needs(n) {
			r.readers[input]++
		}
	}
	if err := r.surveyFor(ctx, pending); err != nil {
		return err
	}
	r.cache.expect(pending, r.ground())
	for _, n := range pending {
		if err := r.runNode(ctx, n); err != nil {
			return err
		}
	}
	return nil
}

// carriesOn reports whether a node is a canvas that only adds strokes to an earlier one.
func (r *run) carriesOn(n *node) bool {
	if r.earlier[n] == nil {
		return false
	}
	_, ok := r.earlier[n].node.rest(n.strokes)
	return ok
}

// needs returns the nodes whose outputs n reads in this run.
func (r *run) needs(n *node) []*node {
	if r.carriesOn(n) {
		return nil
	}
	return n.needs()
}

// collect makes a world of the plan's outputs.
func (r *run) collect() *World {
	w := &World{Recipe: r.recipe, Region: r.region, Timings: r.timings, plan: r.plan}
	for i, n := range r.plan.outputs {
		if n != nil {
			out := r.outputs[n]
			w.Take(&out.land, 1<<i)
		}
	}
	w.Levels = r.levels
	w.grid = r.outputs[r.ground()].grid
	w.grid.hold()
	w.Rasters = map[string]*terrain.Raster{}
	for name, n := range r.rasters {
		w.Rasters[name] = r.outputs[n].land.Raster
	}
	return w
}

// ground returns the node that writes the world's heights.
func (p *plan) ground() *node { return p.outputs[step.HeightChannel.Index()] }

func (r *run) runNode(ctx context.Context, n *node) error {
	site := r.site
	site.Progress = func(done float64) {
		if r.progress != nil {
			r.progress(n.name(), done)
		}
	}
	site.Unread = n.ports.Writes &^ r.wantedOf(n)
	site.Progress(0)
	r.makeRoom(n)
	start := time.Now()

	in := r.inputOf(n)
	work, held := r.workOf(n)
	defer held.release()
	weights, err := r.weightsOf(ctx, n)
	r.finishReading(n)
	delete(r.earlier, n)
	defer func() { in.grid.release() }()
	if err != nil {
		return err
	}

	keepsSea := n.keepsSeaBed(in.land.Map)
	out := output{land: in.land}
	out.land.Mask = weights
	if n.ports.Writes.Has(step.HeightChannel) && !n.ports.BringsMap {
		// What nothing else holds is changed in place, unless it will be needed as it was.
		if weights == nil && !keepsSea && in.grid.isSole() {
			out.grid, in.grid = in.grid, nil
		} else {
			out.grid = r.copyOf(in.land.Map)
		}
		out.land.Map = &out.grid.value
	}
	r.outputs[n] = out
	if n.isRefined() {
		r.prepareRefined(n, &site, &out.land)
	}
	if r.isSurvey && n.where != nil {
		out.land.MaskPoints = n.where.op.(*step.Mask).DrawnPoints()
	}
	if err := work(ctx, site, &out.land); err != nil {
		return r.failure(ctx, n, err)
	}
	if weights != nil {
		if n.ports.BringsMap {
			out.grid = r.copyOf(out.land.Map)
			out.land.Map = &out.grid.value
			r.outputs[n] = out
		}
		limits := step.Weights{Raster: weights, Frame: site.Frame}
		if err := out.land.Limit(ctx, &in.land, limits, n.ports.Writes&^site.Unread&^n.surveyedLists()); err != nil {
			return r.failure(ctx, n, err)
		}
	}
	if lists := n.surveyedLists(); lists != 0 {
		out.land.TakeSurveyed(new(r.found[n.twin.key].land), lists, site)
	}

	if keepsSea {
		out.land.Map.RestoreSeaBed(in.land.Map)
	}
	if n.ports.BringsMap && in.land.Map != nil {
		out.land.Map.Georeference = in.land.Map.Georeference
	}

	written := output{grid: out.grid}
	written.land.Take(&out.land, n.ports.Writes)
	r.outputs[n] = written
	took := time.Since(start)
	r.timings = append(r.timings, Timing{n.name(), took})
	r.noteFinding(n, &out.land, took)
	r.cache.put(n, written, written.land.Bytes(n.ports.Writes, r.samples()), took)
	return nil
}

// A work is what a node does to the land.
type work func(context.Context, step.Site, *step.Land) error

// workOf returns a node's work, and any grid that this reads beside its input, which the caller must release.
func (r *run) workOf(n *node) (work, *lease[terrain.Heightmap]) {
	if earlier := r.earlier[n]; earlier != nil {
		return func(ctx context.Context, _ step.Site, land *step.Land) error {
			return r.redraw(ctx, n, land, earlier)
		}, earlier.grid
	}
	if n.canvas == nil {
		carved := r.outputs[n.carver].grid
		carved.hold()
		return n.op.Run, carved
	}
	canvas := r.outputs[n.canvas]
	canvas.grid.hold()
	return func(ctx context.Context, site step.Site, land *step.Land) error {
		return n.op.(step.Painter).Resume(ctx, site, land, canvas.land.Map, n.strokes)
	}, canvas.grid
}

// keepsSeaBed reports whether what a node does to the sea outside a map's data
// must be taken back. Land raised there would be shown, but never exported.
func (n *node) keepsSeaBed(m *terrain.Heightmap) bool {
	changesHeights := n.ports.Writes.Has(step.HeightChannel) && !n.ports.BringsMap
	return changesHeights && !n.ports.MovesSeaBed && m != nil && slices.Contains(m.Marks, terrain.Outside)
}

func (r *run) failure(ctx context.Context, n *node, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return r.errorIn(n, err)
}

// inputOf returns the channels that a node reads, and holds its heights.
func (r *run) inputOf(n *node) (in output) {
	if r.carriesOn(n) {
		in = r.earlier[n].output
		in.grid.hold()
		return in
	}
	// A level that is used without being declared spoils the result, which no test then misses.
	in.land.Levels.Sea, in.land.Levels.Top = float32(math.NaN()), float32(math.NaN())
	in.land.Take(&step.Land{Levels: r.levels}, n.ports.Reads)
	for i, writer := range n.inputs {
		if writer != nil {
			out := r.outputs[writer]
			in.land.Take(&out.land, 1<<i)
		}
	}
	in.land.Masks = map[string]*terrain.Raster{}
	for _, m := range n.named {
		in.land.Masks[m.name] = r.outputs[m.writer].land.Raster
	}
	if n.carver != nil {
		in.land.Carved = new(r.outputs[n.carver].land)
	}
	if writer := n.inputs[heightInput]; writer != nil {
		in.grid = r.outputs[writer].grid
		in.grid.hold()
	}
	return in
}

// weightsOf returns how far a node acts at each sample, or nil if it acts in full everywhere.
func (r *run) weightsOf(ctx context.Context, n *node) (*terrain.Raster, error) {
	where, except := r.outputs[n.where].land.Raster, r.outputs[n.except].land.Raster
	if except == nil {
		return where, nil
	}
	weights := except.Clone()
	return weights, weights.EachRow(ctx, func(z int, row []float32) {
		for x := range row {
			row[x] = 1 - row[x]
		}
		if where != nil {
			for x, weight := range where.Row(z) {
				row[x] *= weight
			}
		}
	})
}

// finishReading lets go of the outputs that n was the last to need.
func (r *run) finishReading(n *node) {
	for _, input := range r.needs(n) {
		r.readers[input]--
		if r.readers[input] == 0 {
			r.outputs[input].grid.release()
			delete(r.outputs, input)
		}
	}
}

// copyOf returns a grid that nothing else holds: a copy of m, or with nil, one of the site's size with any heights.
func (r *run) copyOf(m *terrain.Heightmap) *lease[terrain.Heightmap] {
	grid := r.grids.get()
	heights, samples := grid.value.Heights, r.site.X.Count*r.site.Z.Count
	if cap(heights) < samples || cap(heights) > 4*samples {
		heights = make([]float32, samples)
	}
	if m != nil {
		grid.value = *m
		copy(heights[:samples], m.Heights)
	} else {
		grid.value = terrain.Heightmap{
			Cols: r.site.X.Count, Rows: r.site.Z.Count, SpacingX: r.site.SpacingX, SpacingZ: r.site.SpacingZ,
			Wraps: r.recipe.Wrap && r.site.Region() == r.recipe.Whole(),
		}
	}
	grid.value.Heights = heights[:samples]
	return grid
}
