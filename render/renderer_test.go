package render

import (
	"image"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/setting"
	"terrainview/internal/xvfb"
	"terrainview/render/view"
	"terrainview/terrain/scatter"
	"terrainview/terrain/world"
)

// openRenderer returns a renderer with the default land and a marker on it, and a frame that shows them.
func openRenderer(t *testing.T) (*Renderer, Frame) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	xvfb.Start(t)
	// Mesa would take longer to optimise each shader than to draw these few small pictures with it.
	t.Setenv("GALLIVM_PERF", "nopt")
	runtime.LockOSThread()
	check(glfw.Init())
	t.Cleanup(glfw.Terminate)
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	window, err := glfw.CreateWindow(200, 100, "", nil, nil)
	check(err)
	window.MakeContextCurrent()
	r, err := New()
	check(err)

	recipe := world.Default()
	w, err := new(world.Builder).Build(t.Context(), recipe, world.Request{}, nil)
	check(err)
	land := &Land{Map: w.Map, Relief: w.Relief, Levels: w.Levels, Lines: &Lines{{Pixels: 1}}}
	width, depth := w.Map.Extent()
	land.Extent = mgl64.Vec2{width, depth}
	land.Objects = NewObjects(land.Extent, []scatter.Object{{X: 1, Z: 1, Height: 5, Kind: scatter.Spawn}})
	check(r.SetLand(land))
	settings := setting.Defaults[view.Settings]()
	frame := Frame{Size: image.Pt(200, 100), Camera: settings.Pose.Camera(land, 2), Settings: settings}
	frame.Settings.Quality = view.Low
	return r, frame
}

func mustCapture(t *testing.T, r *Renderer, frame Frame) *image.RGBA {
	t.Helper()
	picture, err := r.Capture(frame)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestASmallDriverDrawsWithWhatItHas(t *testing.T) {
	r, frame := openRenderer(t)
	whole := mustCapture(t, r, frame)
	r.limits.pictureSide = 64
	tiled := mustCapture(t, r, frame)
	if differing := xvfb.Differing(whole, tiled, whole.Rect); differing > 0.01 || r.target.picture.size.X > 64 {
		t.Errorf("%.3f of the pixels differ, with tiles of %v", differing, r.target.picture.size)
	}
	r.forgetCanvases()
	err := r.Draw(frame)
	if err != nil || r.target.picture.size != image.Pt(64, 32) || r.landShade.size.X != 64 || r.treeShade.size.X != 64 {
		t.Errorf("drew %v with shadows of %v and %v: %v",
			r.target.picture.size, r.landShade.size, r.treeShade.size, err)
	}
}

func TestAFailedAllocationSpoilsOneFrame(t *testing.T) {
	r, frame := openRenderer(t)
	before := mustCapture(t, r, frame)
	huge := frame
	huge.Size.X = 2 * r.limits.textureSide
	r.limits.pictureSide = huge.Size.X
	if r.Draw(huge) == nil {
		t.Error("there was no error")
	}
	r.Present(before.Rect)
	if differing := xvfb.Differing(before, mustCapture(t, r, frame), before.Rect); differing > 0 {
		t.Errorf("afterwards %.3f of the pixels differ", differing)
	}
	var empty framebuffer
	empty.bind()
	if checkFramebuffer() == nil {
		t.Error("a framebuffer with no storage passed")
	}
}

func TestLandThatWasRefusedIsNotDrawnAndCanBeTriedAgain(t *testing.T) {
	r, frame := openRenderer(t)
	before := mustCapture(t, r, frame)
	land, limits := r.land, r.limits
	r.limits.textureSide = 2
	if r.SetLand(land) == nil || r.Draw(frame) == nil {
		t.Error("there was no error")
	}
	r.limits = limits
	err := r.SetLand(land)
	if err != nil || xvfb.Differing(before, mustCapture(t, r, frame), before.Rect) > 0 {
		t.Errorf("the land did not come back: %v", err)
	}
}

func TestVertexAttributesAreAlignedTo4Bytes(t *testing.T) {
	r, frame := openRenderer(t)
	mustCapture(t, r, frame)
	byteAttributes := 0
	for array := uint32(1); gl.IsVertexArray(array); array++ {
		gl.BindVertexArray(array)
		for location := range uint32(8) {
			get := func(name uint32) (value int32) {
				gl.GetVertexAttribiv(location, name, &value)
				return value
			}
			stride := get(gl.VERTEX_ATTRIB_ARRAY_STRIDE)
			if get(gl.VERTEX_ATTRIB_ARRAY_TYPE) == gl.UNSIGNED_BYTE {
				byteAttributes++
				stride = max(stride, get(gl.VERTEX_ATTRIB_ARRAY_SIZE)) // 0 stands for tightly packed
			}
			if stride%4 != 0 {
				t.Errorf("attribute %d of array %d has a stride of %d", location, array, stride)
			}
		}
	}
	if byteAttributes < 2 {
		t.Errorf("only %d attributes of bytes were found", byteAttributes)
	}
}

func TestTheStopwatchCoversTheWholeDrawing(t *testing.T) {
	r, frame := openRenderer(t)
	const stall = 50 * time.Millisecond
	var stopwatch Stopwatch
	for _, keep := range []bool{false, true} {
		stopwatch.Time(func() bool {
			time.Sleep(stall)
			return r.Draw(frame) == nil && keep
		})
		Finish()
		// The first stamp may be taken a little late, on the driver's threads.
		if took, ok := stopwatch.Read(); ok != keep || ok && took < stall/10 {
			t.Errorf("with keep %v it read %v, %v", keep, took, ok)
		}
	}
}
