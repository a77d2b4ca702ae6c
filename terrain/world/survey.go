package world

import (
	"context"
	"crypto/sha256"
	"maps"
	"slices"
	"sync"
	"time"

	"terrainview/terrain"
	"terrainview/terrain/step"
)

// Whole-map work runs on the erosion grid. A finer map has a second plan, its survey, with the same nodes
// on that grid. What each [step.Surveyor] finds there goes to the Op that stands in for it on the map.

// SurveyTiming is the name of the Timing of all the work on the erosion grid, for a map that is finer.
const SurveyTiming = "survey"

// Surveys keeps what has been found on the erosion grid of the recipe last built, whatever its resolution.
// The zero value is ready, and any number of goroutines may build with one.
type Surveys struct {
	mutex sync.Mutex
	// found is replaced and never changed. land stands for the recipe that it is of.
	found findings
	land  Key
	// turn is full while a goroutine surveys, which alone may then use the cache.
	turn chan struct{}

	// cache, unless nil, spares an edited recipe the steps before the edit.
	cache *cache
	grids pool[terrain.Heightmap]
}

// findings holds what the nodes of a survey have found, by their keys.
type findings map[Key]finding

// A finding is what one surveyor leaves for its refined Op.
type finding struct {
	// land has its Survey, and the lists that it wrote.
	land step.Land
	took time.Duration
}

// surveyed returns the recipe on its erosion grid, and whether the map's own samples are finer.
func (r Recipe) surveyed() (coarse Recipe, isCoarser bool) {
	if r.ErosionGrid == nil || r.endless {
		return r, false
	}
	coarse = r
	coarse.Resolution, coarse.size = r.ErosionGrid, [2]int{}
	return coarse, r.Whole() != coarse.Whole() && r.Whole().Contains(coarse.Whole())
}

// planSurvey gives the plan its survey, if it is to have one. That has no
// canvases, so that its keys are the same for a Builder as for BuildPart.
func (p *plan) planSurvey(request Request) error {
	coarse, isCoarser := p.recipe.surveyed()
	if !isCoarser {
		return nil
	}
	survey := &plan{recipe: coarse, levels: p.levels, region: coarse.Whole(), isSurvey: true}
	if err := newPlanner(survey).fill(request); err != nil {
		return err
	}
	p.digests = survey.digests
	if slices.ContainsFunc(survey.nodes, func(n *node) bool { return step.Refined(n.op) != nil }) {
		p.survey = survey
	}
	return survey.place(nil)
}

// refine makes a surveyor's node run its refined Op, if the plan has a survey, or is of land without end that suits it.
func (p *plan) refine(n *node) {
	op := step.Refined(n.op)
	if op == nil {
		return
	}
	ports := op.Ports()
	if p.survey != nil || p.recipe.endless && !ports.NeedsEdges {
		n.surveyor, n.op = n.op, op
		n.ports.Reach, n.ports.Scratch = ports.Reach, ports.Scratch
	}
}

func (n *node) isRefined() bool { return n.surveyor != nil }

// isLocal reports whether a change to a node's input changes its output only near by.
func (n *node) isLocal() bool { return n.ports.Reach != step.WholeMap && !n.isRefined() }

// twinsFor returns the nodes of the survey whose findings it takes to run some nodes.
// A refined Op may run those before it again, even if their outputs are at hand.
func (p *plan) twinsFor(nodes []*node) (twins []*node) {
	refined := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.twin == nil })
	for _, n := range p.leadingTo(refined, never) {
		if n.twin != nil {
			twins = append(twins, n.twin)
		}
	}
	return twins
}

// look returns all that has been found, and those of some twins that it lacks.
func (s *Surveys) look(twins []*node) (found findings, missing []*node) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, n := range twins {
		if _, ok := s.found[n.key]; !ok {
			missing = append(missing, n)
		}
	}
	return s.found, missing
}

// took returns how long a twin ran, which is 0 for nil.
func (s *Surveys) took(twin *node) time.Duration {
	if twin == nil {
		return 0
	}
	found, _ := s.look(nil)
	return found[twin.key].took
}

// takeTurn waits until no other goroutine surveys, and returns what lets the next one do so.
func (s *Surveys) takeTurn(ctx context.Context) (end func(), err error) {
	s.mutex.Lock()
	if s.turn == nil {
		s.turn = make(chan struct{}, 1)
	}
	s.mutex.Unlock()
	select {
	case s.turn <- struct{}{}:
		return func() { <-s.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// find returns the findings of some nodes of a survey, and whether any had to run.
func (s *Surveys) find(ctx context.Context, survey *plan, twins []*node, progress Progress) (findings, bool, error) {
	if found, missing := s.look(twins); missing == nil {
		return found, false, nil
	}
	endTurn, err := s.takeTurn(ctx)
	if err != nil {
		return nil, false, err
	}
	defer endTurn()
	found, missing := s.look(twins)
	if missing == nil {
		return found, false, nil
	}

	r := &run{plan: survey, progress: progress, grids: &s.grids, cache: s.cache, found: findings{}}
	defer r.release()
	land := survey.landKey()
	if land == s.land {
		maps.Copy(r.found, found) // other requests may need other nodes
	}
	for _, n := range survey.nodes {
		if earlier, ok := found[n.key]; ok {
			r.found[n.key] = earlier
		}
	}
	if s.cache != nil {
		s.cache.keepOnly(survey.nodes)
	}
	err = r.makeAll(ctx, missing)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.found, s.land = r.found, land
	return r.found, true, err
}

// landKey stands for all that the plan's steps make, whatever the request.
func (p *plan) landKey() Key {
	var bytes []byte
	for _, n := range p.finished {
		bytes = p.appendInput(bytes, step.HeightChannel, n)
	}
	return sha256.Sum256(bytes)
}

// surveyFor gives the run the findings that some nodes need, before any of them takes memory.
func (r *run) surveyFor(ctx context.Context, pending []*node) error {
	if r.survey == nil || r.isNested {
		return nil
	}
	start := time.Now()
	found, ran, err := r.surveys.find(ctx, r.survey, r.twinsFor(pending), r.progress)
	r.found = found
	if ran {
		r.timings = append(r.timings, Timing{SurveyTiming, time.Since(start)})
	}
	return err
}

// noteFinding keeps what a node has found, if it is a surveyor in a survey.
func (r *run) noteFinding(n *node, land *step.Land, took time.Duration) {
	if r.isSurvey && step.Refined(n.op) != nil {
		found := finding{land: step.Land{Survey: land.Survey}, took: took}
		found.land.Take(land, n.ports.Writes&step.SurveyedLists)
		r.found[n.key] = found
	}
}

// prepareRefined gives a refined node's Op its survey, and a way to its input elsewhere.
func (r *run) prepareRefined(n *node, site *step.Site, land *step.Land) {
	if n.twin != nil {
		land.Survey = r.found[n.twin.key].land.Survey
	}
	if r.inputs == nil {
		r.inputs = new(inputCache)
	}
	site.Input = func(ctx context.Context, cols, rows int, part Region) (*step.Land, error) {
		return r.inputOn(ctx, n, cols, rows, part)
	}
}

// surveyedLists returns the channels that a node takes from its twin, in place of making them.
func (n *node) surveyedLists() step.Channels {
	if n.twin == nil {
		return 0
	}
	return n.ports.Writes & step.SurveyedLists
}
