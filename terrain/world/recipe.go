// Package world runs a stack of steps: a [Recipe] goes in and a [World] comes
// out, for the window and for the exports alike.
package world

import (
	"iter"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
)

// A Recipe is a map, and the steps that make its land. The same recipe gives the
// same heights, bit for bit, on any machine. Start from [Default] or [Preset].
//
// Copies of a Recipe share their steps, masks and materials. Use [Recipe.Clone] before editing those.
type Recipe struct {
	Seed   int64 `key:"seed" default:"42" group:"Map" help:"Picks the land. Any two seeds give unrelated land, except with pnoise2."`
	Layout `group:"Map"`

	SeaLevel *float64         `key:"sea-level" range:"-1e6..1e6" slider:"0..100" unit:"m" group:"Levels" help:"The height of the sea. Auto is 0.4 × height, or for an import, the real sea."`
	Summit   *float64         `key:"summit" range:"-1e6..1e6" slider:"0..200" unit:"m" group:"Levels" help:"The height that colours and biomes treat as the peaks. Lower it for more snow. Auto is 0.8 × height, or the highest point of a normalized map. For an import, auto puts the tree and snow lines where they really are."`
	Palette  material.Palette `key:"palette" group:"Look" help:"The set of materials that the ground is made of."`

	// Steps run in order, from flat ground at height 0.
	Steps []step.Step
	Masks []step.Mask
	// Materials change the palette's, or lie over them in order.
	Materials []Material
}

// Limits on a recipe, far above real use.
const (
	MaxSteps = 1000
	MaxMasks = 1000
)

// MaxMaterials is the most materials that a recipe may list.
const MaxMaterials = 16

// Default returns the recipe of one noise step, with every setting at its default.
func Default() Recipe {
	r := setting.Defaults[Recipe]()
	r.Steps = []step.Step{{Op: step.BaseNoise()}}
	return r
}

// Clone returns a copy that can be edited without changing r.
func (r Recipe) Clone() Recipe {
	r = setting.Clone(r)
	r.Steps = slices.Clone(r.Steps)
	for i, s := range r.Steps {
		r.Steps[i] = s.Clone()
	}
	r.Masks = slices.Clone(r.Masks)
	for i, m := range r.Masks {
		r.Masks[i] = m.Clone()
	}
	r.Materials = slices.Clone(r.Materials)
	for i, m := range r.Materials {
		r.Materials[i] = m.Clone()
	}
	return r
}

// Equal reports whether two recipes would be saved alike.
func (r Recipe) Equal(other Recipe) bool {
	return setting.Of(&r).Equal(setting.Of(&other)) &&
		slices.EqualFunc(r.Steps, other.Steps, step.Step.Equal) &&
		slices.EqualFunc(r.Masks, other.Masks, step.Mask.Equal) &&
		slices.EqualFunc(r.Materials, other.Materials, Material.Equal)
}

// Find returns the first Op of the type T, such as *[step.Erosion], among the steps that do anything.
func (r Recipe) Find[T step.Op]() (op T, ok bool) {
	for i := range r.Steps {
		if op, ok := r.Steps[i].Op.(T); ok && r.Steps[i].Active() {
			return op, true
		}
	}
	return op, false
}

// Has reports whether a step of the type T does anything.
func (r Recipe) Has[T step.Op]() bool {
	_, ok := r.Find[T]()
	return ok
}

// Ensure is Find, but unmutes a step of the type T if need be, or else adds one with its defaults.
func (r *Recipe) Ensure[T step.Op]() T {
	if op, ok := r.Find[T](); ok {
		return op
	}
	fresh := step.Default[T]()
	i := r.Index(fresh.Kind().Name)
	if i < 0 {
		i = r.Add(fresh)
	}
	r.Steps[i].Muted = false
	return r.Steps[i].Op.(T)
}

