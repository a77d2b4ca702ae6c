package panel

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/panel/widget"
	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A stackList is the state of the Steps tab.
type stackList struct {
	selection
	// dragged is the row that is being moved, counted from 1, or 0. draggedList is the key of its list.
	dragged     int
	draggedList string
	// renaming is the name in the box that stands in the open row's title, while there is one.
	renaming *string
	// revealing counts down the frames in which the open row is scrolled to, as its card takes some to size.
	revealing int

	// thumbnails has a picture for each row in turn, and kinds one for each kind in the menu.
	thumbnails []*widget.Picture
	kinds      map[string]*widget.Picture
}

const (
	rowHeight     = 40
	revealFrames  = 4
	rowButtonRoom = 58
)

// selectedOp returns that of the step that is open on screen, or nil.
func (p *Panel) selectedOp() step.Op {
	if p.tab != stepsTab || p.stack.step == 0 {
		return nil
	}
	return p.doc.Land.Steps[p.stack.step-1].Op
}

// heights returns the range of the land in view.
func (p *Panel) heights() terrain.Range {
	if scene := p.shown.Scene; scene != nil && scene.World != nil {
		return scene.World.Relief.Range
	}
	return terrain.Range{Max: float32(p.doc.Land.Height)}
}

func (p *Panel) drawStack() {
	p.drawAddButtons()
	imgui.Dummy(widget.Pxs(0, 1))
	var rows []widget.Area
	for i := range p.doc.Land.Steps {
		imgui.PushIDInt(int32(i))
		rows = append(rows, p.drawCard(p.stack.step == i+1, func() { p.drawStep(i) }))
		imgui.PopID()
	}
	if len(rows) == 0 {
		widget.Text(widget.Dim, "With no steps, the land is flat.")
	}
	p.dropRow(world.StepKey, rows, func(i int) string { return p.doc.Land.Steps[i].Title() }, func(from, gap int) {
		to := p.session.Stack().Move(from, gap)
		if p.stack.step > 0 {
			p.stack.selectStep(to)
		}
	})
	p.drawMasks()
	p.drawMaterials()
}

// drawCard draws one row of a list on a card, and returns the card's area.
func (p *Panel) drawCard(open bool, body func()) widget.Area {
	width := imgui.WindowWidth() - widget.Px(scrollBarRoom)
	widget.CardOf("card", widget.V(width, 0), widget.Pxs(6, 4), body)
	card := widget.Area{Min: imgui.ItemRectMin(), Size: imgui.ItemRectSize()}
	if open && p.stack.revealing > 0 {
		p.stack.revealing--
		scrollTo(card)
	}
	return card
}

// scrollTo scrolls no further than it takes to show an area, or the top of one that is too tall.
func scrollTo(area widget.Area) {
	top := imgui.WindowPos().Y
	hiddenBelow := max(area.Max().Y-top-imgui.WindowHeight(), 0)
	imgui.SetScrollYFloat(imgui.ScrollY() + min(hiddenBelow, area.Min.Y-top))
}

// A rowHead is what a step, a mask or a material shows while it is closed.
type rowHead struct {
	title, detail string
	picture       func(widget.Area)
	dimmed        bool
	// fault is what is wrong with the item, or nil.
	fault error
}

// drawHead shows a row's head, with room for buttons after it. It reports whether it was clicked, and not dragged.
func (p *Panel) drawHead(head rowHead, open bool, rename func(string)) (clicked bool) {
	area := widget.Area{Min: imgui.CursorScreenPos(), Size: widget.V(widget.Width(), widget.Px(rowHeight))}
	text := widget.Area{Min: area.Min.Add(widget.Pxs(rowHeight+8, 3)), Size: widget.V(0, widget.Px(18))}
	text.Size.X = area.Max().X - text.Min.X - widget.Px(rowButtonRoom)
	head.picture(widget.Area{Min: area.Min, Size: widget.Pxs(rowHeight, rowHeight)})

	titleColor, detailColor := widget.Ink, widget.Dim
	if head.dimmed {
		titleColor = widget.Dim
	}
	if head.fault != nil {
		head.detail, detailColor = head.fault.Error(), widget.Red
	}
	detail := widget.Area{Min: text.At(0, 1), Size: text.Size}
	widget.Small(func() { detail.Print(detailColor, head.detail) })
	if open && p.stack.renaming != nil {
		p.drawRenameBox(text, rename)
		imgui.SetCursorScreenPos(area.Min)
		imgui.Dummy(area.Size.Sub(widget.Pxs(rowButtonRoom, 0)))
		return false
	}
	text.Print(titleColor, head.title)
	_, clicked = widget.Claim("head", area.Size.Sub(widget.Pxs(rowButtonRoom, 0)))
	return clicked && p.stack.dragged == 0
}

