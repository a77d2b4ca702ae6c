package panel

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/editor"
	"terrainview/internal/editor/tool"
	"terrainview/internal/panel/widget"
	"terrainview/internal/setting"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/format"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A maskFactor is one of the things that a mask can go by.
type maskFactor struct {
	// name is what a new mask of just this factor is called.
	name, title, summary string
	// keys are the factor's settings. The first turns it on.
	keys []string
	// start gives it values that show something on a map. It is nil where the user must give a file or a stroke.
	start func(m *step.Mask, on maskSite)
}

// A maskSite is the map that a mask starts on.
type maskSite struct {
	// width and depth are in metres, and tiles is the longer side.
	width, depth, tiles float64
	heights             terrain.Range
}

// at returns the place that is some shares across and down the map, in round metres.
func (s maskSite) at(across, down float64) [2]float64 {
	return [2]float64{s.share(across * s.width), s.share(down * s.depth)}
}

// share rounds a length to about a thousandth of the map.
func (s maskSite) share(metres float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(max(s.width, s.depth)))) - 2)
	return math.Round(metres/unit) / (1 / unit)
}

var maskFactors = []maskFactor{
	{"area", "Area", "Inside a polygon.", []string{"polygon", "feather"}, func(m *step.Mask, on maskSite) {
		m.Polygon = [][2]float64{on.at(0.3, 0.3), on.at(0.7, 0.3), on.at(0.7, 0.7), on.at(0.3, 0.7)}
		m.Feather = on.share(on.width / 12)
	}},
	{"line", "Line", "Along a smooth line.", []string{"points", "width", "feather"}, func(m *step.Mask, on maskSite) {
		m.Points = [][2]float64{on.at(0.1, 0.6), on.at(0.5, 0.4), on.at(0.9, 0.55)}
		m.Width, m.Feather = on.share(on.width/10), on.share(on.width/12)
	}},
	{"painted", "Painted", "Wherever a brush goes.", []string{"stroke"}, nil},
	{"heights", "Height", "Between two heights.", []string{"height", "height-fade"}, func(m *step.Mask, on maskSite) {
		low, high := float64(on.heights.Min), float64(on.heights.Max)
		m.Height = &[2]float64{math.Round(low + 0.6*(high-low)), math.Ceil(high + (high - low))}
		m.HeightFade = math.Ceil((high - low) / 12)
	}},
	{"slopes", "Slope", "On steep or on gentle ground.", []string{"slope", "slope-fade"},
		func(m *step.Mask, _ maskSite) {
			m.Slope, m.SlopeFade = &[2]float64{35, 90}, 10
		}},
	{"facing", "Facing", "On slopes that face one way.", []string{"aspect", "aspect-fade"},
		func(m *step.Mask, _ maskSite) {
			m.Aspect, m.AspectFade = &[2]float64{135, 225}, 30
		}},
	{"patches", "Noise", "In random patches.", noiseFactorKeys(), func(m *step.Mask, on maskSite) {
		m.NoiseKind = new(noise.Perlin)
		m.Noise.Scale, m.Noise.Seed = math.Ceil(on.tiles/4), editor.RandomSeed()
	}},
	{"valleys", "Raster", "By flow, curvature or depth of water.", []string{"raster", "range", "range-fade"},
		func(m *step.Mask, on maskSite) {
			area := math.Ceil(on.width * on.depth / 1000)
			m.Raster, m.Range[0], m.RasterFade = "flow", area, area/2
		}},
	{"picture", "Picture", "By a grey picture that is stretched over the map.", []string{"image"}, nil},
}

// factorTools has the tools that draw factors, by the factors' first keys.
var factorTools = map[string]*tool.Tool{"polygon": tool.Area, "points": tool.Line, "stroke": tool.Paint}

func noiseFactorKeys() []string {
	return slices.Concat([]string{"noise", "threshold", "noise-fade"}, setting.Of(new(noise.Defaults())).Keys()[1:])
}

func (f maskFactor) isOn(m *step.Mask) bool {
	return !withKeys(setting.Of(m), f.keys[0])[0].IsDefault()
}

