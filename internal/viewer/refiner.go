package viewer

import (
	"context"
	"slices"
	"time"

	"terrainview/internal/parallel"
	"terrainview/internal/scene"
	"terrainview/render"
)

const (
	// fadeSeconds is how long an inset takes to come or go.
	fadeSeconds = 0.4
	// refinePause is how long edits must stop before the first inset is begun.
	refinePause = 150 * time.Millisecond
)

// A refiner builds the insets that the camera needs, one at a time on another goroutine, and fades them in and out.
type refiner struct {
	// wake is called from that goroutine when an inset is ready.
	wake func()
	// detail is nil while no inset may be begun.
	detail *scene.Detail
	// plots are those that the camera needs, from the coarsest on.
	plots []scene.Plot
	// shown has the finest first, and within a level the newest.
	shown []render.ShownInset
	// fading says that frames must keep coming.
	fading bool
	// err is why an inset of this detail could not be built.
	err error

	startsAt time.Time
	// built is nil unless an inset is under way, which cancel stops.
	built    chan builtInset
	cancel   context.CancelFunc
	builders parallel.Group
}

type builtInset struct {
	inset *render.Inset
	err   error
}

// start has insets built from a detail, which must be of the same land as those on show.
func (r *refiner) start(detail *scene.Detail) {
	r.pause()
	r.detail = detail
	r.startsAt = time.Now().Add(refinePause)
}

// pause stops the building until the next start, and leaves the insets on show.
func (r *refiner) pause() {
	if r.built != nil {
		r.cancel()
	}
	r.detail, r.built, r.err = nil, nil, nil
}

// drop pauses, and takes the insets away at once.
func (r *refiner) drop() {
	r.pause()
	r.plots, r.shown = nil, nil
}

func (r *refiner) close() {
	r.drop()
	r.builders.Wait()
}

// busy reports whether the insets will change though the camera holds still.
func (r *refiner) busy() bool { return r.built != nil || r.fading }

// update works toward the insets that a frame needs, some seconds after the last. It never waits.
func (r *refiner) update(land *render.Land, frame render.Frame, elapsed float64) {
	r.builders.Check()
	if r.detail != nil {
		r.plots = r.detail.Plots(land, frame.Camera, frame.Size, r.plots)
	}
	if !r.fading {
		elapsed = 0 // it was spent idle
	}
	select {
	case built := <-r.built:
		r.take(built)
	default:
	}
	r.fade(elapsed / fadeSeconds)
	if plot, lacks := r.missing(); lacks && r.detail != nil && r.built == nil && r.err == nil {
		r.begin(plot)
	}
}

// missing returns the coarsest plot that has no inset, if there is one and there is room for it.
func (r *refiner) missing() (plot scene.Plot, lacks bool) {
	for _, plot := range r.plots {
		if top := r.top(plot.Level); top == nil || !plot.Holds(*top) {
			return plot, len(r.shown) < render.MaxInsets
		}
	}
	return plot, false
}

// top returns the newest inset of a level, or nil.
func (r *refiner) top(level int) *render.ShownInset {
	i := slices.IndexFunc(r.shown, func(in render.ShownInset) bool { return in.Level == level })
	if i < 0 {
		return nil
	}
	return &r.shown[i]
}

func (r *refiner) begin(plot scene.Plot) {
	ctx, cancel := context.WithCancel(context.Background())
	detail, built, pause := r.detail, make(chan builtInset, 1), time.Until(r.startsAt)
	r.built, r.cancel = built, cancel
	r.builders.Go(func() {
		defer cancel()
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		inset, err := detail.Build(ctx, plot)
		built <- builtInset{inset, err}
		r.wake()
	})
}

func (r *refiner) take(built builtInset) {
	r.built = nil
	if built.err != nil {
		r.err = built.err
		return
	}
	r.shown = slices.Insert(r.shown, 0, render.ShownInset{Inset: built.inset})
	slices.SortStableFunc(r.shown, func(a, b render.ShownInset) int { return b.Level - a.Level })
}

// fade changes opacities by a step. An inset that has been replaced stays until the new one is opaque.
func (r *refiner) fade(step float64) {
	r.fading = false
	var kept []render.ShownInset
	for _, in := range r.shown {
		top := r.top(in.Level)
		isNeeded := slices.ContainsFunc(r.plots, func(plot scene.Plot) bool { return plot.Level == in.Level })
		switch {
		case isNeeded && in.Inset == top.Inset:
			in.Opacity = min(in.Opacity+step, 1)
			r.fading = r.fading || in.Opacity < 1
		case !isNeeded || top.Opacity == 1 || len(r.shown) == render.MaxInsets:
			in.Opacity -= step
			if in.Opacity <= 0 {
				continue
			}
			r.fading = true
		default:
			r.fading = true
		}
		kept = append(kept, in)
	}
	r.shown = kept
}
