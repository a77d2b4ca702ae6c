package viewer

import (
	"cmp"
	"image"
	"os"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	imglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	imgl "github.com/AllenDang/cimgui-go/impl/opengl3"

	"terrainview/internal/panel"
	"terrainview/internal/panel/widget"
	"terrainview/render"
)

// frame takes in the input and draws the window. An error of the graphics driver
// spoils this frame only: it is shown as a notice, and returned for those who time or test frames.
func (v *viewer) frame() error {
	elapsed := v.tick()
	v.session.Sync()
	v.display.takeScene()
	requests := v.drawPanel()
	v.quit = v.quit || requests.Quit

	showsLand := requests.View.Size.X >= 1 && requests.View.Size.Y >= 1 && v.display.scene != nil
	v.control.moving = v.control.moving && showsLand
	v.display.refiner.fading = v.display.refiner.fading && showsLand
	if showsLand {
		v.control.update(v.session, v.display, &v.keys, requests, elapsed)
		v.panel.DrawSketch(v.control.camera)
	}
	v.keys.EndFrame()
	v.session.Sync() // which starts on the files that this frame's edits need
	v.display.request(v.session, v.control.camera, requests)

	var err error
	render.ClearWindow()
	if showsLand {
		err = v.drawLand(requests, elapsed)
	}
	imgui.Render()
	imgl.RenderDrawData(imgui.CurrentDrawData())
	if requests.Screenshot && !showsLand {
		v.savePicture(render.ReadPixels(toPixels(imgui.CurrentIO().DisplaySize())), nil)
	}
	err = cmp.Or(err, render.Error())
	v.window.SwapBuffers()
	v.retitle()
	v.report(err)
	return err
}

// tick advances the clock, and returns the seconds since the last frame.
func (v *viewer) tick() float64 {
	const longestGap = 0.25 // a longer one was spent idle or hidden
	elapsed := min(time.Since(v.lastFrame).Seconds(), longestGap)
	v.lastFrame = time.Now()
	if v.ticking() {
		v.seconds += elapsed
	}
	return elapsed
}

func (v *viewer) drawPanel() panel.Requests {
	if contentScale(v.window) != v.screen.wantedScale {
		v.screen = screenOf(v.window)
		v.screen.limit(v.window)
	}
	widget.SetScale(v.screen.scale())
	imgl.NewFrame()
	imglfw.NewFrame()
	imgui.NewFrame()
	shown := v.display.shown()
	shown.Seconds = v.seconds
	shown.Probe = v.control.probe
	shown.Camera = v.control.camera
	return v.panel.Draw(shown)
}

// drawLand draws the 3D view into the window, and leaves drawing directed there.
func (v *viewer) drawLand(requests panel.Requests, elapsed float64) error {
	area := requests.View
	frame := render.Frame{
		Size:     toPixels(area.Size),
		Camera:   v.control.camera.Above(v.display.view),
		Settings: v.display.settings,
		Time:     v.display.settings.Time + v.seconds,
	}
	v.display.refine(frame, elapsed)
	// That may have raised the ground.
	frame.Camera = v.control.camera.Above(v.display.view)
	frame.Tracing, _ = v.session.Tracing() // the panel shows the error
	if requests.Screenshot {
		v.savePicture(v.display.capture(frame))
	}
	err := v.display.draw(frame)
	corner := toPixels(widget.V(area.Min.X, imgui.CurrentIO().DisplaySize().Y-area.Max().Y))
	v.display.renderer.Present(image.Rectangle{Max: frame.Size}.Add(corner))
	return err
}

// toPixels converts from ImGui's units, which on macOS are larger than the framebuffer's pixels.
func toPixels(point imgui.Vec2) image.Point {
	density := imgui.CurrentIO().DisplayFramebufferScale()
	return image.Pt(int(point.X*density.X), int(point.Y*density.Y))
}

// report shows a frame's error. One that is on show already asks for no more frames, which would repeat it.
func (v *viewer) report(err error) {
	if err == nil || err.Error() == v.session.Notice.Text && time.Now().Before(v.panel.NoticeEnds()) {
		return
	}
	v.session.Fail(err)
	v.pacer.wake()
}

func (v *viewer) savePicture(picture image.Image, err error) {
	dir, dirErr := os.Getwd()
	if !v.session.Fail(cmp.Or(err, dirErr)) {
		v.session.SavePicture(picture, dir)
	}
}

func (v *viewer) retitle() {
	title := "terrainview"
	if v.session.Path() != "" {
		title = v.session.Name() + " - " + title
	}
	if title != v.title {
		v.title = title
		v.window.SetTitle(title)
	}
}