// maskDetail is the line under a mask's name.
func maskDetail(m *step.Mask, uses int) string {
	var parts []string
	for _, factor := range maskFactors {
		if factor.isOn(m) {
			parts = append(parts, strings.ToLower(factor.title))
		}
	}
	if len(parts) == 0 {
		parts = append(parts, "everywhere")
	}
	if uses == 0 {
		parts = append(parts, "not used yet")
	}
	return strings.Join(parts, "  ·  ")
}

func (p *Panel) drawMasks() {
	imgui.Dummy(widget.Pxs(0, 6))
	widget.Title(14, "Masks")
	widget.Small(func() { widget.Text(widget.Dim, "A mask limits a step or a material to a part of the map.") })
	for i := range p.doc.Land.Masks {
		imgui.PushIDInt(int32(world.MaxSteps + i))
		p.drawCard(p.stack.mask == i+1, func() { p.drawMask(i) })
		imgui.PopID()
	}
	if factor, chosen := chooseFactor("Mask…", maskFactors); chosen {
		p.later(func() { p.addMask(factor) })
	}
}

// chooseFactor is a button with a menu of factors.
func chooseFactor(label string, factors []maskFactor) (factor maskFactor, chosen bool) {
	if widget.Plus.Chip(label, widget.Accent) {
		imgui.OpenPopupStr(label)
	}
	if !imgui.BeginPopup(label) {
		return factor, false
	}
	defer imgui.EndPopup()
	for i, f := range factors {
		if widget.Row(i, widget.Px(400), widget.Ink, f.title, f.summary, false) {
			factor, chosen = f, true
			imgui.CloseCurrentPopup()
		}
	}
	return factor, chosen
}

// addMask adds a mask of one factor, and opens it.
func (p *Panel) addMask(factor maskFactor) {
	m, err := p.session.Stack().AddMask(factor.name)
	if p.session.Fail(err) {
		return
	}
	p.startFactor(m, factor)
	p.revealMask(len(p.doc.Land.Masks) - 1)
}

// chooseMask offers the masks that there are, and to draw or paint a new one.
func (p *Panel) chooseMask(field setting.Field, width float32) {
	offers, factors := []string{"Draw an area…", "Paint an area…"}, []string{"area", "painted"}
	chooseName(field, width, "—", append(p.doc.Land.MaskNames(), offers...))
	name := field.Pointer().(*string)
	if i := slices.Index(offers, *name); i >= 0 && p.doc.Land.Mask(*name) == nil {
		factor := maskFactors[slices.IndexFunc(maskFactors, func(f maskFactor) bool { return f.name == factors[i] })]
		*name = p.session.Stack().FreeMaskName(factor.name)
		p.later(func() { p.addMask(factor) })
	}
}

// revealMask opens a mask, and scrolls to it.
func (p *Panel) revealMask(i int) {
	p.tab = stepsTab
	p.stack.selectMask(i)
	p.stack.renaming, p.stack.revealing = nil, revealFrames
}

func (p *Panel) startFactor(m *step.Mask, factor maskFactor) {
	drawer := factorTools[factor.keys[0]]
	if drawer != nil {
		p.later(func() { p.tools.UseOnMask(drawer) })
	}
	if factor.start == nil && drawer != nil {
		return
	}
	if factor.start == nil {
		p.showChooseFile(format.IsElevation, func(path string) { m.Image = path })
		return
	}
	land := &p.doc.Land
	width, depth := land.Extent()
	tiles := land.TileCount()
	factor.start(m, maskSite{width, depth, float64(slices.Max(tiles[:])), p.heights()})
}

