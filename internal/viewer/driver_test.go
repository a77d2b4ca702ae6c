package viewer

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	imglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrainview/internal/document"
	"terrainview/internal/editor"
	"terrainview/internal/testtool"
	"terrainview/internal/xvfb"
)

func TestMain(m *testing.M) {
	// Mesa would spend more time on optimising the shaders than that saves on these few frames.
	err := os.Setenv("GALLIVM_PERF", "nopt")
	if err != nil {
		panic(err)
	}
	m.Run()
}

// A driver works the window one frame at a time.
type driver struct {
	*viewer
	t      *testing.T
	server *xvfb.Screen
	random *rand.Rand
}

// drive opens the window on a display of its own, once the commands in setup have run there.
func drive(t *testing.T, doc document.Document, setup ...[]string) driver {
	server := xvfb.Start(t)
	for _, command := range setup {
		server.Run(command[0], command[1:]...)
	}
	// Random clicks may go up a folder and replace files, so they start far down in folders of their own.
	home := filepath.Join(t.TempDir(), strings.Repeat("a/", 200))
	if err := os.MkdirAll(home, 0o755); err != nil {
		t.Fatal(err)
	}
	// Mesa keeps its usual cache, or each test would compile the same shaders again.
	cache, err := os.UserCacheDir()
	testtool.Must(t, err)
	t.Setenv("MESA_SHADER_CACHE_DIR", cache)
	t.Chdir(home)
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	runtime.LockOSThread()
	v, err := open(editor.Source{Document: doc}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(v.close)
	// With the pointer known to be inside, ImGui stops asking the server where it is.
	imglfw.CursorEnterCallback(imglfw.NewGLFWwindowFromC(v.window.Handle()), 1)
	return driver{v, t, server, rand.New(rand.NewPCG(1, 2))}
}

// driveSmall is drive for a small window that has the focus and shows its land.
func driveSmall(t *testing.T, lines string, setup ...[]string) driver {
	d := drive(t, documentOf(t, "quality = 'low'; "+lines), setup...)
	d.window.SetSize(760, 560)
	d.window.SetPos(0, 0) // clear of the server's own pointer
	d.window.Focus()
	d.settle()
	d.drain()
	return d
}

// shrink gives the window its least size, for tests that draw many frames of land.
func (d driver) shrink() {
	d.t.Helper()
	d.window.SetSize(leastSize.X, leastSize.Y)
	d.drain()
}

func (d driver) step() {
	d.t.Helper()
	glfw.PollEvents()
	if err := d.frame(); err != nil {
		d.t.Fatal(err)
	}
}

// until draws frames until something has happened.
func (d driver) until(what string, happened func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); d.step() {
		if time.Now().After(deadline) {
			d.t.Fatalf("%s never happened", what)
		}
	}
}

// drain draws the frames that the input so far has asked for.
func (d driver) drain() {
	d.t.Helper()
	d.window.GetPos() // a round trip, after which the server's events have arrived
	glfw.PollEvents()
	for d.pacer.input(); d.pacer.owed > 0; d.pacer.owed-- {
		d.step()
	}
}

func (d driver) settle() {
	d.t.Helper()
	if err := d.drawUntil(d.settled); err != nil {
		d.t.Fatal(err)
	}
}

// xdotool sends real input, and draws its result.
func (d driver) xdotool(command string) {
	d.t.Helper()
	d.server.Run("xdotool", strings.Fields(command)...)
	d.drain()
}

func (d driver) point(x, y int) {
	imglfw.CursorPosCallback(imglfw.NewGLFWwindowFromC(d.window.Handle()), float64(x), float64(y))
	d.step()
}

func (d driver) button(button int, down bool) {
	imgui.CurrentIO().AddMouseButtonEvent(int32(button), down)
	d.step()
}

// key works the key at a position, as GLFW would.
func (d driver) key(position glfw.Key, action glfw.Action) {
	d.keys.Handle(d.window, position, 0, action, 0)
}

func (d driver) press(keys ...imgui.Key) {
	for _, down := range []bool{true, false} {
		for _, key := range keys {
			imgui.CurrentIO().AddKeyEvent(key, down)
		}
		d.step()
	}
}

func (d driver) drag(button, x, y, toX, toY int) {
	d.point(x, y)
	d.button(button, true)
	if toX != x || toY != y {
		d.point(toX, toY)
	}
	d.button(button, false)
}

func (d driver) click(x, y int) { d.drag(0, x, y, x, y) }

// clickSeedBox gives the keyboard to the Seed box of the first screen.
func (d driver) clickSeedBox() {
	d.t.Helper()
	d.click(180, 292)
	d.until("the Seed box taking the keyboard", imgui.CurrentIO().WantTextInput)
}
