package world

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"terrainview/terrain"
)

// DefaultBudget is how many bytes a [Builder] keeps of its steps' outputs: eight maps of 4097², or two of 8193².
const DefaultBudget = 540e6

// A Builder makes worlds for display, one edit after another. It reruns only
// the steps that an edit touches, and reuses the grids of released worlds.
// The zero value is ready. One goroutine may build at a time.
type Builder struct {
	// Budget is in bytes. 0 stands for DefaultBudget.
	Budget int

	cache   cache
	surveys Surveys
	grids   pool[terrain.Heightmap]
	reliefs pool[terrain.Relief]
	// relief is that of the heights with reliefKey.
	relief    *lease[terrain.Relief]
	reliefKey Key
	// streamed is the last part of an endless world, and streamKey stands for its land.
	streamed  *World
	streamKey Key
}

// ReliefTiming is the name of the Timing of a world's Relief.
const ReliefTiming = "mesh"

// Build is [BuildPart] for the whole map, and gives the world its Relief and its Reports.
func (b *Builder) Build(ctx context.Context, recipe Recipe, request Request, progress Progress) (*World, error) {
	if request.Region != (Region{}) {
		return nil, errors.New("a Builder makes only whole maps")
	}
	p, err := newCachedPlan(recipe.Clone(), request)
	if err != nil {
		return nil, err
	}
	b.forgetStream()
	b.cache.keepOnly(p.leadingTo(append(p.results(), p.finished...), never))
	if err := b.fitBudget(p); err != nil {
		return nil, err
	}
	if p.ground().key != b.reliefKey {
		b.forgetRelief()
	}
	surveys := b.surveysFor(request)
	w, err := (&run{plan: p, progress: progress, grids: &b.grids, cache: &b.cache, surveys: surveys}).world(ctx)
	if err != nil {
		return nil, err
	}
	w.basis = b.basisOf(p)
	if err := b.addRelief(ctx, w, p.ground().key); err != nil {
		w.Release()
		return nil, err
	}
	w.Reports = make([]*Report, len(p.steps))
	for i, n := range p.steps {
		if n == nil {
			continue
		}
		if report, ran := b.cache.reports[n.key]; ran {
			report.Took += surveys.took(n.twin)
			w.Reports[i] = &report
		}
	}
	w.MaskReports = map[string]Report{}
	for name, n := range p.namedMasks {
		if report, ran := b.cache.reports[n.key]; ran {
			w.MaskReports[name] = report
		}
	}
	return w, nil
}

// surveysFor returns a request's Surveys, or else the builder's, which keep the steps' outputs on the grid too.
func (b *Builder) surveysFor(request Request) *Surveys {
	const budget = 32 << 20 // bytes
	if b.surveys.cache == nil {
		b.surveys.cache = &cache{budget: budget}
	}
	return cmp.Or(request.Surveys, &b.surveys)
}

// addRelief gives w the Relief of its heights, which key stands for.
func (b *Builder) addRelief(ctx context.Context, w *World, key Key) error {
	if key != b.reliefKey {
		start := time.Now()
		b.forgetRelief()
		b.relief = b.reliefs.get()
		if err := b.relief.value.Measure(ctx, w.Map); err != nil {
			return err
		}
		b.reliefKey = key
		w.Timings = append(w.Timings, Timing{ReliefTiming, time.Since(start)})
	}
	b.relief.hold()
	w.relief, w.Relief = b.relief, &b.relief.value
	return nil
}

// Pending returns the names of the Timings that Build would give, or none if it would fail.
func (b *Builder) Pending(recipe Recipe, request Request) (names []string) {
	p, err := newCachedPlan(recipe, request)
	if err != nil {
		return nil
	}
	pending := slices.DeleteFunc(p.leadingTo(p.results(), b.cache.suffices), b.cache.has)
	if _, missing := b.surveysFor(request).look(p.twinsFor(pending)); missing != nil {
		names = append(names, SurveyTiming)
	}
	for _, n := range pending {
		names = append(names, n.name())
	}
	if p.ground().key != b.reliefKey {
		names = append(names, ReliefTiming)
	}
	return names
}

// Forget empties the cache, and keeps its grids for reuse.
func (b *Builder) Forget() {
	b.cache.keepOnly(nil)
	b.surveys = Surveys{}
	b.forgetRelief()
	b.forgetStream()
}

func (b *Builder) forgetRelief() {
	b.relief.release()
	b.relief, b.reliefKey = nil, Key{}
}

func (b *Builder) forgetStream() {
	b.streamed.Release()
	b.streamed, b.streamKey = nil, Key{}
}