func (p *Panel) drawMask(i int) {
	m, stack := &p.doc.Land.Masks[i], p.session.Stack()
	open, top := p.stack.mask == i+1, imgui.CursorScreenPos().Y
	head := rowHead{
		title: m.Name, detail: maskDetail(m, stack.Uses(m.Name)), fault: p.faultOf(world.MaskKey, i),
		picture: func(area widget.Area) { p.drawMaskThumbnail(i, area) },
	}
	if p.drawHead(head, open, func(name string) { p.session.Fail(stack.RenameMask(i, name)) }) {
		p.toggleRow(open, func() { p.stack.selectMask(i) })
	}
	if !open {
		widget.Tooltip("Click to edit the mask, and to see it on the land.")
		return
	}
	imgui.SetCursorScreenPos(widget.V(imgui.CursorScreenPos().X, top+widget.Px(rowHeight+6)))
	p.drawMaskTools(m)
	p.drawFactors(m)
	switch p.drawRowActions(m.Name) {
	case duplicateRow:
		p.later(func() {
			if !p.session.Fail(stack.DuplicateMask(i)) {
				p.revealMask(len(stack.Masks) - 1)
			}
		})
	case deleteRow:
		p.later(func() {
			stack.RemoveMask(i)
			p.stack.selection = selection{}
		})
	}
}

// drawMaskTools offers to draw the open mask, and to put trees or a material in it.
func (p *Panel) drawMaskTools(m *step.Mask) {
	use := func(icon widget.Icon, label string, t *tool.Tool) {
		if icon.Chip(label, widget.Accent) {
			p.later(func() { p.tools.UseOnMask(t) })
		}
		imgui.SameLine()
	}
	widget.Small(func() {
		use(widget.Pen, "Paint", tool.Paint)
		if len(m.Polygon) > 0 {
			use(widget.Reset, "Redraw", tool.Area)
		} else if len(m.Points) > 0 {
			use(widget.Reset, "Redraw", tool.Line)
		}
		name := m.Name
		if widget.Plus.Chip("Trees here", widget.Accent) {
			p.later(func() { p.plantIn(name) })
		}
		widget.Tooltip("Has trees grow in this mask, and nowhere else.")
		imgui.SameLine()
		if widget.Plus.Chip("Material", widget.Accent) {
			p.later(func() { p.addMaterialIn(name) })
		}
		widget.Tooltip("Covers this mask with a material of its own.")
	})
}

// plantIn limits the trees to a mask, and adds them if there are none.
func (p *Panel) plantIn(mask string) {
	land, kind := &p.doc.Land, new(step.Trees).Kind()
	if land.Index(kind.Name) < 0 {
		p.addStep(kind)
	}
	if i := land.Index(kind.Name); i >= 0 {
		land.Steps[i].Where, land.Steps[i].Muted = mask, false
		p.revealStep(i)
	}
}

func (p *Panel) drawMaskThumbnail(i int, area widget.Area) {
	var thumbnail *image.RGBA
	if scene := p.shown.Scene; scene != nil && scene.Summary != nil {
		thumbnail = scene.Summary.MaskThumbnails[p.doc.Land.Masks[i].Name]
	}
	p.stack.drawThumbnail(len(p.doc.Land.Steps)+i, area, thumbnail)
}

// drawFactors shows the settings of the factors that a mask has, and offers the others.
func (p *Panel) drawFactors(m *step.Mask) {
	p.form.Flag = world.MaskKey
	defer func() { p.form.Flag = "" }()
	fields := setting.Of(m)
	// A mask has no first values that would be worth going back to.
	outerOrigin := p.form.Origin
	p.form.Origin = fields
	defer func() { p.form.Origin = outerOrigin }()

	var others []maskFactor
	for _, factor := range maskFactors {
		if !factor.isOn(m) {
			others = append(others, factor)
			continue
		}
		imgui.PushIDStr(factor.name)
		own := withKeys(fields, factor.keys...)
		widget.Title(13, factor.title)
		imgui.SameLineV(widget.Width()-widget.Px(14), 0)
		if widget.Cross.Button(fmt.Sprintf("Stop going by %s", strings.ToLower(factor.title))) {
			own[0].Reset()
		}
		p.form.Fields("factor", own)
		imgui.PopID()
		widget.Rule()
	}
	p.form.Fields("scope", withKeys(fields, "where", "except"))
	if len(others) == 0 {
		return
	}
	widget.Small(func() {
		if factor, chosen := chooseFactor("Narrow it by…", others); chosen {
			p.startFactor(m, factor)
		}
	})
}