func (p *Panel) drawRenameBox(area widget.Area, rename func(string)) {
	imgui.SetCursorScreenPos(area.Min.Sub(widget.Pxs(4, 3)))
	if !imgui.IsAnyItemActive() {
		imgui.SetKeyboardFocusHere()
	}
	widget.TextBox("##name", area.Size.X, p.stack.renaming, "", 0)
	if imgui.IsItemDeactivated() {
		rename(*p.stack.renaming)
		p.stack.renaming = nil
	}
}

// besideHead puts the next control after a row's head, and level with its middle.
func besideHead(top float32) {
	imgui.SameLineV(0, widget.Px(2))
	imgui.SetCursorScreenPos(widget.V(imgui.CursorScreenPos().X, top+(widget.Px(rowHeight)-imgui.FrameHeight())/2))
}

// faultOf returns what is wrong with one item of a list, or nil.
func (p *Panel) faultOf(list string, i int) error {
	if in, ok := errors.AsType[*world.ItemError](p.shown.Status.Err); ok && in.List == list && in.Index == i {
		return in.Err
	}
	return nil
}

func (p *Panel) drawStep(i int) {
	s, list := &p.doc.Land.Steps[i], &p.stack
	open, top := list.step == i+1, imgui.CursorScreenPos().Y
	report, thumbnail := p.reportOf(i)
	head := rowHead{
		title: s.Title(), detail: stepDetail(s, report, p.isBuilt()),
		dimmed: !s.Active(), fault: p.faultOf(world.StepKey, i),
		picture: func(area widget.Area) { list.drawThumbnail(i, area, thumbnail) },
	}
	clicked := p.drawHead(head, open, func(name string) { s.Name = strings.TrimSpace(name) })
	list.noteDrag(world.StepKey, i)
	if !open {
		widget.Tooltip(s.Op.Kind().Summary, "Click for its settings, or drag to move it.")
	}

	besideHead(top)
	if widget.Eye.Toggle("Show the land as it is after this step", list.shownSteps == i+1) {
		list.toggleShown(i)
	}
	besideHead(top)
	on := !s.Muted
	widget.Switch("on", &on)
	widget.Tooltip("Switch off to mute the step. It keeps its settings.")
	s.Muted = !on

	if open {
		imgui.SetCursorScreenPos(widget.V(imgui.CursorScreenPos().X, top+widget.Px(rowHeight+6)))
		p.drawStepSettings(i)
	}
	if clicked {
		p.toggleRow(open, func() { list.selectStep(i) })
	}
}

// toggleRow closes the open row, or else opens one.
func (p *Panel) toggleRow(open bool, selectRow func()) {
	p.later(func() {
		p.stack.renaming = nil
		if open {
			p.stack.selection = selection{}
		} else {
			selectRow()
			p.stack.revealing = revealFrames
		}
	})
}

// isBuilt reports whether the scene in view is that of the steps as they are, and of all of them.
func (p *Panel) isBuilt() bool {
	scene := p.shown.Scene
	return scene != nil && scene.World != nil && len(scene.World.Reports) == len(p.doc.Land.Steps) &&
		p.shown.Status.Doing == "" && p.shown.Status.Err == nil && p.stack.shownSteps == 0
}

// reportOf returns how step i last ran, and the land after it. Both are nil if the scene in view has no such step.
func (p *Panel) reportOf(i int) (*world.Report, *image.RGBA) {
	scene := p.shown.Scene
	if scene == nil || scene.World == nil || i >= len(scene.World.Reports) ||
		scene.World.Recipe.Steps[i].Op.Kind() != p.doc.Land.Steps[i].Op.Kind() {
		return nil, nil
	}
	return scene.World.Reports[i], scene.Summary.Thumbnails[i]
}

// stepDetail is the line under a step's title. built says that a step with no report cannot have had an effect.
func stepDetail(s *step.Step, report *world.Report, built bool) string {
	var parts []string
	switch {
	case s.Muted:
		parts = append(parts, "muted")
	case report != nil:
		parts = append(parts, milliseconds(report.Took))
	case built:
		parts = append(parts, "has no effect")
	}
	if n, ok := s.Op.(*step.Noise); ok && n.IsLayer() {
		parts = append(parts, n.Blend.Choices()[n.Blend])
	}
	if s.Where != "" {
		parts = append(parts, "in "+s.Where)
	}
	if s.Except != "" {
		parts = append(parts, "not in "+s.Except)
	}
	return strings.Join(parts, "  ·  ")
}

