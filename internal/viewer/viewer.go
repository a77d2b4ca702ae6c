package viewer

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	imglfw "github.com/AllenDang/cimgui-go/impl/glfw"
	imgl "github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrainview/assets"
	"terrainview/internal/editor"
	"terrainview/internal/keyboard"
	"terrainview/internal/panel"
	"terrainview/internal/panel/widget"
)

// A viewer is the open window.
type viewer struct {
	window  *glfw.Window
	screen  screen
	keys    keyboard.Keyboard
	session *editor.Session
	panel   *panel.Panel
	display *display
	control cameraControl
	pacer   pacer

	// seconds is the clock of everything that moves. It stands still while paused or hidden.
	seconds   float64
	lastFrame time.Time
	title     string
	quit      bool
}

// Run shows the window until the user quits or ctx ends. It must be called from the main goroutine.
func Run(ctx context.Context, source editor.Source) error {
	configDir, err := os.UserConfigDir()
	if err != nil {
		configDir = os.TempDir()
	}
	v, err := open(source, filepath.Join(configDir, "terrainview"))
	if err != nil {
		return err
	}
	v.run(ctx)
	return nil
}

// run is the frame loop. However it ends, even by a panic, it closes the window and keeps unsaved work.
func (v *viewer) run(ctx context.Context) {
	defer v.close()
	defer context.AfterFunc(ctx, v.pacer.wake)()
	for !v.quit && ctx.Err() == nil {
		if v.pacer.wait(v.moving(), v.alarms()...) && v.visible() {
			_ = v.frame() // the user has its error as a notice
		}
		v.session.Sync()
	}
}

func open(source editor.Source, stateDir string) (*viewer, error) {
	window, renderer, err := openContext(windowSize)
	if err != nil {
		return nil, err
	}
	v := &viewer{window: window, lastFrame: time.Now()}
	v.session = editor.NewSession(source, stateDir, v.pacer.wake)
	v.display = newDisplay(renderer, v.pacer.wake)

	imgui.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigInputTextCursorBlink(false) // a blink would need frames while nothing changes
	v.listen()
	imgl.InitV("#version 330 core")
	widget.OpenSystemFonts(v.pacer.wake)
	v.panel = panel.New(v.session)

	icon, err := png.Decode(bytes.NewReader(assets.Icon))
	if err == nil {
		window.SetIcon([]image.Image{icon})
	}
	v.screen = screenOf(window)
	v.screen.limit(window)
	v.screen.centre(window)
	glfw.SwapInterval(1)
	window.Show()
	v.pacer.input()
	return v, nil
}

// listen connects the window's events to ImGui, the panel and the pacer.
func (v *viewer) listen() {
	// ImGui chains to the callbacks that are set before its own, and those set after replace it.
	v.pacer.listen(v.window)
	imglfw.InitForOpenGL(imglfw.NewGLFWwindowFromC(v.window.Handle()), true)
	v.window.SetKeyCallback(v.takeKey)
	v.window.SetDropCallback(func(_ *glfw.Window, paths []string) {
		widget.EndTyping()
		v.panel.Open(paths...)
		v.pacer.input()
	})
	v.window.SetCloseCallback(func(*glfw.Window) { v.askToClose() })
}

func (v *viewer) takeKey(w *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
	v.keys.Handle(w, key, scancode, action, mods)
	if action == glfw.Repeat { // ImGui does not queue these
		v.pacer.input()
	} else {
		v.pacer.queuedInput()
	}
}

func (v *viewer) askToClose() {
	v.window.SetShouldClose(false)
	if !v.visible() {
		v.window.Restore()
	}
	widget.EndTyping()
	v.panel.AskToQuit()
	v.pacer.input()
}

func (v *viewer) close() {
	// The draft comes first, as after a panic the rest may fail or hang.
	v.session.Close(v.quit)
	v.display.close()
	widget.CloseSystemFonts()
	v.pacer.close()
	imgl.Shutdown()
	imglfw.Shutdown()
	imgui.DestroyContext()
	glfw.Terminate()
}

func (v *viewer) visible() bool {
	width, height := v.window.GetFramebufferSize()
	shown := v.window.GetAttrib(glfw.Visible) == glfw.True && v.window.GetAttrib(glfw.Iconified) == glfw.False
	return shown && width > 0 && height > 0
}

// ticking reports whether the clock is running.
func (v *viewer) ticking() bool {
	return !v.panel.Paused && (v.panel.Moving() || v.display.settings.Animated())
}

// moving reports whether frames are needed even with no input.
func (v *viewer) moving() bool {
	return v.visible() && (v.ticking() || v.control.moving || v.display.refiner.fading)
}

// alarms are the moments at which the picture changes with no input.
func (v *viewer) alarms() []time.Time { return []time.Time{v.panel.NoticeEnds(), v.display.settlesAt} }
