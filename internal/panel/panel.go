// Package panel is everything in the window but the 3D view: the menu, the
// settings, the dialogs and what floats over the scene.
package panel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/document"
	"terrainview/internal/editor"
	"terrainview/internal/editor/tool"
	"terrainview/internal/panel/lab"
	"terrainview/internal/panel/widget"
	"terrainview/internal/scene"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/world"
)

// Shown is what the viewer has on screen.
type Shown struct {
	// Scene and View are nil until the first result is built.
	Scene *scene.Scene
	View  scene.View
	// Rebuilt is the scene's last build that ran a step.
	Rebuilt []world.Timing
	Status  editor.Status
	Quality view.Quality
	// Insets are the finer land in view, with the finest first. InsetErr is why there are no more.
	Insets   []render.ShownInset
	InsetErr error
	// Seconds is the clock of everything that moves.
	Seconds float64
	// Probe describes the land under the pointer.
	Probe string
	// Camera is where the scene is seen from.
	Camera view.Camera
}

// Requests are what the panel asks of the viewer in one frame.
type Requests struct {
	// View is where the 3D view goes. It is empty while the lab covers it.
	View                    widget.Area
	Frame, Screenshot, Quit bool
	// North asks to turn north up. Rescaled says that the map's size was changed, and all else in proportion.
	North, Rescaled bool
	// Moment is the place on a dungeon's timeline to show, or scene.Finished.
	Moment int
	// Steps, unless 0, is how many steps to show the land after. Masks names the one to tint on it, if any.
	Steps int
	Masks []string
	// KeepPlace asks for an ordinary map of the endless world's place in view.
	KeepPlace bool
	// Drawing says that a gesture is under way, and ToolHasButton that the main button is not the camera's.
	Drawing, ToolHasButton bool
}

// A Panel edits a session's document.
type Panel struct {
	// Paused stops the clock.
	Paused bool

	session *editor.Session
	// doc is the session's, which controls edit in place.
	doc      *document.Document
	shown    Shown
	requests Requests
	// resolved is the land of the snapshot resolvedOf, with its automatic settings worked out.
	resolved   world.Recipe
	resolvedOf *document.Document
	// subject is what that snapshot makes.
	subject document.Subject
	// unscaled is the land from before the drag of the map's size that is under way, or nil.
	unscaled *world.Recipe
	// rigBeforeTop is the one to go back to from the top view.
	rigBeforeTop view.Rig

	form            widget.Form
	tab             tab
	showedDungeon   bool
	keepCentre      bool
	showKeys        bool
	wantsScreenshot bool
	dialog          *dialog
	// quitAfterTask says that the user has asked to quit while files were being written.
	quitAfterTask bool
	shortcuts     shortcuts
	// afterwards is what to do once this frame's controls are done with the document.
	afterwards []func()

	tools     *tool.Box
	sketching sketching
	// shared is the selection that the tools and the Steps tab last agreed on.
	shared tool.Selection

	stack      stackList
	timeline   timeline
	gallery    gallery
	preview    widget.Picture
	lab        lab.Lab
	exporter   exporter
	importView importView
	folder     string
}

const (
	panelWidth = 344
	// scrollBarRoom is how far a tab reaches into the panel's margin, where its scroll bar sits.
	scrollBarRoom = 10
)

// New returns a panel for session. ImGui's context must be current.
func New(session *editor.Session) *Panel {
	widget.LoadTheme()
	p := &Panel{
		session: session, doc: session.Document(), tools: tool.NewBox(session),
		timeline: timeline{moment: scene.Finished}, exporter: newExporter(),
	}
	p.form.Refuse = func(err error) {
		if p.dialog == nil { // a dialog has the setting in view, with the reason beside it
			session.Fail(err)
		}
	}
	p.form.Span = p.sliderSpan
	p.form.Reference = p.drawReference
	p.form.Stock = stockLists
	return p
}

// Draw lays the panel out for one frame, and applies what the user did to the session.
func (p *Panel) Draw(shown Shown) Requests {
	p.shown = shown
	p.tools.Look(p.stage(shown.Camera)) // the scene that they last saw may have been released
	// A screenshot waits a frame for the menu to close. Nor should a tooltip cover it, or what a drag has changed.
	p.requests = Requests{Screenshot: p.wantsScreenshot}
	p.wantsScreenshot = false
	if p.requests.Screenshot || imgui.IsAnyItemActive() {
		widget.HushTooltips()
	}
	keysFree := p.keysAreFree()
	p.endGestureAtControls()
	p.prepareForm()
	p.followSubject()
	p.stack.clamp(&p.doc.Land)

	screen := imgui.CurrentIO().DisplaySize()
	top := p.drawMenu()
	side := widget.Area{Min: widget.V(0, top), Size: widget.V(min(widget.Px(panelWidth), screen.X), screen.Y-top)}
	rest := widget.Area{Min: widget.V(side.Size.X, top), Size: widget.V(screen.X-side.Size.X, side.Size.Y)}
	p.drawSide(side)
	if p.tab == labTab {
		p.timeline.stop()
		p.lab.Draw(rest, p.labNoise(), p.doc.Land.Site(p.doc.Land.Whole()).Frame, shown.Seconds)
	} else {
		rest = p.drawTimeline(rest)
		p.requests.View = rest
		p.drawOverlays(rest)
		p.drawToolBar(rest)
		p.drawTypingBox()
	}
	p.drawNotices(rest)
	p.drawDialog()
	p.runShortcuts()

	for len(p.afterwards) > 0 {
		next := p.afterwards[0]
		p.afterwards = p.afterwards[1:]
		next()
	}
	p.useTools(keysFree)
	// A drag holds its control or its tool from start to end, and so is one step of undo.
	if !imgui.IsAnyItemActive() && !p.tools.Busy() {
		p.session.Commit()
	}
	p.requests.Moment = p.timeline.moment
	p.stack.clamp(&p.doc.Land)
	if p.tab == stepsTab {
		p.requests.Steps, p.requests.Masks = p.stack.wanted(&p.doc.Land)
	}
	return p.requests
}

// later is for actions that replace the document or its lists, which this frame's controls still point into.
func (p *Panel) later(do func()) { p.afterwards = append(p.afterwards, do) }

// Moving reports whether the panel shows something that follows the clock.
func (p *Panel) Moving() bool { return p.tab == labTab || p.timeline.playing }

func (p *Panel) drawSide(area widget.Area) {
	const unscrolled = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	widget.Pane("settings", area, unscrolled|imgui.WindowFlagsNoBringToFrontOnFocus)
	defer imgui.End()
	p.drawPresets()
	widget.Tabs(tabNames[:], (*int)(&p.tab))
	imgui.Dummy(widget.Pxs(0, 1))

	// The steps have thumbnails of their own, and need the room.
	footer := widget.Px(statusHeight)
	if p.tab != stepsTab {
		footer += widget.Px(previewSide)
	}
	size := imgui.ContentRegionAvail().Add(widget.V(widget.Px(scrollBarRoom), -footer-widget.Px(5)))
	if imgui.BeginChildStrV(tabNames[p.tab], widget.V(size.X, max(size.Y, 1)), 0, 0) {
		p.drawTab()
	}
	imgui.EndChild()
	if p.tab != stepsTab {
		p.drawSummary()
	}
	widget.Small(p.drawStatus)
}
