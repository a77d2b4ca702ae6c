package viewer

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/keyboard"
	"terrainview/internal/panel/widget"
	"terrainview/internal/xvfb"
	"terrainview/render/view"
	"terrainview/terrain/step"
)

func TestPastingAnEmptyClipboardDoesNothing(t *testing.T) {
	d := driveSmall(t, "seed = 7")
	d.clickSeedBox()
	d.xdotool("key ctrl+v ctrl+v Return")
	if seed := d.session.Document().Land.Seed; seed != 7 {
		t.Errorf("the seed is %d", seed)
	}
}

func TestFileCommandsTakeInWhatIsBeingTyped(t *testing.T) {
	d := driveSmall(t, "seed = 7")
	d.session.SaveAs("land.toml")
	saved := func() string {
		text, _ := os.ReadFile("land.toml")
		return string(text)
	}
	d.clickSeedBox()
	d.xdotool("key 1 2 3 ctrl+s")
	if !strings.Contains(saved(), "seed = 123\n") {
		t.Fatalf("saved %s", saved())
	}

	d.clickSeedBox()
	d.xdotool("key ctrl+a w ctrl+s")
	if notice := d.session.Notice; !notice.IsError || d.session.Document().View.Wireframe {
		t.Errorf("after a refused value the notice is %q", notice.Text)
	}

	d.clickSeedBox()
	d.xdotool("key ctrl+a 5")
	d.askToClose()
	d.drain()
	if seed := d.session.Document().Land.Seed; d.quit || seed != 5 {
		t.Errorf("closing the window left the seed at %d, and quit is %v", seed, d.quit)
	}
}

// No frame is drawn between the keys of one xdotool command, as if each frame were very slow.
func TestAKeyHasTheModifiersThatItWasPressedWith(t *testing.T) {
	d := driveSmall(t, "seed = 7")
	d.xdotool("key w keydown ctrl")
	d.xdotool("keydown z keyup ctrl keyup z key s")
	doc := d.session.Document()
	if doc.View.Wireframe || !doc.Land.Has[*step.Smooth]() {
		t.Errorf("Ctrl+Z and then S gave %s", doc.Command())
	}
}

// The X key codes of the positions that a US keyboard has these on.
const (
	codeW, codeS, codeZ, codeQ = "25", "39", "52", "24"
	code1, code2, code3, code4 = "10", "11", "12", "13"
	codeComma, codeSemicolon   = "59", "47"
	codeCtrl                   = "37"
)

func TestShortcutsFollowTheLayoutAndMovesThePosition(t *testing.T) {
	for _, c := range []struct{ layout, wireframe, smooth, undo, quit, moves, smoothName string }{
		{"us", codeW, codeS, codeZ, codeQ, "W A S D", "S"},
		{"fr", codeZ, codeS, codeW, "38", "Z Q S D", "S"},
		{"us(dvorak)", codeComma, codeSemicolon, "61", "53", ", A O E", "S"},
		{"ru", codeW, codeS, codeZ, codeQ, "Ц Ф Ы В", "Ы"},
		{"gr", codeW, codeS, codeZ, codeQ, "Σ Α Σ Δ", "Σ"},
	} {
		t.Run(c.layout, func(t *testing.T) {
			d := driveSmall(t, "seed = 7; octaves = 1; refine = false", []string{"setxkbmap", c.layout})
			d.shrink()
			expect := func(wireframe, smooth bool, rig view.Rig) {
				t.Helper()
				r := d.session.Document()
				isSmooth := r.Land.Has[*step.Smooth]()
				if r.View.Wireframe != wireframe || isSmooth != smooth || r.View.Pose.Rig != rig {
					t.Fatalf("wireframe is %v, smooth %v and the rig %v", r.View.Wireframe, isSmooth, r.View.Pose.Rig)
				}
			}
			d.xdotool("key " + c.wireframe + " " + c.smooth)
			expect(true, true, view.Orbit)
			d.xdotool("key " + codeCtrl + "+" + c.undo)
			expect(true, false, view.Orbit)

			for code, rig := range map[string]view.Rig{code2: view.Fly, code3: view.Walk} {
				d.xdotool("key " + code1 + " " + code)
				d.expectMove(codeW, 1)
				d.expectMove(codeS, -1)
				expect(true, false, rig)
			}
			d.xdotool("key " + code1)
			d.point(600, 300)
			d.button(1, true)
			d.expectMove(codeW, 1)
			d.button(1, false)
			expect(true, false, view.Fly)

			moves := keyboard.Names(keyboard.Forward, keyboard.Left, keyboard.Back, keyboard.Right)
			if smooth := keyboard.ChordName(imgui.KeyS); moves != c.moves || smooth != c.smoothName {
				t.Errorf("the hints name %s and %s", moves, smooth)
			}
			d.server.Run("xdotool", "key", code4)
			d.until("the endless world", func() bool { return d.session.Document().View.Endless })
			d.session.Document().View.Endless = false
			d.session.SaveAs("land.toml") // or quitting would ask first
			d.xdotool("key " + codeCtrl + "+" + c.quit)
			if !d.quit {
				t.Error("Ctrl+Q did not quit")
			}
		})
	}
}

