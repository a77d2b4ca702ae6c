package widget

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"terrainview/internal/editor"
	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/material"
)

// A Form shows settings as controls that edit them in place.
type Form struct {
	// Refuse is told why a typed value was not taken.
	Refuse func(error)
	// Resolved holds the values that automatic settings work out to, where they are known.
	Resolved setting.Fields
	// Origin holds the values that reset buttons go back to. Settings that it lacks go back to their defaults.
	Origin setting.Fields
	// Flag is the flag of the list whose item the settings are in, or empty if they have flags of their own.
	Flag string
	// Fault is what is wrong with one setting, to show beside it.
	Fault Fault

	// Span returns the ends of a setting's slider.
	Span func(setting.Field) setting.Interval
	// Reference shows the control of a setting that names a file, a mask or a raster.
	Reference func(field setting.Field, width float32)
	// Stock gives the built-in items that an empty list stands for, by key.
	Stock map[string]func(list setting.Field)

	// refused is a typed value that was not taken. It stands until its setting is edited, or is out of sight.
	refused      Fault
	refusedFrame int32
	// typed is the text in the box that has the keyboard.
	typed string
	// held is the point of a curve that is being dragged, or -1.
	held int
	// revealing counts down the frames in which a new item is scrolled to, as its card takes two to size.
	revealing int
}

// A Fault is an error, and the address of the setting that it is about.
type Fault struct {
	Setting any
	Err     error
}

// Refused reports whether a setting in sight has refused what was typed for it.
func (f *Form) Refused() bool { return f.refused.Err != nil && f.refusedFrame >= imgui.FrameCount()-1 }

const (
	labelWidth = 96
	boxWidth   = 82
)

// Fields shows those of fields that matter now, with the advanced ones folded away.
func (f *Form) Fields(id string, fields setting.Fields) {
	imgui.PushIDStr(id)
	defer imgui.PopID()
	var advanced setting.Fields
	for _, field := range fields {
		switch {
		case !field.Matters():
		case field.Advanced:
			advanced = append(advanced, field)
		default:
			f.Field(field)
		}
	}
	if slices.ContainsFunc(advanced, func(field setting.Field) bool { return field.Pointer() == f.Fault.Setting }) {
		Unfold("advanced")
	}
	if len(advanced) > 0 && Fold("advanced", "Advanced", Width(), false) {
		for _, field := range advanced {
			f.Field(field)
		}
	}
}

// Field shows one setting: its name, its control, and a reset button if it has been changed.
func (f *Form) Field(field setting.Field) {
	imgui.PushIDStr(field.Key)
	defer imgui.PopID()
	if field.Kind == setting.List {
		f.list(field)
		return
	}
	imgui.BeginGroup()
	width := Caption(field.Label)
	switch value := field.Pointer().(type) {
	case *bool:
		Switch("switch", value)
	case *material.Color:
		colorPicker(value, width)
	case *material.AutoColor:
		f.autoColor(field, value, width)
	case *terrain.Curve:
		f.curve(value, width)
	default:
		f.control(field, width)
	}
	imgui.EndGroup()
	Tooltip(field.Help, f.footnote(field))
	f.resetButton(field)
	if field.Pointer() == f.refused.Setting && f.Refused() {
		f.refusedFrame = imgui.FrameCount()
		Small(func() { Text(Red, f.refused.Err.Error()) })
	} else if field.Pointer() == f.Fault.Setting {
		Small(func() { Text(Red, f.Fault.Err.Error()) })
	}
}

func (f *Form) resetButton(field setting.Field) {
	origin := f.origin(field)
	if field.Equal(origin) || field.Refers != "" {
		return
	}
	imgui.SameLineV(0, 0)
	imgui.SetCursorPosX(imgui.CursorPosX() + Width() - Px(iconWidth))
	if Reset.Button(fmt.Sprintf("Reset to %.40s", cmp.Or(origin.String(), "nothing"))) {
		field.Copy(origin)
		f.check(field, nil)
	}
}

// counterpart returns the setting among others that has the same declaration.
func counterpart(others setting.Fields, field setting.Field) (setting.Field, bool) {
	i := slices.IndexFunc(others, func(other setting.Field) bool { return other.Declaration == field.Declaration })
	if i < 0 {
		return field.Default(), false
	}
	return others[i], true
}

