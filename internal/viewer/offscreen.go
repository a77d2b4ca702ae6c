package viewer

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/document"
	"terrainview/internal/scene"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/world"
)

// An Offscreen takes pictures of one document, with no window on show.
type Offscreen struct {
	ctx      context.Context
	renderer *render.Renderer
	subject  document.Subject
	settings view.Settings
	builder  world.Builder
	// tracing is the picture to trace over, unless there is a tracingErr.
	tracing    *image.RGBA
	tracingErr error

	// view shows result, which was built for region.
	view   scene.View
	result *document.Result
	region world.Region

	// insets, of detail, lie on the plots, with the finest first.
	detail  *scene.Detail
	plots   []scene.Plot
	insets  []render.ShownInset
	surveys world.Surveys
}

// OpenOffscreen builds the document's subject, and readies it for drawing.
func OpenOffscreen(ctx context.Context, doc document.Document, progress world.Progress) (*Offscreen, error) {
	o := &Offscreen{ctx: ctx, subject: doc.Subject(), settings: doc.View}
	o.settings.Quality = cmp.Or(o.settings.Quality, view.High)
	o.builder.Budget = 1 // there will be no edit to keep anything for
	err := o.subject.CheckDrawable(render.MaxSide)
	if err != nil {
		return nil, err
	}
	o.tracing, o.tracingErr = document.ReadTracing(doc.View.Chart.Trace)
	_, o.renderer, err = openContext(image.Pt(16, 16))
	if err != nil {
		return nil, err
	}
	if err := o.buildAround(mgl64.Vec3{}, progress); err != nil {
		o.Close()
		return nil, err
	}
	return o, nil
}

// Warning returns why something that the document asks for is not drawn, or nil.
func (o *Offscreen) Warning() error { return o.tracingErr }

// Close lets go of the graphics context.
func (*Offscreen) Close() { glfw.Terminate() }

// buildAround makes sure that what is around a place has been built.
func (o *Offscreen) buildAround(place mgl64.Vec3, progress world.Progress) error {
	request := world.Request{Region: o.subject.Around(place.X(), place.Z()), Channels: scene.Needs(o.settings)}
	request.Surveys = &o.surveys
	if o.result != nil && request.Region == o.region {
		return nil
	}
	result, err := o.subject.Build(o.ctx, &o.builder, request, progress)
	if err != nil {
		return err
	}
	if o.result != nil {
		defer o.result.Release()
	}
	o.result, o.region = result, request.Region
	o.view = new(scene.ViewCache).View(new(scene.Preparer).Prepare(result), o.settings, scene.Finished)
	return o.renderer.SetLand(o.view.Drawing())
}

// refine builds the insets that a camera needs.
func (o *Offscreen) refine(camera view.Camera, size image.Point) error {
	if !o.settings.Refines() || o.result.World == nil {
		return nil
	}
	if o.detail == nil {
		o.detail = scene.NewDetail(o.subject, o.result.World.Recipe.Side(), world.Request{Surveys: &o.surveys})
	}
	o.plots = o.detail.Plots(o.view.Drawing(), camera.Above(o.view), size, o.plots)
	var insets []render.ShownInset
	for _, plot := range slices.Backward(o.plots) {
		if i := slices.IndexFunc(o.insets, plot.Holds); i >= 0 {
			insets = append(insets, o.insets[i])
			continue
		}
		inset, err := o.detail.Build(o.ctx, plot)
		if err != nil {
			return err
		}
		insets = append(insets, render.ShownInset{Inset: inset, Opacity: 1})
	}
	o.insets = insets
	return o.renderer.SetInsets(insets)
}

// frame places the camera, turned by so many degrees.
func (o *Offscreen) frame(size image.Point, turn float64) (render.Frame, error) {
	aspect := float64(size.X) / float64(size.Y)
	// The pose depends on the land at its target, and the land to draw on where that puts the eye.
	if err := o.buildAround(scene.Camera(o.view, o.settings.Pose, aspect).Target, nil); err != nil {
		return render.Frame{}, err
	}
	camera := scene.Camera(o.view, o.settings.Pose, aspect)
	camera.Turn(turn, 0)
	if err := o.buildAround(camera.Eye(), nil); err != nil {
		return render.Frame{}, err
	}
	if err := o.refine(camera, size); err != nil {
		return render.Frame{}, err
	}
	if len(o.insets) > 0 { // which move the ground at the target
		camera = scene.Camera(o.view, o.settings.Pose, aspect)
		camera.Turn(turn, 0)
	}
	frame := render.Frame{Size: size, Camera: camera.Above(o.view), Settings: o.settings, Time: o.settings.Time}
	frame.Tracing = o.tracing
	return frame, o.ctx.Err()
}

// Picture draws with the camera turned by so many degrees.
func (o *Offscreen) Picture(size image.Point, turn float64) (*image.RGBA, error) {
	frame, err := o.frame(size, turn)
	if err != nil {
		return nil, err
	}
	frame.Antialias = true
	return o.renderer.Capture(frame)
}

// Frame draws as the window does while things move, so many seconds later, and waits for it.
func (o *Offscreen) Frame(size image.Point, later float64) error {
	frame, err := o.frame(size, 0)
	if err != nil {
		return err
	}
	frame.Time += later
	frame.Antialias = antialiasesInMotion(frame.Settings.Quality)
	defer render.Finish()
	return o.renderer.Draw(frame)
}

// antialiasesInMotion is false where the edge filter waits until the picture is still.
func antialiasesInMotion(quality view.Quality) bool { return quality > view.Low }