func (l *stackList) drawThumbnail(row int, area widget.Area, thumbnail *image.RGBA) {
	if thumbnail == nil {
		area.Fill(widget.Deep, 5)
		return
	}
	for len(l.thumbnails) <= row {
		l.thumbnails = append(l.thumbnails, new(widget.Picture))
	}
	l.thumbnails[row].Set(thumbnail)
	l.thumbnails[row].Draw(area.Fit(float32(thumbnail.Rect.Dx())/float32(thumbnail.Rect.Dy())), 5)
}

func (p *Panel) drawStepSettings(i int) {
	s, stack := &p.doc.Land.Steps[i], p.session.Stack()
	own := setting.Of(s.Op)
	if len(own) == 0 {
		widget.Small(func() { widget.Text(widget.Dim, s.Op.Kind().Summary) })
	}
	p.inStep(i, func() {
		p.form.Fields("own", slices.Concat(own, withKeys(setting.Of(s), "where", "except")))
	})
	if _, dividesMap := s.Op.(*step.Regions); dividesMap {
		p.form.Fields("shown", p.group("Regions"))
	}

	switch p.drawRowActions(s.Title()) {
	case duplicateRow:
		p.later(func() {
			stack.Duplicate(i)
			p.revealStep(i + 1)
		})
	case deleteRow:
		p.later(func() {
			stack.Remove(i)
			p.stack.selection = selection{}
		})
	}
}

// A rowAction is a button at the foot of an open row.
type rowAction int

const (
	noAction rowAction = iota
	duplicateRow
	deleteRow
)

// drawRowActions shows the buttons at the foot of the open row, and starts a rename itself.
func (p *Panel) drawRowActions(name string) (action rowAction) {
	imgui.Dummy(widget.Pxs(0, 1))
	widget.Small(func() {
		if widget.Pen.Chip("Rename", widget.Soft) {
			p.stack.renaming = &name
		}
		imgui.SameLine()
		if widget.Copy.Chip("Duplicate", widget.Soft) {
			action = duplicateRow
		}
		imgui.SameLine()
		if widget.Bin.Chip("Delete", widget.Red) {
			action = deleteRow
		}
	})
	imgui.Dummy(widget.Pxs(0, 0))
	return action
}

// revealStep opens a step, and scrolls to it.
func (p *Panel) revealStep(i int) {
	p.tab = stepsTab
	p.stack.selectStep(i)
	p.stack.renaming, p.stack.revealing = nil, revealFrames
}

// noteDrag starts to move row i of a list, if the last control is being dragged.
func (l *stackList) noteDrag(list string, i int) {
	if imgui.IsItemActive() && imgui.IsMouseDraggingV(imgui.MouseButtonLeft, widget.Px(5)) {
		l.draggedList, l.dragged = list, i+1
	}
}

// dropRow marks the gap among the rows of a list that the dragged one would go into, and moves it there on release.
func (p *Panel) dropRow(list string, rows []widget.Area, title func(i int) string, move func(from, gap int)) {
	if p.stack.draggedList != list {
		return
	}
	from := p.stack.dragged - 1
	if from < 0 || from >= len(rows) || imgui.IsKeyPressedBool(imgui.KeyEscape) {
		if p.stack.dragged > 0 {
			imgui.InternalClearActiveID()
		}
		p.stack.dragged = 0
		return
	}
	pointer := imgui.MousePos().Y
	gap := gapAt(rows, pointer)
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.stack.dragged = 0
		p.later(func() { move(from, gap) })
		return
	}

	edge := rows[len(rows)-1].At(0, 1).Add(widget.Pxs(0, 1))
	if gap < len(rows) {
		edge = rows[gap].Min.Sub(widget.Pxs(0, 4))
	}
	widget.Area{Min: edge, Size: widget.V(rows[0].Size.X, widget.Px(3))}.Fill(widget.Accent, 1)
	besidePointer := imgui.MousePos().Add(widget.Pxs(14, 0))
	widget.Float("dragged", besidePointer, widget.V(0, 0.5), passive|imgui.WindowFlagsTooltip, func() {
		widget.Label(widget.Ink, fmt.Sprint("Move ", title(from)))
	})
	// Past an end of the list's window, the list scrolls.
	top := imgui.WindowPos().Y
	imgui.SetScrollYFloat(imgui.ScrollY() + (min(pointer-top, 0)+max(pointer-top-imgui.WindowHeight(), 0))/2)
}

// gapAt returns how many rows have their middles above y.
func gapAt(rows []widget.Area, y float32) int {
	gap := 0
	for gap < len(rows) && rows[gap].At(0, 0.5).Y < y {
		gap++
	}
	return gap
}