func (f *Form) origin(field setting.Field) setting.Field {
	origin, _ := counterpart(f.Origin, field)
	return origin
}

// Caption starts a row with a name, and returns the width left for its control.
func Caption(name string) float32 {
	area := Area{imgui.CursorScreenPos(), V(Px(labelWidth), imgui.FrameHeight())}
	imgui.Dummy(area.Size)
	stamp := func() { Stamp(area.At(0, 0.5), V(0, 0.5), Soft, name) }
	if TextSize(name).X > area.Size.X {
		Small(stamp)
	} else {
		stamp()
	}
	imgui.SameLineV(0, 0)
	return Width() - Px(iconWidth+2)
}

// footnote names the setting's flag, and its range if it has one.
func (f *Form) footnote(field setting.Field) string {
	flag := "--" + field.Key
	if f.Flag != "" || field.Local {
		flag = fmt.Sprintf("--%s %s=…", cmp.Or(f.Flag, "step"), field.Key)
	}
	isPlain := field.Kind == setting.Text || field.Kind == setting.Bool || field.Kind == setting.Choice
	if isPlain || !field.Range.Bounded() {
		return flag
	}
	return fmt.Sprintf("%s takes %s.", flag, field.Allowed())
}

func (f *Form) control(field setting.Field, width float32) {
	switch {
	case field.Refers != "":
		f.Reference(field, width)
	case field.Kind == setting.Choice:
		f.choice(field, width)
	case strings.HasSuffix(field.Key, "seed"):
		f.box(field, width-Px(70))
		imgui.SameLine()
		if imgui.ButtonV("Random", V(Px(64), 0)) {
			f.check(field, field.SetNumbers(float64(editor.RandomSeed())))
		}
	case !hasSlider(field, f.Span(field)):
		f.box(field, width)
	case field.Kind == setting.Pair:
		imgui.BeginGroup()
		f.pair(field, width)
		imgui.EndGroup()
	default:
		if value, moved := f.slider("track", field, f.numbers(field)[0], width); moved {
			f.check(field, field.SetNumbers(f.scaled(field, value)...))
		}
		f.box(field, Px(boxWidth))
	}
}

// hasSlider reports whether a setting is one or two numbers, within a span that a slider can cover.
func hasSlider(field setting.Field, span setting.Interval) bool {
	const widestLinear = 1e7
	switch field.Kind {
	case setting.Int, setting.Float, setting.Size, setting.Pair:
		return span.Bounded() && (field.Logarithmic || span.Max-span.Min < widestLinear)
	}
	return false
}

func (f *Form) choice(field setting.Field, width float32) {
	names := field.Choices
	if field.Optional() {
		names = slices.Concat([]string{field.Unset}, names)
	}
	if chosen := slices.Index(names, field.String()); Choose("choice", width, names, &chosen) {
		f.check(field, field.Set(names[chosen]))
	}
}

// check takes the outcome of an edit of a setting.
func (f *Form) check(field setting.Field, err error) {
	if err != nil {
		f.refused, f.refusedFrame = Fault{field.Pointer(), err}, imgui.FrameCount()
		f.Refuse(err)
	} else if field.Pointer() == f.refused.Setting {
		f.refused = Fault{}
	}
}

// autoColor shows what an automatic colour works out to, until it is edited.
func (f *Form) autoColor(field setting.Field, value *material.AutoColor, width float32) {
	resolved, _ := counterpart(f.Resolved, field)
	shown := value.Or(resolved.Pointer().(*material.AutoColor).Color)
	if colorPicker(&shown, width) {
		*value = shown.Given()
	}
}

func colorPicker(color *material.Color, width float32) (changed bool) {
	var channels [3]float32
	for i, channel := range color {
		channels[i] = float32(channel) / 255
	}
	imgui.SetNextItemWidth(width)
	changed = imgui.ColorEdit3V("##color", &channels, imgui.ColorEditFlagsDisplayHex|imgui.ColorEditFlagsNoOptions)
	for i, channel := range channels {
		color[i] = uint8(channel*255 + 0.5)
	}
	return changed
}
