package panel

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/panel/widget"
	"terrainview/internal/setting"
	"terrainview/terrain/biome"
	"terrainview/terrain/format"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// prepareForm tells the form about the document's top-level settings, and about what is wrong with any setting.
func (p *Panel) prepareForm() {
	if snapshot := p.session.Snapshot(); snapshot != p.resolvedOf {
		p.resolved, p.resolvedOf = snapshot.Land.Resolved(), snapshot
		p.subject = p.session.SubjectOf(snapshot)
	}
	p.form.Origin = p.session.Origin().Fields()
	// The land's settings are declared anew as a document's, which is what the form compares.
	resolved := *p.doc
	resolved.Land = p.resolved
	p.form.Resolved = resolved.Fields()

	p.form.Fault = widget.Fault{}
	if err := p.shown.Status.Err; err != nil {
		if field, found := p.doc.Blame(err); found {
			p.form.Fault = widget.Fault{Setting: field.Pointer(), Err: withoutItem(err)}
		}
	}
}

// withoutItem leaves out which step or mask an error is about, for showing right there.
func withoutItem(err error) error {
	if in, ok := errors.AsType[*world.ItemError](err); ok {
		return in.Err
	}
	return err
}

// inStep has the form show the settings of step i for as long as draw runs.
func (p *Panel) inStep(i int, draw func()) {
	outerOrigin, outerResolved := p.form.Origin, p.form.Resolved
	p.form.Origin, p.form.Resolved = nil, nil
	if origin := originOf(p.doc.Land.Steps, i, p.session.Origin().Land.Steps); origin != nil {
		p.form.Origin = setting.Of(origin)
	}
	if i < len(p.resolved.Steps) {
		p.form.Resolved = setting.Of(p.resolved.Steps[i].Op)
	}
	if p.doc.Land.Steps[i].Op.Kind().Drawn || p.doc.Land.Index(p.doc.Land.Steps[i].Op.Kind().Name) != i {
		p.form.Flag = world.StepKey
	}
	draw()
	p.form.Origin, p.form.Resolved, p.form.Flag = outerOrigin, outerResolved, ""
}

// originOf returns the Op that step i had among some earlier steps: the nth of its kind for the nth. It may be nil.
func originOf(steps []step.Step, i int, earlier []step.Step) step.Op {
	isOther := func(s step.Step) bool { return s.Op.Kind() != steps[i].Op.Kind() }
	n := len(slices.DeleteFunc(slices.Clone(steps[:i]), isOther))
	if alike := slices.DeleteFunc(slices.Clone(earlier), isOther); n < len(alike) {
		return alike[n].Op
	}
	return nil
}

// sliderSpan fits the sliders of heights and places to the map.
func (p *Panel) sliderSpan(field setting.Field) setting.Interval {
	land := p.resolved
	height := float64(land.Site(land.Whole()).Height)
	side := max(land.Extent())
	switch {
	case field.Key == "sea-level":
		return setting.Interval{Max: height}
	case field.Key == "summit":
		return setting.Interval{Max: 2 * height}
	case field.Key == "height" && field.Kind == setting.Pair && field.Unit == "m":
		heights := p.heights()
		return setting.Interval{Min: float64(min(heights.Min, 0)), Max: max(float64(heights.Max), height)}
	case field.Key == "height-fade":
		return setting.Interval{Max: height / 4}
	case field.Key == "feather":
		return setting.Interval{Max: side / 4}
	case field.Key == "at":
		return setting.Interval{Max: side}
	case (field.Key == "level" || field.Key == "rise") && field.Unit == "m":
		return setting.Interval{Max: 2 * height}
	case field.Key == "offset":
		reach := 5 * float64(slices.Max(land.Tiles[:]))
		return setting.Interval{Min: -reach, Max: reach}
	case field.Key == "show-floor":
		return setting.Interval{Min: 1, Max: float64(max(p.doc.Dungeon.Floors, 2))}
	}
	return field.Slider
}

// drawReference is the control of a setting that names a file, a mask or a raster.
func (p *Panel) drawReference(field setting.Field, width float32) {
	switch field.Refers {
	case setting.File:
		p.drawFileButton(field, width)
	case setting.Raster:
		chooseName(field, width, "none", step.RasterNames())
	case setting.Mask:
		p.chooseMask(field, width)
	}
}

// chooseName offers some names, and first the word for none.
func chooseName(field setting.Field, width float32, none string, names []string) {
	name := field.Pointer().(*string)
	names = slices.Insert(names, 0, "")
	if !slices.Contains(names, *name) {
		names = append(names, *name)
	}
	labels, chosen := slices.Concat([]string{none}, names[1:]), slices.Index(names, *name)
	if widget.Choose("name", width, labels, &chosen) {
		*name = names[chosen]
	}
}

func (p *Panel) drawFileButton(field setting.Field, width float32) {
	var names []string
	for path := range (setting.Fields{field}).Names(setting.File) {
		names = append(names, filepath.Base(*path))
	}
	takesPicture := field.Pointer() == &p.doc.View.Chart.Trace || field.Key == "texture"
	area, clicked := widget.Claim("file", widget.V(width, imgui.FrameHeight()))
	area.Fill(widget.Control, 4)
	area.Min.X += widget.Px(7)
	area.Size.X -= widget.Px(14)
	if len(names) == 0 {
		area.Print(widget.Accent, "Choose…")
	} else {
		area.Print(widget.Ink, strings.Join(names, ", "))
	}
	if clicked {
		shows := format.IsElevation
		if takesPicture {
			shows = isPicture
		}
		p.showChooseFile(shows, func(path string) { p.session.Fail(field.Set(path)) })
	}
	if takesPicture && len(names) > 0 && widget.Cross.Beside("Remove the picture") {
		field.Reset()
	}
}

// stockLists fills a list with the items that it stands for while empty, ready to edit.
var stockLists = map[string]func(setting.Field){
	"biome": func(list setting.Field) { *list.Pointer().(*[]biome.Rule) = biome.DefaultRules() },
}
