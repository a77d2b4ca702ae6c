package editor

import (
	"context"
	"math"
	"reflect"
	"slices"
	"sync"
	"time"

	"terrainview/internal/document"
	"terrainview/internal/parallel"
	"terrainview/terrain/world"
)

const (
	// instant is how long the first world after an edit should take.
	instant = 20 * time.Millisecond
	// grace is how long that first world may run on after a newer edit. Without
	// it, a steady drag would cancel every build and show none.
	grace = 150 * time.Millisecond
	// pause is how long edits must stop before a finer world is begun.
	pause = 70 * time.Millisecond
	// brushPause is how long a brush must rest before the land that it has patched is built in full.
	brushPause = 200 * time.Millisecond

	// previewMaps is how many maps the builder of each size of preview keeps.
	previewMaps = 16

	// Nanoseconds a sample: for a step that has not been timed yet, and for the upload of new heights.
	unknownCost = 100.0
	uploadCost  = 3.0
)

var previewSides = []int{65, 129, 257, 513, 1025}

// A Job is a document to build.
type Job struct {
	// Document must not be changed afterwards.
	Document *document.Document
	Request  world.Request
	// Patched says that its strokes are on show already, so that it needs no preview and can wait for a pause.
	Patched bool
}

// sameResult reports whether two jobs differ in no more than how their result is shown.
func (j Job) sameResult(other Job) bool {
	if other.Document == nil || !reflect.DeepEqual(j.Request, other.Request) {
		return false
	}
	return j.Document == other.Document || j.Document.MakesSame(*other.Document)
}

// A Status is what a Rebuilder or a Task is doing.
type Status struct {
	// Doing names the work that is running, or is empty once the newest job is done.
	Doing string
	// Done is the share of that work that is, from 0 to 1.
	Done float64
	// Err is why the newest job failed.
	Err error
}

// differsVisibly keeps progress from waking the window for steps too small to see.
func (s Status) differsVisibly(last Status) bool {
	return s.Doing != last.Doing || s.Err != nil || last.Err != nil || math.Abs(s.Done-last.Done) >= 0.04
}

// A Rebuilder builds the newest job on a goroutine of its own. A slow map is built coarse first.
type Rebuilder struct {
	maxSide int
	deliver func(*document.Result)
	changed func()

	last  Job
	queue chan queued
	// supersede cancels the newest job.
	supersede context.CancelFunc
	stopped   parallel.Group

	mutex  sync.Mutex
	status Status

	// These belong to the goroutine.
	previews       map[int]*world.Builder
	full           world.Builder
	nanosPerSample map[string]float64
}

type queued struct {
	Job
	ctx context.Context
}

// NewRebuilder starts a rebuilder whose worlds have at most maxSide samples a
// side. From its goroutine it calls deliver with each result, for the caller to
// release, and changed when its Status changes.
func NewRebuilder(maxSide int, deliver func(*document.Result), changed func()) *Rebuilder {
	r := &Rebuilder{
		maxSide: maxSide, deliver: deliver, changed: changed, queue: make(chan queued, 1), supersede: func() {},
		previews: map[int]*world.Builder{}, nanosPerSample: map[string]float64{},
	}
	r.stopped.Wake = changed
	r.stopped.Go(func() {
		for job := range r.queue {
			err := r.build(job)
			r.report(job.ctx, Status{Err: err})
		}
	})
	return r
}

// Close cancels the work in hand, and waits for it to stop.
func (r *Rebuilder) Close() {
	r.supersede()
	close(r.queue)
	r.stopped.Wait()
}

// Request makes job the newest, unless it has the same result as the last. It never waits.
func (r *Rebuilder) Request(job Job) {
	same := job.sameResult(r.last)
	r.last = job
	if same {
		return
	}
	r.supersede()
	var ctx context.Context
	ctx, r.supersede = context.WithCancel(context.Background())
	r.report(ctx, Status{Doing: "starting"})
	select {
	case <-r.queue:
	default:
	}
	r.queue <- queued{job, ctx}
}

