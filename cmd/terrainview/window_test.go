//go:build cgo && linux

package main

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terrainview/internal/testtool"
	"terrainview/internal/xvfb"
)

// A desk is the real program on a display of its own, worked with xdotool.
type desk struct {
	*xvfb.Screen
	t       *testing.T
	program *exec.Cmd
}

var (
	// sceneArea is the middle of the 3D view, clear of tooltips and notices.
	sceneArea  = image.Rect(700, 150, 1200, 560)
	panelArea  = image.Rect(0, 160, 344, 540)
	dialogArea = image.Rect(360, 60, 920, 640)
	accent     = color.RGBA{0x62, 0xc7, 0x93, 255}
	// selected is the background of selected text, rounded down.
	selected = color.RGBA{0x3d, 0x60, 0x58, 255}
)

func newDesk(t *testing.T) *desk {
	testtool.Need(t, "xdotool")
	t.Chdir(t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	return &desk{Screen: xvfb.Start(t), t: t}
}

func (d *desk) launch(args ...string) {
	program := exec.Command("terrainview", append(args, "--quality", "medium")...)
	program.Stderr = os.Stderr
	if err := program.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.program = program
	d.t.Cleanup(func() { _ = program.Process.Kill(); _ = program.Wait() })
	d.until("the window", func() bool {
		return exec.Command("xdotool", "search", "--onlyvisible", "--class", "terrainview").Run() == nil
	})
	d.do("search --onlyvisible --class terrainview windowmove 0 0 windowfocus mousemove 600 12")
	d.until("the land", func() bool { sky := d.Look().RGBAAt(1270, 40); return sky.B > 150 })
}

func (d *desk) do(format string, args ...any) {
	d.t.Helper()
	d.Run("xdotool", strings.Fields(fmt.Sprintf(format, args...))...)
}

func (d *desk) until(what string, happened func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("%s never showed", what)
		}
	}
}

// changes waits for an area to differ from how it was before act, and returns how it was.
func (d *desk) changes(what string, area image.Rectangle, act string, args ...any) *image.RGBA {
	d.t.Helper()
	before := d.Look()
	d.do(act, args...)
	d.until(what, func() bool { return xvfb.Differing(before, d.Look(), area) > 0.03 })
	return before
}

// untilSelected waits for a text box in an area to have the keyboard, which selects its text.
func (d *desk) untilSelected(area image.Rectangle) {
	d.t.Helper()
	d.until("the selected text", func() bool {
		picture := d.Look()
		for y := area.Min.Y; y < area.Max.Y; y++ {
			run := 0 // of selected pixels, longer than the edge of any green thing
			for x := area.Min.X; x < area.Max.X; x++ {
				if c := picture.RGBAAt(x, y); max(c.R-selected.R, c.G-selected.G, c.B-selected.B) > 2 {
					run = 0
					continue
				}
				run++
				if run == 5 {
					return true
				}
			}
		}
		return false
	})
}

func (d *desk) returnsTo(what string, before *image.RGBA, act string) {
	d.t.Helper()
	d.do("%s", act)
	d.until(what, func() bool { return xvfb.Differing(before, d.Look(), sceneArea) == 0 })
}

// firstSlider returns a point on the filled part of the topmost slider.
func (d *desk) firstSlider() image.Point {
	picture := d.Look()
	for y := panelArea.Min.Y; y < panelArea.Max.Y; y++ {
		for x := range panelArea.Max.X {
			if picture.RGBAAt(x, y) == accent {
				return image.Pt(x+10, y+1)
			}
		}
	}
	d.t.Fatal("there is no slider")
	return image.Point{}
}

func (d *desk) file(pattern string) (text string) {
	d.t.Helper()
	d.until(pattern, func() bool {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			content, _ := os.ReadFile(path)
			text = string(content)
		}
		return text != ""
	})
	return text
}