// Index returns the place of the first step of a kind, muted or not, or -1.
func (r Recipe) Index(kind string) int {
	return slices.IndexFunc(r.Steps, func(s step.Step) bool { return s.Op.Kind().Name == kind })
}

// Add puts a step at its usual place, before the first that usually comes after it, and returns that place.
func (r *Recipe) Add(op step.Op) int {
	// Trees may stand at the top of a stack, but nothing that is added should go before its ground.
	i := slices.IndexFunc(r.Steps, func(s step.Step) bool { return s.Shapes() })
	if i < 0 || rank(r.Steps[i].Op) > rank(op) {
		i = 0
	}
	for i < len(r.Steps) && rank(r.Steps[i].Op) <= rank(op) {
		i++
	}
	r.Steps = slices.Insert(slices.Clip(r.Steps), i, step.Step{Op: op})
	return i
}

// rank is an Op's place in the usual order, in which layers of noise follow imports.
func rank(op step.Op) int {
	if n, ok := op.(*step.Noise); ok && n.IsLayer() {
		return 2*new(step.Import).Kind().Rank() + 1
	}
	return 2 * op.Kind().Rank()
}

// Mask returns the mask of a name, or nil.
func (r Recipe) Mask(name string) *step.Mask {
	i := slices.IndexFunc(r.Masks, func(m step.Mask) bool { return m.Name == name })
	if i < 0 {
		return nil
	}
	return &r.Masks[i]
}

// MaskNames returns the names of the masks.
func (r Recipe) MaskNames() []string {
	names := make([]string, len(r.Masks))
	for i := range r.Masks {
		names[i] = r.Masks[i].Name
	}
	return names
}

// ItemFields returns the settings of all the steps, masks and materials, and of the items of their lists.
// So that all can be edited, it gives the recipe strokes of its own.
func (r Recipe) ItemFields() setting.Fields { return r.itemFields(true) }

// Names yields the address of each name of a file, or of a mask, in the steps, masks and materials.
func (r Recipe) Names(of setting.Referent) iter.Seq[*string] { return r.itemFields(false).Names(of) }

func (r Recipe) itemFields(withStrokes bool) (all setting.Fields) {
	var add func(setting.Fields)
	add = func(fields setting.Fields) {
		all = append(all, fields...)
		for _, f := range fields {
			if f.Shared && !withStrokes {
				continue
			}
			for _, item := range f.Items() {
				add(item)
			}
		}
	}
	for i := range r.Steps {
		add(r.Steps[i].Fields())
	}
	for i := range r.Masks {
		add(setting.Of(&r.Masks[i]))
	}
	for i := range r.Materials {
		add(setting.Of(&r.Materials[i]))
	}
	return all
}

// movePoints moves every point of the steps and masks.
func (r Recipe) movePoints(move func([2]float64) [2]float64) {
	for _, f := range r.ItemFields() {
		if points, ok := f.Pointer().(*[][2]float64); ok {
			*points = slices.Clone(*points)
			for i, p := range *points {
				(*points)[i] = move(p)
			}
		}
		if at, ok := f.Pointer().(**[2]float64); ok && f.Key == "at" && *at != nil {
			*at = new(move(**at))
		}
	}
}

// Channels returns all that the steps write, but for the soil, which is made only when it is asked for.
func (r Recipe) Channels() step.Channels {
	channels := step.HeightChannel
	for i := range r.Steps {
		if r.Steps[i].Active() {
			channels |= r.Steps[i].Op.Ports().Writes
		}
	}
	return channels &^ step.SoilChannel
}

// first returns the Op of the first step that writes heights, or nil.
func (r Recipe) first() step.Op {
	for i := range r.Steps {
		if r.Steps[i].Shapes() {
			return r.Steps[i].Op
		}
	}
	return nil
}

// without returns the recipe with the steps muted that leave accepts.
func (r Recipe) without(leave func(*step.Step) bool) Recipe {
	r.Steps = slices.Clone(r.Steps)
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Active() && leave(s) {
			s.Muted = true
		}
	}
	return r
}