// Status returns what the rebuilder is doing. A panic on its goroutine is raised here.
func (r *Rebuilder) Status() Status {
	r.stopped.Check()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.status
}

// report sets the status, unless the job of ctx is no longer the newest.
func (r *Rebuilder) report(ctx context.Context, status Status) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if ctx.Err() == nil && status.differsVisibly(r.status) {
		r.status = status
		r.changed()
	}
}

func (r *Rebuilder) build(job queued) error {
	if job.Patched {
		if err := sleep(job.ctx, brushPause); err != nil {
			return err
		}
	}
	ctx, cancel := withGrace(job.ctx)
	defer cancel()
	subject := job.Document.Subject()
	if err := subject.Validate(); err != nil {
		return err
	}
	progress := func(name string, done float64) { r.report(job.ctx, Status{Doing: name, Done: done}) }
	land, hasPreviews := subject.(document.Land)
	if !hasPreviews {
		return r.buildOne(ctx, subject, &r.full, job.Request, progress)
	}

	recipe := land.Coarsened(r.maxSide)
	if job.Patched {
		return r.buildOne(job.ctx, document.Land{Recipe: recipe}, &r.full, job.Request, progress)
	}
	for _, side := range r.planPreviews(recipe, job.Request) {
		preview := document.Land{Recipe: recipe.Coarsened(side)}
		if err := r.buildOne(ctx, preview, r.preview(side), job.Request, progress); err != nil {
			return err
		}
		ctx = job.ctx
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
	return r.buildOne(ctx, document.Land{Recipe: recipe}, &r.full, job.Request, progress)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// buildOne builds a subject, learns how long its steps take, and delivers it.
func (r *Rebuilder) buildOne(
	ctx context.Context, subject document.Subject, builder *world.Builder,
	request world.Request, progress world.Progress,
) error {
	result, err := subject.Build(ctx, builder, request, progress)
	if err != nil {
		return err
	}
	if w := result.World; w != nil {
		for _, t := range w.Timings {
			r.nanosPerSample[t.Name] = float64(t.Took) / float64(w.Region.Cols*w.Region.Rows)
		}
	}
	r.deliver(result)
	return nil
}

// withGrace returns a context that ends with parent, but no sooner than grace from now.
func withGrace(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	timer := time.AfterFunc(grace, func() { context.AfterFunc(parent, cancel) })
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}

// planPreviews returns the sides to build the recipe at, in turn, before its own.
func (r *Rebuilder) planPreviews(recipe world.Recipe, request world.Request) []int {
	request.Channels |= recipe.Channels()
	request = recipe.WithGround(request)
	full, pending := recipe.Side(), r.full.Pending(recipe, request)
	// With the heights unchanged, a coarse world would only be a step back.
	if !slices.Contains(pending, world.ReliefTiming) || r.estimate(pending, recipe) <= 2*instant {
		return nil
	}
	first := previewSides[0]
	for _, side := range previewSides {
		coarse := recipe.Coarsened(side)
		if 3*side/2 < full && r.estimate(r.preview(side).Pending(coarse, request), coarse) <= instant {
			first = side
		}
	}
	switch second := min(4*first-3, slices.Max(previewSides)); {
	case first >= full:
		return nil
	case second > first && 3*second/2 < full:
		return []int{first, second}
	}
	return []int{first}
}

// estimate returns how long it takes to show a recipe, given the work that is not cached.
func (r *Rebuilder) estimate(pending []string, recipe world.Recipe) time.Duration {
	nanos := uploadCost
	for _, name := range pending {
		cost, timed := r.nanosPerSample[name]
		if !timed {
			cost = unknownCost
		}
		nanos += cost
	}
	cols, rows := recipe.Size()
	return time.Duration(nanos * float64(cols*rows))
}

func (r *Rebuilder) preview(side int) *world.Builder {
	if r.previews[side] == nil {
		r.previews[side] = &world.Builder{Budget: previewMaps * 4 * side * side}
	}
	return r.previews[side]
}
