package viewer

import (
	"cmp"
	"image"
	"math"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"terrainview/internal/document"
	"terrainview/internal/editor"
	"terrainview/internal/panel"
	"terrainview/internal/scene"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/world"
)

// stillAfter is how long the picture must hold still before it is redrawn with smooth edges.
const stillAfter = 250 * time.Millisecond

// A display keeps the newest world on the graphics card, and draws it when the picture would differ.
type display struct {
	renderer  *render.Renderer
	rebuilder *editor.Rebuilder
	// arrived is the newest scene that the window has not taken yet.
	arrived atomic.Pointer[scene.Scene]

	scene    *scene.Scene
	rebuilt  []world.Timing
	settings view.Settings
	views    scene.ViewCache
	moment   int
	view     scene.View
	// refusal is why the document is not being built, and waits says that its files are still being read.
	refusal error
	waits   bool
	// requested is the last document that was asked for, and patched says that the scene has been patched to show it.
	requested *document.Document
	subject   document.Subject // of requested
	patched   bool
	// uploadErr is why the graphics card refused the view.
	uploadErr error

	refiner refiner
	// refined stands for the heights that the refiner's insets lie on, and steps is the Steps of the last request.
	refined world.Key
	steps   int
	surveys world.Surveys

	governor  render.Governor
	stopwatch render.Stopwatch

	// drawn is what the renderer's picture shows.
	drawn       render.Frame
	drawnView   scene.View
	drawnInsets []render.ShownInset
	settlesAt   time.Time
}

func newDisplay(renderer *render.Renderer, wake func()) *display {
	d := &display{renderer: renderer, moment: scene.Finished}
	d.refiner.wake = wake
	d.refiner.builders.Wake = wake
	var preparer scene.Preparer
	d.rebuilder = editor.NewRebuilder(renderer.MaxSide(), func(result *document.Result) {
		skipped := d.arrived.Swap(preparer.Prepare(result))
		if skipped != nil {
			skipped.Release()
		}
		wake()
	}, wake)
	return d
}

func (d *display) close() {
	d.refiner.close()
	d.rebuilder.Close()
}

// request asks for the document to be built, and applies its view settings at once.
// Until it can be, the last good scene stays.
func (d *display) request(session *editor.Session, camera view.Camera, requests panel.Requests) {
	d.settings = session.Document().View
	d.moment = requests.Moment
	d.steps = requests.Steps
	doc := session.Snapshot()
	subject := session.SubjectOf(doc)
	d.waits, d.refusal = session.Loading()
	if d.waits || d.refusal != nil {
		return
	}
	// The rebuilder coarsens land that is too large to draw.
	d.refusal = subject.CheckDrawable(math.MaxInt)
	if d.refusal != nil {
		return
	}
	if doc != d.requested {
		d.requested, d.subject = doc, subject
		d.patch()
	}
	d.rebuilder.Request(editor.Job{Document: doc, Patched: d.patched, Request: world.Request{
		Region:   subject.Around(camera.Eye().X(), camera.Eye().Z()),
		Channels: scene.Needs(d.settings),
		Rasters:  requests.Masks,
		Steps:    requests.Steps,
	}})
}

// takeScene swaps in a scene that has arrived.
func (d *display) takeScene() {
	next := d.arrived.Swap(nil)
	if next == nil {
		return
	}
	previous := d.scene
	d.scene = next
	d.refiner.pause()
	if heights := next.HeightsKey(); heights != d.refined {
		d.refined = heights
		d.refiner.drop()
	}
	if len(next.Timings) > 0 {
		d.rebuilt = next.Timings
	}
	d.upload()
	d.patch()
	// Only now has the renderer let go of the old grids.
	if previous != nil {
		previous.Release()
	}
}

