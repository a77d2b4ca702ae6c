package panel

import (
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/editor"
	"terrainview/internal/panel/widget"
	"terrainview/render/view"
	"terrainview/terrain/step"
)

// A command is a menu item with its key.
type command struct {
	name string
	// key includes the modifiers, and may be KeyNone.
	key imgui.Key
	do  func()
	// checked and disabled are how the item shows.
	checked, disabled bool
}

const (
	ctrlShift = imgui.ModCtrl | imgui.ModShift
	// fileMenu is the one whose keys also work in a text box.
	fileMenu = "File"
)

type menu struct {
	name     string
	commands []command
}

func (p *Panel) menus() []menu {
	s, look := p.session, &p.doc.View
	toggle := func(name string, key imgui.Key, on *bool) command {
		return command{name: name, key: key, do: func() { *on = !*on }, checked: *on}
	}
	rig := func(name string, key imgui.Key, rig view.Rig) command {
		return command{name: name, key: key, do: func() { look.Pose.Rig = rig }, checked: look.Pose.Rig == rig}
	}
	later := func(do func()) func() { return func() { p.later(do) } }
	isSmooth := p.doc.Land.Has[*step.Smooth]()
	return []menu{
		{fileMenu, []command{
			{name: "New", key: imgui.ModCtrl | imgui.KeyN, do: func() { p.afterAsking(s.New) }},
			{name: "Open…", key: imgui.ModCtrl | imgui.KeyO, do: p.showOpen},
			{name: "Save", key: imgui.ModCtrl | imgui.KeyS, do: func() { p.save(nil) }},
			{name: "Save as…", key: ctrlShift | imgui.KeyS, do: func() { p.showSaveAs(nil) }},
			{name: "Export…", key: ctrlShift | imgui.KeyE, do: p.showExport},
			{name: "Export again", key: imgui.ModCtrl | imgui.KeyE, do: p.exportAgain},
			{name: "Save a screenshot", key: imgui.KeyF12, do: func() { p.wantsScreenshot = true }},
			{name: "Quit", key: imgui.ModCtrl | imgui.KeyQ, do: p.AskToQuit},
		}},
		{"Edit", []command{
			{name: "Undo", key: imgui.ModCtrl | imgui.KeyZ, do: later(s.Undo), disabled: !s.CanUndo()},
			{name: "Redo", key: imgui.ModCtrl | imgui.KeyY, do: later(s.Redo), disabled: !s.CanRedo()},
			{key: ctrlShift | imgui.KeyZ, do: later(s.Redo)},
			{name: "Random seed", key: imgui.KeyR, do: func() { p.doc.Land.Seed = editor.RandomSeed() }},
			{name: "Smooth", key: imgui.KeyS, do: later(s.Stack().ToggleSmooth), checked: isSmooth},
			{name: "Copy as command", key: ctrlShift | imgui.KeyC, do: func() {
				imgui.SetClipboardText(p.doc.Command())
				s.Tell("Copied the command line.")
			}},
		}},
		{"View", []command{
			{name: "Frame the map", key: imgui.KeyF, do: func() { p.requests.Frame = true }},
			{name: "Top view", key: imgui.KeyT, do: p.toggleTopView, checked: look.Pose.Rig == view.Top},
			rig("Orbit", imgui.Key1, view.Orbit),
			rig("Fly", imgui.Key2, view.Fly),
			rig("Walk", imgui.Key3, view.Walk),
			toggle("Endless world", imgui.Key4, &look.Endless),
			toggle("Wireframe", imgui.KeyW, &look.Wireframe),
			toggle("Refine near the camera", imgui.KeyNone, &look.Refine),
			toggle("Pause", imgui.KeySpace, &p.Paused),
		}},
		{toolsMenu, p.toolCommands()},
		{"Help", []command{toggle("Keys", imgui.KeyH, &p.showKeys)}},
	}
}

func (p *Panel) toggleTopView() {
	rig := &p.doc.View.Pose.Rig
	if *rig == view.Top {
		*rig = p.rigBeforeTop
		return
	}
	p.rigBeforeTop = *rig
	*rig = view.Top
}

// drawMenu returns the menu bar's height.
func (p *Panel) drawMenu() (height float32) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, widget.Pxs(8, 8))
	visible := imgui.BeginMainMenuBar()
	imgui.PopStyleVar()
	if !visible {
		return 0
	}
	defer imgui.EndMainMenuBar()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, widget.Pxs(14, 9))
	defer imgui.PopStyleVar()
	imgui.SetCursorPosX(widget.Px(7))
	for _, menu := range p.menus() {
		if !imgui.BeginMenu(menu.name) {
			continue
		}
		for _, c := range menu.commands {
			if c.name != "" && imgui.MenuItemBoolV(c.name, p.keyName(c), c.checked, !c.disabled) {
				c.do()
			}
			if c.key == imgui.ModCtrl|imgui.KeyO {
				p.drawRecent()
			}
		}
		imgui.EndMenu()
	}

	bar := widget.Area{Min: imgui.WindowPos(), Size: imgui.WindowSize()}
	name := p.session.Name()
	if p.session.Unsaved() {
		name += "  •"
	}
	widget.Stamp(bar.At(0.5, 0.5).Add(widget.Pxs(panelWidth/2, 0)), widget.V(0.5, 0.5), widget.Dim, name)
	imgui.SetCursorScreenPos(bar.At(1, 0).Add(widget.Pxs(-90, 2)))
	if widget.Button("Export…") {
		p.showExport()
	}
	return bar.Size.Y
}

func (p *Panel) drawRecent() {
	if !imgui.BeginMenuV("Open recent", len(p.session.Recent) > 0) {
		return
	}
	defer imgui.EndMenu()
	var width float32
	for _, path := range p.session.Recent {
		width = max(width, widget.TextSize(path).X+widget.Px(40))
	}
	for i, path := range p.session.Recent {
		if widget.Row(i, width, widget.Ink, filepath.Base(path), filepath.Dir(path), false) {
			p.Open(path)
			imgui.CloseCurrentPopup()
		}
	}
}