func TestSlidersAndKeysChangeThePixels(t *testing.T) {
	d := newDesk(t)
	d.launch()
	plain := d.changes("smoothing", sceneArea, "key s")
	d.returnsTo("the unsmoothed land", plain, "key s")
	d.changes("the wireframe", sceneArea, "key w")
	d.returnsTo("the solid land", plain, "key w")
	d.changes("the list of keys", sceneArea, "key h")
	d.returnsTo("the land behind the list", plain, "key h")

	// The land must change while the button is still down.
	slider := d.firstSlider()
	d.changes("a smaller scale", sceneArea, "mousemove %d %d mousedown 1", slider.X, slider.Y)
	d.changes("a larger scale", sceneArea, "mousemove %d %d", slider.X+70, slider.Y)
	d.changes("the end of the slider", sceneArea, "mousemove 500 %d", slider.Y)
	// One undo takes back the drag, which did not turn the camera though it ended over the scene.
	d.returnsTo("the undone drag", plain, "mouseup 1 mousemove 600 12 key ctrl+z")

	// Keys typed into a box stay there.
	d.do("mousemove 290 %d click 1", slider.Y)
	d.untilSelected(panelArea)
	d.do("key w key Escape mousemove 600 12 key F12")
	if !strings.HasPrefix(d.file("terrainview-*.png"), "\x89PNG") || xvfb.Differing(plain, d.Look(), sceneArea) > 0 {
		t.Error("a typed key reached the scene, or the screenshot is no PNG")
	}
	d.changes("the turned camera", sceneArea, "mousemove 800 300 mousedown 1 mousemove 950 320 mouseup 1")
}

func TestWorkSurvivesAKillAndIsSaved(t *testing.T) {
	d := newDesk(t)
	d.launch("--seed", "7")
	d.changes("smoothing", sceneArea, "key s")
	d.file(filepath.Join(os.Getenv("XDG_CONFIG_HOME"), "terrainview", "unsaved-*.toml"))
	_ = d.program.Process.Kill()
	_ = d.program.Wait()
	d.until("the empty screen", func() bool { return d.Look().RGBAAt(1270, 40).B == 0 })

	d.launch()
	restore := image.Pt(725, 82)
	d.until("the offer to restore", func() bool { return d.Look().RGBAAt(restore.X-25, restore.Y) == accent })
	d.changes("the restored land", sceneArea, "mousemove %d %d click 1", restore.X, restore.Y)
	d.changes("the question", sceneArea, "key ctrl+q")
	d.changes("the file browser", image.Rect(340, 130, 940, 200), "key Return")
	d.untilSelected(dialogArea)
	d.do("type mine")
	d.do("key Return")
	text := d.file("mine.toml")
	if !strings.Contains(text, "seed = 7\n") || !strings.Contains(text, "kind = 'smooth'\n") {
		t.Errorf("saved %s", text)
	}
	if err := d.program.Wait(); err != nil {
		t.Errorf("quitting gave %v", err)
	}
}

func TestTheExportDialogSizesAPrint(t *testing.T) {
	d := newDesk(t)
	d.launch()
	plain := d.changes("the menu", image.Rect(0, 30, 200, 200), "mousemove 23 15 click 1")
	d.changes("the export dialog", sceneArea, "key w key ctrl+e")
	d.untilSelected(dialogArea)
	d.do("type land.stl")
	d.do("key Return")
	var widest float32
	for record := range slices.Chunk([]byte(d.file("land.stl"))[84:], 50) {
		widest = max(widest, math.Float32frombits(binary.LittleEndian.Uint32(record[12:])))
	}
	if widest != 150 {
		t.Errorf("the solid is %g wide", widest)
	}
	d.until("the land, with no wireframe from the key that the menu had", func() bool {
		d.do("key Escape")
		return xvfb.Differing(plain, d.Look(), sceneArea) == 0
	})
}

func TestRenderWritesATurntable(t *testing.T) {
	newDesk(t).Run("terrainview", "render", "--size", "96x64", "--frames", "4", "-o", "turn.gif")
	file, err := os.Open("turn.gif")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	loop, err := gif.DecodeAll(file)
	if err != nil || len(loop.Image) != 4 || loop.Config.Width != 96 ||
		string(loop.Image[0].Pix) == string(loop.Image[1].Pix) {
		t.Errorf("not four different frames: %v", err)
	}
}

func TestADriverWithNoMultisamplingRenders(t *testing.T) {
	d := newDesk(t)
	t.Setenv("GALLIUM_DRIVER", "softpipe")
	d.Run("terrainview", "render", "--size", "96x64", "--quality", "low", "-o", "a.png")
	picture, err := png.Decode(strings.NewReader(d.file("a.png")))
	if err != nil || picture.At(2, 2) == picture.At(48, 32) {
		t.Errorf("the picture has no land: %v", err)
	}
}

func TestOldOpenGLGetsAdvice(t *testing.T) {
	newDesk(t)
	t.Setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
	output, err := exec.Command("terrainview", "render", "-o", "a.png").CombinedOutput()
	if err == nil || strings.Count(string(output), "\n") != 1 ||
		!strings.Contains(string(output), "update the graphics driver") {
		t.Errorf("%v: %s", err, output)
	}
}