// patch shows the requested document at once, if it differs from the scene's only in its last strokes.
func (d *display) patch() {
	d.patched = false
	if d.view == nil || d.requested == nil || d.uploadErr != nil {
		return
	}
	patch := d.scene.Patch(d.subject, d.renderer.MaxSide())
	if patch == nil {
		return
	}
	d.patched, d.drawnView = true, nil
	at := image.Pt(patch.Region.X, patch.Region.Z)
	if patch.Map != nil {
		d.refiner.drop()
		d.uploadErr = d.renderer.Patch(at, patch.Map)
	}
	for _, name := range d.scene.Masks {
		if weights := patch.Rasters[name]; weights != nil {
			d.uploadErr = cmp.Or(d.uploadErr, d.renderer.PatchTint(at, weights))
		}
	}
}

// upload gives the renderer the scene as the view settings show it, if that has changed.
func (d *display) upload() {
	if next := d.views.View(d.scene, d.settings, d.moment); next != d.view {
		d.view = next
		d.uploadErr = d.renderer.SetLand(next.Drawing())
	}
}

// refine moves the insets on toward those that a frame needs, some seconds after the last.
func (d *display) refine(frame render.Frame, elapsed float64) {
	d.upload()
	status := d.status()
	isBuilt := status.Doing == "" && status.Err == nil && d.arrived.Load() == nil
	switch {
	case !d.settings.Refines() || d.scene.World == nil:
		d.refiner.drop()
	case !isBuilt:
		d.refiner.pause()
	case d.refiner.detail == nil:
		request := world.Request{Steps: d.steps, Surveys: &d.surveys}
		d.refiner.start(scene.NewDetail(d.subject, d.scene.World.Recipe.Side(), request))
	}
	d.refiner.update(d.view.Drawing(), frame, elapsed)
	if err := d.renderer.SetInsets(d.refiner.shown); err != nil {
		d.refiner.shown, d.refiner.err = nil, err
	}
}

func (d *display) status() editor.Status {
	status := d.rebuilder.Status()
	if d.waits {
		status = editor.Status{Doing: "reading"}
	}
	status.Err = cmp.Or(d.refusal, status.Err, d.uploadErr)
	return status
}

func (d *display) shown() panel.Shown {
	return panel.Shown{
		Scene:    d.scene,
		View:     d.view,
		Rebuilt:  d.rebuilt,
		Status:   d.status(),
		Insets:   d.refiner.shown,
		InsetErr: d.refiner.err,
		Quality:  d.drawn.Settings.Quality,
	}
}

// draw brings the renderer's picture up to date.
func (d *display) draw(frame render.Frame) error {
	d.upload()
	took, timed := d.stopwatch.Read()
	if timed {
		d.governor.Observe(took)
	}
	automatic := frame.Settings.Quality == view.Auto
	frame.Settings.Quality = cmp.Or(frame.Settings.Quality, d.governor.Quality())
	frame.Settings.Pose = view.Pose{}
	frame.Antialias = d.drawn.Antialias
	if !frame.Settings.Animated() {
		frame.Time = frame.Settings.Time
	}

	changed := d.view != d.drawnView || !reflect.DeepEqual(frame, d.drawn) ||
		!slices.Equal(d.refiner.shown, d.drawnInsets)
	if !changed && (frame.Antialias || time.Now().Before(d.settlesAt)) {
		return nil
	}
	frame.Antialias = !changed || antialiasesInMotion(frame.Settings.Quality)
	var err error
	d.stopwatch.Time(func() (keep bool) {
		compiled := d.renderer.Compiled()
		err = d.renderer.Draw(frame)
		return automatic && changed && err == nil && d.renderer.Compiled() == compiled
	})
	d.drawn = frame
	d.drawnView = d.view
	d.drawnInsets = slices.Clone(d.refiner.shown)
	if !frame.Antialias {
		d.settlesAt = time.Now().Add(stillAfter)
	}
	return err
}

// capture returns the frame as a picture, at its best unless a quality is set.
func (d *display) capture(frame render.Frame) (image.Image, error) {
	frame.Settings.Quality = cmp.Or(frame.Settings.Quality, view.High)
	frame.Antialias = true
	d.drawnView = nil
	return d.renderer.Capture(frame)
}