// expectMove holds a key, which must take the camera ahead if way is 1, or back if it is -1.
func (d driver) expectMove(code string, way float64) {
	d.t.Helper()
	before := d.control.camera
	d.xdotool("keydown " + code)
	d.xdotool("keyup " + code)
	if ahead := d.control.camera.Eye().Sub(before.Eye()).Dot(before.Stride(0, 0, 1)); ahead*way <= 0 {
		d.t.Fatalf("key %s moved the camera %g m ahead", code, ahead)
	}
}

func TestTheWindowFitsASmallScreenAt200Percent(t *testing.T) {
	d := drive(t, documentOf(t, "quality = 'low'"),
		[]string{"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"})
	d.settle()
	window := image.Rectangle{Max: image.Pt(d.window.GetSize())}.Add(image.Pt(d.window.GetPos()))
	if d.screen.wantedScale != 2 || !window.In(d.server.Look().Rect) {
		t.Errorf("at a scale of %g the window is at %v", d.screen.wantedScale, window)
	}
	if scale := d.screen.scale(); scale != 1.25 || d.screen.fit(leastSize) != image.Pt(800, 600) {
		t.Errorf("the scale is %g, and the least size %v", scale, d.screen.fit(leastSize))
	}
	if scale := (screen{image.Rect(0, 0, 2560, 1400), 2}).scale(); scale != 2 {
		t.Errorf("a screen with room for 200 %% gets a scale of %g", scale)
	}
}

// Replacement marks would make names of one length look the same.
func TestNamesInOtherScriptsCanBeToldApart(t *testing.T) {
	d := driveSmall(t, "seed = 7")
	title, box := image.Rect(450, 0, 650, 30), image.Rect(116, 282, 246, 302)
	look := func() *image.RGBA {
		d.step()
		d.window.GetPos() // a round trip, after which the server has the frame
		return d.server.Look()
	}
	for _, names := range [][2]string{{"山脈", "海岸"}, {"산맥", "바다"}, {"جبل", "بحر"}} {
		var shown [2]*image.RGBA
		for i, name := range names {
			d.session.SaveAs(name + ".toml")
			d.clickSeedBox()
			d.press(imgui.ModCtrl, imgui.KeyA)
			imgui.CurrentIO().AddInputCharactersUTF8(name)
			d.drain()
			d.until("the setting of "+name, func() bool { return widget.TextSize(name).X > 0 })
			d.drain()
			shown[i] = look()
			d.press(imgui.KeyEscape)
		}
		if xvfb.Differing(shown[0], shown[1], title) == 0 || xvfb.Differing(shown[0], shown[1], box) == 0 {
			t.Errorf("%s looks like %s", names[0], names[1])
		}
	}
}
