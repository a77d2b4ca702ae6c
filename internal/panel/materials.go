package panel

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/panel/widget"
	"terrainview/internal/setting"
	"terrainview/terrain/material"
	"terrainview/terrain/world"
)

func (p *Panel) drawMaterials() {
	land := &p.doc.Land
	imgui.Dummy(widget.Pxs(0, 6))
	widget.Title(14, "Materials")
	widget.Small(func() { widget.Text(widget.Dim, "Click one of the palette's to change it, or add your own.") })
	p.drawSwatches()
	var rows []widget.Area
	for i := range land.Materials {
		imgui.PushIDInt(int32(world.MaxSteps + world.MaxMasks + i))
		rows = append(rows, p.drawCard(p.stack.material == i+1, func() { p.drawMaterial(i) }))
		imgui.PopID()
	}
	p.dropRow(world.MaterialKey, rows, func(i int) string { return land.Materials[i].Name }, func(from, gap int) {
		to := p.session.Stack().MoveMaterial(from, gap)
		if p.stack.material > 0 {
			p.stack.selectMaterial(to)
		}
	})
	p.drawAddMaterial()
}

// drawSwatches shows the palette's materials in a row, each of which opens its settings.
func (p *Panel) drawSwatches() {
	gap := widget.Px(3)
	width := (imgui.WindowWidth()-widget.Px(scrollBarRoom)+gap)/material.PaletteSize - gap
	for i, m := range p.doc.Land.GroundMaterials()[:material.PaletteSize] {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		area, clicked := widget.Claim("swatch "+m.Name, widget.V(width, widget.Px(22)))
		area.Fill(widget.RGB(m.Color), 4)
		widget.Tooltip(m.Name)
		if clicked {
			p.later(func() { p.openMaterial(world.NewMaterial(m.Name)) })
		}
	}
}

// drawAddMaterial is a button with a menu of the places that a new material can lie in.
func (p *Panel) drawAddMaterial() {
	var choices []maskFactor
	for _, name := range p.doc.Land.MaskNames() {
		choices = append(choices, maskFactor{name: name, title: "In " + name, summary: "One of the recipe's masks."})
	}
	choice, chosen := chooseFactor("Material…", append(choices, maskFactors...))
	if !chosen {
		return
	}
	p.later(func() {
		if choice.keys == nil {
			p.addMaterialIn(choice.name)
		} else if p.addMaterialIn(p.session.Stack().FreeMaskName(choice.name)) {
			p.addMask(choice)
		}
	})
}

// addMaterialIn adds a material that lies in a mask, opens it, and reports whether it could.
func (p *Panel) addMaterialIn(mask string) bool {
	m := world.NewMaterial(p.session.Stack().FreeMaterialName(mask + " ground"))
	m.Where = mask
	return p.openMaterial(m)
}

// openMaterial opens the recipe's material of m's name, which it adds if need be. It reports whether it could.
func (p *Panel) openMaterial(m world.Material) bool {
	stack := p.session.Stack()
	if stack.Material(m.Name) == nil && p.session.Fail(stack.AddMaterial(m)) {
		return false
	}
	p.revealMaterial(slices.IndexFunc(stack.Materials, func(other world.Material) bool { return other.Name == m.Name }))
	return true
}

// revealMaterial opens a material, and scrolls to it.
func (p *Panel) revealMaterial(i int) {
	p.tab = stepsTab
	p.stack.selectMaterial(i)
	p.stack.renaming, p.stack.revealing = nil, revealFrames
}

// materialDetail is the line under a material's name.
func materialDetail(m *world.Material) string {
	var parts []string
	switch {
	case m.Where != "":
		parts = append(parts, "in "+m.Where)
	case m.InPalette() >= 0:
		parts = append(parts, "where the palette has it")
	default:
		parts = append(parts, "everywhere")
	}
	if m.Except != "" {
		parts = append(parts, "not in "+m.Except)
	}
	return strings.Join(parts, "  ·  ")
}

func (p *Panel) drawMaterial(i int) {
	m, stack := &p.doc.Land.Materials[i], p.session.Stack()
	resolved := m.Resolved(stack.GroundPalette())
	open, top := p.stack.material == i+1, imgui.CursorScreenPos().Y
	head := rowHead{
		title: m.Name, detail: materialDetail(m), fault: p.faultOf(world.MaterialKey, i),
		picture: func(area widget.Area) { area.Fill(widget.RGB(resolved.Color.Color), 5) },
	}
	if p.drawHead(head, open, func(name string) { p.session.Fail(stack.RenameMaterial(i, name)) }) {
		p.toggleRow(open, func() { p.stack.selectMaterial(i) })
	}
	p.stack.noteDrag(world.MaterialKey, i)
	if !open {
		widget.Tooltip("Click for its settings, or drag to move it. Later ones lie over earlier ones.")
		return
	}
	imgui.SetCursorScreenPos(widget.V(imgui.CursorScreenPos().X, top+widget.Px(rowHeight+6)))
	outerOrigin, outerResolved := p.form.Origin, p.form.Resolved
	p.form.Origin, p.form.Resolved, p.form.Flag = nil, setting.Of(&resolved), world.MaterialKey
	p.form.Fields("own", withoutKeys(setting.Of(m), "name"))
	p.form.Origin, p.form.Resolved, p.form.Flag = outerOrigin, outerResolved, ""

	switch p.drawRowActions(m.Name) {
	case duplicateRow:
		p.later(func() {
			if !p.session.Fail(stack.DuplicateMaterial(i)) {
				p.revealMaterial(len(stack.Materials) - 1)
			}
		})
	case deleteRow:
		p.later(func() {
			stack.RemoveMaterial(i)
			p.stack.selection = selection{}
		})
	}
}
