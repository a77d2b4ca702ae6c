package viewer

import (
	"flag"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrainview/assets"
	"terrainview/internal/editor/tool"
	"terrainview/internal/keyboard"
	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

var (
	actionCount = flag.Int("actions", 150, "how many random actions to do in the window")
	flightTime  = flag.Duration("flight", 0, "how long to fly on after the least number of frames")
)

var texts = []string{"7", "-1", "1e99", "%s%n", "карта##x", "地図 جبل"}

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func (d driver) act(files []string) {
	width, height := d.window.GetSize()
	between := func(low, high int) int { return low + d.random.IntN(high-low) }
	switch roll := d.random.IntN(100); {
	case roll < 3:
		d.click(180, 292) // the Seed box, if that is in view
		d.press(imgui.ModCtrl, imgui.KeyV)
		d.press(imgui.KeyEnter)
	case roll < 5:
		d.saveAndReopen()
	case roll < 15: // a tool, with a gesture that may be left unfinished
		d.panel.Tools().Use(oneOf(d.random, tool.All()...))
		for range between(1, 5) {
			x, y := between(400, width), between(60, height)
			d.drag(0, x, y, x+oneOf(d.random, 0, 0, 60), y+oneOf(d.random, 0, 0, 40))
		}
		d.press(oneOf(d.random, imgui.KeyEnter, imgui.KeyEnter, imgui.KeyDelete, imgui.KeyRightBracket))
	case roll < 35: // a slider, or whatever else is there
		y := between(165, max(height-140, 170))
		d.drag(0, between(115, 255), y, between(100, 270), y)
	case roll < 45:
		d.click(between(14, 340), between(165, height))
	case roll < 52: // a tab
		d.click(between(14, 330), 148)
	case roll < 62:
		d.drag(d.random.IntN(3), between(0, width), between(0, height), between(0, width), between(0, height))
	case roll < 67:
		d.click(between(0, width), between(0, height))
	case roll < 71:
		imgui.CurrentIO().AddMouseWheelEvent(0, float32(between(-8, 9)))
		d.step()
	case roll < 80:
		d.press(oneOf(d.random, imgui.KeyS, imgui.KeyW, imgui.KeyF, imgui.KeyT, imgui.KeyR, imgui.KeyH,
			imgui.Key1, imgui.Key2, imgui.Key3, imgui.Key4, imgui.KeySpace))
	case roll < 84:
		d.press(imgui.ModCtrl, oneOf(d.random, imgui.KeyZ, imgui.KeyZ, imgui.KeyY, imgui.KeyO, imgui.KeyS, imgui.KeyN))
	case roll < 87: // an export, which is cancelled if it is slow
		d.press(imgui.ModCtrl, imgui.KeyE)
		d.step()
		d.step()
		d.press(imgui.KeyEnter)
		d.press(imgui.KeyEscape)
	case roll < 89:
		imgui.CurrentIO().AddInputCharactersUTF8(oneOf(d.random, texts...))
		d.press(imgui.KeyEnter)
	case roll < 93:
		d.press(imgui.KeyEscape)
	case roll < 96:
		if err := d.session.UsePreset(oneOf(d.random, assets.Presets()...).Name); err != nil {
			d.t.Fatal(err)
		}
	case roll < 97:
		if _, err := d.session.Stack().AddStep(oneOf(d.random, step.Names()...), terrain.Range{Max: 80}); err != nil {
			d.t.Fatal(err)
		}
	case roll < 98:
		d.session.OpenFiles(oneOf(d.random, files...))
	case roll < 99:
		d.window.SetSize(between(640, 900), between(480, 600))
	default: // with no window manager, hiding is as near as it gets to minimising
		d.window.Hide()
		d.session.Sync()
		d.window.Show()
	}

	doc := d.session.Document()
	doc.Land = doc.Land.Coarsened(129)
	doc.View.Quality = view.Low
}

// saveAndReopen checks that the recipe comes back from its file as it was.
func (d driver) saveAndReopen() {
	d.t.Helper()
	idle := func() bool { return d.session.Task == nil }
	d.until("the end of the task", idle)
	d.session.Question = nil
	want := d.session.Document().Command()
	if !d.session.SaveAs("again.toml") {
		d.t.Fatalf("%s was not saved: %s", want, d.session.Notice.Text)
	}
	d.session.New()
	d.session.OpenFiles("again.toml")
	// With no frame drawn, the camera cannot move in the meantime.
	for d.session.Sync(); !idle(); d.session.Sync() {
		glfw.WaitEventsTimeout(0.01)
	}
	if got := d.session.Document().Command(); got != want {
		d.t.Fatalf("saved %s\nand opened %s\n%s", want, got, d.session.Notice.Text)
	}
}

func TestRandomActionsBreakNothing(t *testing.T) {
	d := drive(t, documentOf(t, "quality = 'low'"))
	d.window.SetSize(760, 560)
	var files []string
	for name, text := range map[string]string{
		"good.toml": "octaves = 2", "bad.toml": "scale = 0", "100%s.csv": "1,2\n3,9\n", "bare.r16": "abcdefgh",
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		files = append(files, name)
	}
	slices.Sort(files)
	seen := map[string]bool{}
	for i := range *actionCount {
		// The clipboard starts empty, and can never be so again.
		if i > *actionCount/2 {
			glfw.SetClipboardString(oneOf(d.random, texts...))
		}
		d.act(files)
		seen[d.session.Document().Command()] = true
	}
	d.saveAndReopen()
	t.Logf("%d actions went through %d recipes", *actionCount, len(seen))
	if len(seen) < *actionCount/15 {
		t.Errorf("the actions reached only %d recipes", len(seen))
	}
}

func glObjects() (count int) {
	for name := range uint32(2000) {
		for _, is := range []func(uint32) bool{
			gl.IsTexture, gl.IsBuffer, gl.IsFramebuffer, gl.IsRenderbuffer, gl.IsVertexArray, gl.IsProgram,
		} {
			if is(name) {
				count++
			}
		}
	}
	return count
}

func TestAFlightWithEditsHoldsOnToNothing(t *testing.T) {
	bytesBefore := liveBytes()
	d := driveSmall(t, "endless = true; camera = 'fly'; pitch = 10; waves = true; resolution = 201")
	d.shrink()
	d.key(keyboard.Forward, glfw.Press)
	d.control.pace = 20
	regions := map[world.Region]bool{}
	fly := func(frames int) {
		for frame := range frames {
			if doc := d.session.Document(); frame%15 == 0 {
				doc.Land.Seed = d.random.Int64()
				doc.Land.Ensure[*step.Noise]().Params.Persistence = d.random.Float64()
				doc.View.Sun.Hour = 24 * d.random.Float64()
			}
			d.step()
			regions[d.display.scene.World.Region] = true
		}
	}
	fly(30)
	objects := glObjects()
	goroutines := runtime.NumGoroutine()
	// One world is on screen, one is being replaced, one may wait and one be under way. Each has 4 bytes of height
	// and 4 of normal a sample, which are then pooled. Between frames, all but the replaced one may have an atlas.
	const worldsHeld, bytesPerSample, atlasesHeld = 4, 8, 3
	region, atlas := d.display.scene.World.Region, d.display.view.Drawing().Materials
	gridBytes := worldsHeld * bytesPerSample * region.Cols * region.Rows
	atlasBytes := (1 + len(atlas.Weights)) * len(atlas.Color.Pix)
	expectAtlases := func(count int) {
		t.Helper()
		most := bytesBefore + uint64(16<<20+gridBytes+count*atlasBytes)
		if live := liveBytes(); live > most {
			t.Errorf("after %d regions the heap holds %d MB, and not at most %d", len(regions), live>>20, most>>20)
		}
	}
	for start := time.Now(); len(regions) < 12 || time.Since(start) < *flightTime; {
		fly(30)
		expectAtlases(atlasesHeld)
	}
	d.key(keyboard.Forward, glfw.Release)
	d.drain()
	d.settle()
	expectAtlases(1)
	// A build under way has a helper for each core.
	if glObjects() != objects || runtime.NumGoroutine() > goroutines+runtime.GOMAXPROCS(0)+1 {
		t.Errorf("GL objects went from %d to %d and goroutines from %d to %d, over %d regions",
			objects, glObjects(), goroutines, runtime.NumGoroutine(), len(regions))
	}
}

// liveBytes returns the size of the heap with no garbage.
func liveBytes() uint64 {
	runtime.GC()
	runtime.GC() // pools outlive one collection
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}
