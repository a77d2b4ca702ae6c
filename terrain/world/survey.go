package world

import (
	"context"
	"maps"
	"slices"
	"sync"

	"terrainview/terrain"
	"terrainview/terrain/step"
)

// Whole-map work runs on the erosion grid. A finer map has a second plan, its survey, with the same nodes
// on that grid. What each [step.Surveyor] finds there goes to the Op that stands in for it on the map.

// Surveys keeps what has been found on the erosion grid of the recipe last built, whatever its resolution.
// The zero value is ready, and any number of goroutines may build with one.
type Surveys struct {
	mutex sync.Mutex
	found map[Key]any
	// cache, unless nil, spares an edited recipe the steps before the edit.
	cache *cache
	grids pool[terrain.Heightmap]
}

// surveyed returns the recipe on its erosion grid, and whether the map's own samples are finer.
func (r Recipe) surveyed() (coarse Recipe, isCoarser bool) {
	if r.ErosionGrid == nil || r.endless || r.Side() <= *r.ErosionGrid {
		return r, false
	}
	coarse = r
	coarse.Resolution, coarse.size = r.ErosionGrid, [2]int{}
	return coarse, r.Whole().Contains(coarse.Whole())
}

// planSurvey gives the plan its survey, if it is to have one.
func (p *plan) planSurvey(request Request) error {
	coarse, isCoarser := p.recipe.surveyed()
	if !isCoarser {
		return nil
	}
	survey := &plan{recipe: coarse, hasCanvases: p.hasCanvases, levels: p.levels, region: coarse.Whole(), isSurvey: true}
	if err := newPlanner(survey).fill(request); err != nil {
		return err
	}
	p.digests = survey.digests
	if slices.ContainsFunc(survey.nodes, func(n *node) bool { return step.Refined(n.op) != nil }) {
		p.survey = survey
	}
	return survey.place(nil)
}

// refines reports whether the plan runs refined Ops in place of surveyors.
func (p *plan) refines() bool { return p.survey != nil || p.recipe.endless }

// refine makes the node run an Op in place of its own, unless it is on land without end that the Op cannot take.
func (n *node) refine(op step.Op, isEndless bool) {
	ports := op.Ports()
	if !isEndless || !ports.NeedsEdges {
		n.op, n.isRefined = op, true
		n.ports.Reach, n.ports.Scratch = ports.Reach, ports.Scratch
	}
}

// isLocal reports whether a change to a node's input changes its output only near by.
func (n *node) isLocal() bool { return n.ports.Reach != step.WholeMap && !n.isRefined }

// surveysFor returns what has been found for each refined node that leads to the ends, and finds what is missing.
func (s *Surveys) surveysFor(ctx context.Context, p *plan, ends []*node, progress Progress) (map[Key]any, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	found := map[Key]any{}
	for _, n := range p.survey.nodes {
		if survey, ok := s.found[n.key]; ok {
			found[n.key] = survey
		}
	}
	var missing []*node
	for _, n := range p.leadingTo(ends, never) {
		if n.twin == nil {
			continue
		}
		if _, ok := found[n.twin.key]; !ok {
			missing = append(missing, n.twin)
		}
	}
	s.found = found
	if s.cache != nil {
		s.cache.keepOnly(p.survey.nodes)
	}
	r := &run{plan: p.survey, progress: progress, grids: &s.grids, cache: s.cache, found: found}
	defer r.release()
	err := r.makeAll(ctx, missing)
	return maps.Clone(found), err
}

// prepareRefined gives a refined node's Op its survey, and a way to its input elsewhere.
func (r *run) prepareRefined(ctx context.Context, n *node, site *step.Site, land *step.Land) (err error) {
	if n.twin != nil && r.found == nil {
		r.found, err = r.surveys.surveysFor(ctx, r.plan, r.results(), r.progress)
	}
	if n.twin != nil {
		land.Survey = r.found[n.twin.key]
	}
	site.Input = func(ctx context.Context, cols, rows int, part Region) (*step.Land, error) {
		return r.inputOn(ctx, n, r.recipe.Resized(cols, rows), part)
	}
	return err
}

// inputOn makes what a node reads on a part of the same map at another size.
func (r *run) inputOn(ctx context.Context, n *node, resized Recipe, part Region) (*step.Land, error) {
	p := new(*r.plan)
	p.recipe, p.region = resized, part
	if err := p.place(n.needs()); err != nil {
		return nil, err
	}
	other := &run{plan: p, grids: new(pool[terrain.Heightmap]), found: r.found}
	other.wanted = map[*node]step.Channels{}
	n.askInputs(other.wanted, r.wantedOf(n))
	if err := other.makeAll(ctx, n.needs()); err != nil {
		return nil, err
	}
	in := other.inputOf(n)
	weights, err := other.weightsOf(ctx, n)
	if err != nil {
		return nil, err
	}
	in.land.Mask = weights
	rasters := slices.AppendSeq([]*terrain.Raster{weights, in.land.Raster}, maps.Values(in.land.Masks))
	crop(&in.land, in.grid == nil, rasters, p.site.Frame, part)
	return &in.land, nil
}
