package panel

import (
	"fmt"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/document"
	"terrainview/internal/editor"
	"terrainview/internal/editor/tool"
	"terrainview/internal/keyboard"
	"terrainview/internal/panel/widget"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

const passive = imgui.WindowFlagsNoInputs

// drawOverlays shows what floats over the 3D view.
func (p *Panel) drawOverlays(area widget.Area) {
	inside := area.Inset(widget.Px(12))
	hint := p.hint()
	pill := func(name string, side float32, color widget.Color, text string) {
		widget.Float(name, inside.At(side, 1), widget.V(side, 1), passive, func() {
			widget.Small(func() { widget.Label(color, text) })
		})
	}
	if p.shown.Probe != "" {
		pill("probe", 0, widget.Ink, p.shown.Probe)
	}
	if widget.TextSize(hint+p.shown.Probe).X < inside.Size.X {
		pill("hint", 1, widget.Soft, hint)
	}
	// The camera is placed a frame after the first scene arrives.
	if p.shown.Scene != nil && p.shown.Camera != (view.Camera{}) {
		p.drawBearings(area, inside.At(1, 0))
		p.drawLegend(inside.At(1, 0).Add(widget.Pxs(0, compassSide+8)))
	}
	switch subject := p.subject.(type) {
	case document.Endless:
		widget.Float("endless", inside.Min, widget.V(0, 0), 0, func() { p.drawEndless(subject) })
	case document.Land:
		if caveat := strings.TrimSpace(p.caveat(subject) + "\n" + p.refinement(subject)); caveat != "" {
			widget.Float("caveat", inside.Min, widget.V(0, 0), passive, func() { widget.Label(widget.Soft, caveat) })
		}
	}
}

// caveat says how the land in view differs from what an export would hold, if it does.
func (p *Panel) caveat(land document.Land) string {
	switch count := p.stack.shownSteps; {
	case p.tab == stepsTab && count > 0 && count < len(land.Steps):
		return fmt.Sprintf("Shown after %s. Exports have all %d steps.", land.Steps[count-1].Title(), len(land.Steps))
	case land.Side() > render.MaxSide:
		return fmt.Sprintf("Shown at %d samples a side. Exports have all %d.", render.MaxSide, land.Side())
	}
	return ""
}

// refinement says how much finer than its recipe the land in view is, if it is.
func (p *Panel) refinement(land document.Land) string {
	if err := p.shown.InsetErr; err != nil {
		return "Not refined: " + err.Error()
	}
	if len(p.shown.Insets) == 0 {
		return ""
	}
	finest := p.shown.Insets[0]
	resolution := max(finest.Cells.X, finest.Cells.Y) + 1
	if resolution <= land.Side() {
		return ""
	}
	spacing := max(finest.Map.SpacingX, finest.Map.SpacingZ)
	return fmt.Sprintf("Detail to %.*f m, as at resolution %d.\nExports have %d.",
		pick(spacing < 10, 1, 0), spacing, resolution, land.Side())
}

// strideKeys names the keys that move the camera along the ground, as the layout has them.
func strideKeys() string {
	return keyboard.Names(keyboard.Forward, keyboard.Left, keyboard.Back, keyboard.Right)
}

// hint says how to work the camera.
func (p *Panel) hint() string {
	rig := p.doc.View.Pose.Rig
	if p.tools.Tool() != tool.Select && !rig.Travels() {
		return pick(rig == view.Orbit, "Middle or Alt drag to turn  ·  ", "") + "Right drag to pan  ·  Escape to stop"
	}
	if rig == view.Orbit {
		return "Drag to turn  ·  Wheel to zoom  ·  " + keyboard.ChordName(imgui.KeyH) + " for keys"
	}
	if rig == view.Top {
		return "Drag to pan  ·  Wheel to zoom  ·  " + keyboard.ChordName(imgui.KeyT) + " to go back"
	}
	back := imgui.KeyF
	if keyboard.Moves(back) { // as on Colemak
		back = imgui.Key1
	}
	verb := rig.Choices()[rig]
	drag := pick(p.tools.Tool() == tool.Select, "Drag", "Right drag")
	return fmt.Sprintf("%s to %s  ·  %s to look  ·  %s to go back", strideKeys(), verb, drag, keyboard.ChordName(back))
}

func (p *Panel) drawEndless(endless document.Endless) {
	widget.Title(14, "Endless world")
	if len(endless.LeftOut) > 0 {
		widget.Label(widget.Amber, "Left out: "+strings.Join(endless.LeftOut, ", "))
	}
	if widget.Primary("Keep this place") {
		p.requests.KeepPlace = true
	}
	widget.Tooltip("Makes an ordinary map of the place in view, which can be eroded and exported.")
}

type legendEntry struct {
	color material.Color
	text  string
	// pixels is the thickness of a line, or swatch for a colour.
	pixels float32
}

const swatch = 12

// colorLegend says what the land's colours stand for.
func (p *Panel) colorLegend(w *world.World) (entries []legendEntry) {
	_, editingBiomes := p.selectedOp().(*step.Biomes)
	switch mode := p.doc.View.Mode; {
	case mode == view.Slope:
		for _, stop := range material.SlopeRamp {
			entries = append(entries, legendEntry{stop.Color, fmt.Sprintf("%.0f°", stop.At), swatch})
		}
	case mode == view.Flow:
		ramp := material.FlowRamp
		entries = []legendEntry{
			{ramp.At(0), "Ridges", swatch}, {ramp.At(0.4), "Streams", swatch}, {ramp.At(1), "Rivers", swatch},
		}
	case w.Biomes != nil && (mode == view.Biome || mode == view.Natural && editingBiomes):
		for _, rule := range w.Biomes.Legend {
			entries = append(entries, legendEntry{rule.Color, rule.Name, swatch})
		}
	}
	return entries
}

// contourLegend says how far apart the contour lines are.
func (p *Panel) contourLegend(w *world.World) []legendEntry {
	if look := p.doc.View; look.Mode != view.Contour && !look.Chart.Contours.In(p.shown.Camera.Rig) {
		return nil
	}
	brown, interval := material.Color{205, 150, 100}, view.ContourStep(float64(w.Levels.Span()))
	return []legendEntry{
		{brown, "Contours, every " + roundLength(interval), 1},
		{brown, "Every " + roundLength(view.IndexContours*interval) + " from the sea", 3},
	}
}

// drawLegend explains the colours and lines in view, on a card whose top-right corner is given.
func (p *Panel) drawLegend(corner imgui.Vec2) {
	var entries []legendEntry
	if w := p.shown.Scene.World; w != nil {
		entries = append(p.colorLegend(w), p.contourLegend(w)...)
	}
	if camera := p.shown.Camera.Above(p.shown.View); p.doc.View.Chart.Grid.In(camera.Rig) {
		text := "Grid, every " + roundLength(camera.GridStep(p.shown.View))
		entries = append(entries, legendEntry{material.Color{228, 232, 238}, text, 1})
	}
	if len(entries) == 0 {
		return
	}
	widget.Float("legend", corner, widget.V(1, 0), passive, func() {
		widget.Small(func() {
			for _, entry := range entries {
				at := imgui.CursorScreenPos().Add(widget.Pxs(0, (swatch-entry.pixels)/2))
				sample := widget.Area{Min: at, Size: widget.Pxs(swatch, entry.pixels)}
				sample.Fill(widget.RGB(entry.color), entry.pixels/4)
				imgui.Dummy(widget.Pxs(swatch, swatch))
				imgui.SameLine()
				widget.Label(widget.Ink, entry.text)
			}
		})
	})
}

// NoticeEnds returns when the notice on screen goes away.
func (p *Panel) NoticeEnds() time.Time {
	notice := p.session.Notice
	if notice.IsError {
		return notice.At.Add(10 * time.Second)
	}
	return notice.At.Add(4 * time.Second)
}

// drawNotices shows the messages, and the list of keys.
func (p *Panel) drawNotices(area widget.Area) {
	wrapped := func(color widget.Color, text string) {
		imgui.PushTextWrapPosV(max(0.7*area.Size.X, widget.Px(200)))
		widget.Label(color, text)
		imgui.PopTextWrapPos()
	}
	top := area.At(0.5, 0).Add(widget.Pxs(0, 12))
	low := area.At(0.5, 1).Sub(widget.Pxs(0, 56))
	if err := p.shown.Status.Err; err != nil {
		widget.Float("refused", top, widget.V(0.5, 0), passive, func() {
			wrapped(widget.Red, "Not rebuilt: "+err.Error())
		})
	}
	if _, err := p.session.Tracing(); err != nil && p.shown.Status.Err == nil && p.session.Recovered == nil {
		widget.Float("untraced", top.Add(widget.Pxs(0, compassSide+8)), widget.V(0.5, 0), passive, func() {
			wrapped(widget.Amber, sentence(err.Error()))
		})
	}
	if conflict := p.session.Conflict(); conflict != nil {
		widget.Float("conflict", area.At(0.5, 0.3), widget.V(0.5, 0.5), 0, func() {
			wrapped(widget.Amber, p.session.Name()+" was changed by another program. "+conflict.Reason)
			p.drawConflictButtons(conflict)
		})
	} else if draft := p.session.Recovered; draft != nil {
		if p.shown.Status.Err != nil {
			top.Y += widget.Px(70)
		}
		widget.Float("recovered", top, widget.V(0.5, 0), 0, func() {
			wrapped(widget.Ink, "There is unsaved work from "+draft.Written.Format("2 January, 15:04")+".")
			if widget.Primary("Restore") {
				p.afterAsking(p.session.Recover)
			}
			imgui.SameLine()
			if widget.Button("Discard") {
				p.session.DiscardRecovered()
			}
		})
	}
	if notice := p.session.Notice; time.Now().Before(p.NoticeEnds()) && p.dialog == nil {
		widget.Float("notice", low, widget.V(0.5, 1), passive, func() {
			wrapped(noticeColor(notice.IsError), notice.Text)
		})
	}
	if p.showKeys {
		middle := area.At(0.5, 0.5)
		middle.X = min(middle.X, area.Max().X-widget.Px(310)) // a small window has it over the panel
		widget.Float("keys", middle, widget.V(0.5, 0.5), 0, p.drawKeys)
	}
}

func (p *Panel) drawConflictButtons(conflict *editor.Conflict) {
	if widget.Primary("Keep mine") {
		p.later(func() { p.session.Resolve(true) })
	}
	imgui.SameLine()
	if conflict.Readable() && widget.Button("Take the file's") {
		p.later(func() { p.session.Resolve(false) })
	}
	imgui.SameLine()
	if widget.Button("Save as…") {
		p.showSaveAs(nil)
	}
}

func noticeColor(isError bool) widget.Color {
	if isError {
		return widget.Red
	}
	return widget.Ink
}

func (p *Panel) drawKeys() {
	mouse := [][2]string{
		{"Drag", "Turn, or pan the top view"}, {"Wheel", "Zoom, or set the flying speed"},
		{"Right or middle drag", "Pan"}, {"Right + " + strideKeys(), "Start to fly"},
	}
	moves := [][2]string{
		{strideKeys(), "Move"}, {keyboard.Names(keyboard.Down, keyboard.Up), "Sink and rise"}, {"Shift", "Go faster"},
	}
	var plain, chords [][2]string
	for _, menu := range p.menus() {
		for _, c := range menu.commands {
			entry := [2]string{p.keyName(c), strings.TrimSuffix(c.name, "…")}
			switch {
			case entry[0] == "" || entry[1] == "" || menu.name == toolsMenu:
			case c.key&imgui.ModCtrl != 0:
				chords = append(chords, entry)
			default:
				plain = append(plain, entry)
			}
		}
	}
	column := func(title string, entries [][2]string, indent float32) {
		widget.Heading(title)
		for _, entry := range entries {
			widget.Label(widget.Accent, entry[0])
			imgui.SameLineV(widget.Px(indent), 0)
			widget.Label(widget.Ink, entry[1])
		}
	}
	imgui.BeginGroup()
	column("Keys", plain, 70)
	column("Flying and walking", moves, 70)
	imgui.EndGroup()
	imgui.SameLineV(0, widget.Px(36))
	imgui.BeginGroup()
	column("Mouse", mouse, 145)
	column("Files and history", chords, 145)
	imgui.EndGroup()
}
