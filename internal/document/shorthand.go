package document

import (
	"fmt"
	"slices"
	"sync"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// Flags and top-level keys are shorthand. Each sets the first step of its kind,
// and adds that step at its usual place if there is none.

const (
	importKey = "import"
	// LayerKey is the shorthand list of all the noise steps that blend.
	LayerKey = "layer"
)

// A switchFor holds the shorthand of a kind that has no setting of its own name.
type switchFor struct {
	On bool `key:"on"`
}

// A Shorthand is the top-level keys of one kind of step.
type Shorthand struct {
	step.Kind
	// Fields have their defaults as shorthand, with which they change nothing.
	Fields setting.Fields
}

// Shorthands returns the keys of each kind. A key that the document or an earlier kind has is not a later one's.
var Shorthands = sync.OnceValue(func() (all []Shorthand) {
	taken := new(Default()).Fields().Keys()
	for _, kind := range step.Kinds() {
		s := neutral(kind.Name)
		isFree := func(f setting.Field) bool { return !f.Local && !slices.Contains(taken, f.Key) }
		fields := setting.Of(s.Op).Filter(isFree)
		if s.Muted {
			on := setting.Of(new(switchFor))[0]
			on.Declaration = new(*on.Declaration)
			on.Key = kind.Name
			on.Label = kind.Title
			on.Help = kind.Summary
			fields = slices.Insert(fields, 0, on)
		}
		if kind.Drawn {
			fields = nil
		}
		taken = append(taken, fields.Keys()...)
		all = append(all, Shorthand{kind, fields})
	}
	return all
})

// Flags returns every top-level key but the lists of steps, layers and masks, each at its default.
func Flags() setting.Fields {
	fields := new(Default()).Fields()
	for _, shorthand := range Shorthands() {
		fields = append(fields, shorthand.Fields...)
	}
	return fields
}

// neutral returns a step as shorthand adds it, which does nothing until the key of its own name says so.
func neutral(kind string) step.Step {
	op, _ := step.New(kind) // only known kinds have shorthand
	if _, isNoise := op.(*step.Noise); isNoise {
		return step.Step{Op: step.BaseNoise()}
	}
	main, hasMain := setting.Of(op).Lookup(kind)
	if hasMain {
		main.Clear()
	}
	return step.Step{Op: op, Muted: !hasMain}
}

// applyShorthand applies all that is left in a table.
func (r *Reader) applyShorthand(t *setting.Table) error {
	layers, hasLayers, err := t.TakeItems(LayerKey)
	if err != nil {
		return err
	}
	for _, shorthand := range Shorthands() {
		own := new(setting.Table)
		for _, f := range shorthand.Fields {
			own.Entries = append(own.Entries, t.Take(f.Key)...)
		}
		if len(own.Entries) == 0 {
			continue
		}
		if err := r.setFirst(shorthand.Name, own); err != nil {
			return err
		}
	}
	if len(t.Entries) > 0 {
		return unknownKey(t.Entries[0])
	}
	if hasLayers {
		return r.setLayers(layers)
	}
	return nil
}

func unknownKey(e setting.Entry) error {
	known := append(Flags().Keys(), formatKey, world.StepKey, world.MaskKey, world.MaterialKey, LayerKey, ExportKey)
	err := setting.Unknown("setting", e.Key, known)
	for _, kind := range step.Names() {
		if _, found := setting.Of(neutral(kind).Op).Lookup(e.Key); found {
			err = fmt.Errorf("%s is a setting of the %s step, so it must follow a [[step]] heading", e.Key, kind)
			break
		}
	}
	return setting.AtLine(e.Line, err)
}

// setFirst applies a table to the first step of a kind.
func (r *Reader) setFirst(kind string, t *setting.Table) error {
	land := &r.doc.Land
	i := land.Index(kind)
	if i < 0 {
		fresh := neutral(kind)
		i = land.Add(fresh.Op)
		land.Steps[i] = fresh
		r.added[fresh.Op] = fresh.Clone()
	}
	s := &land.Steps[i]
	r.noteStep(s.Op, t)
	fields := setting.Of(s.Op)
	if _, hasMain := fields.Lookup(kind); hasMain {
		if _, given := t.Lookup(kind); given {
			s.Muted = false
		}
	} else {
		for _, e := range t.Take(kind) {
			s.Comments.AddEntry("kind", e)
			if err := r.setSwitch(s, e); err != nil {
				return err
			}
		}
	}
	s.Comments.Add(t)
	wasActive := s.Active()
	if err := fields.SetTable(t); err != nil {
		return err
	}
	if kind == importKey && wasActive && !s.Active() {
		land.ReplaceImport()
	}
	return nil
}

// setSwitch turns a step on or off. The two steps that normalize stands for go together.
func (r *Reader) setSwitch(s *step.Step, e setting.Entry) error {
	if err := world.SetSwitch(s, e); err != nil {
		return err
	}
	for i := range r.doc.Land.Steps {
		if other := &r.doc.Land.Steps[i]; s.NormalizesAll() && other.NormalizesAll() {
			other.Muted = s.Muted
		}
	}
	return nil
}

// setLayers replaces the noise steps that blend.
func (r *Reader) setLayers(items []*setting.Table) error {
	land := &r.doc.Land
	land.Steps = slices.DeleteFunc(land.Steps, step.Step.IsLayer)
	if err := world.CheckCounts(len(land.Steps)+len(items), 0); err != nil {
		return err
	}
	for i, item := range items {
		layer := step.Step{Op: step.Default[*step.Noise]()}
		place := land.Add(layer.Op)
		layer.Comments.Add(item)
		r.noteStep(layer.Op, item)
		if err := layer.Fields().SetTable(item); err != nil {
			return fmt.Errorf("%s %d: %w", LayerKey, i+1, err)
		}
		land.Steps[place] = layer
	}
	return nil
}

// settleShorthand does what must wait for the last source, as a later one might have changed it.
func (r *Reader) settleShorthand() {
	land := &r.doc.Land
	land.Steps = slices.DeleteFunc(land.Steps, func(s step.Step) bool {
		asAdded, added := r.added[s.Op]
		_, isNoise := s.Op.(*step.Noise)
		return added && !isNoise && s.Equal(asAdded)
	})
	r.displaceBaseNoise()
	r.normalizeBeforeErosion()
	clear(r.added)
}

func (r *Reader) wasAdded(ops ...step.Op) bool {
	return slices.ContainsFunc(ops, func(op step.Op) bool { return r.added[op].Op != nil })
}

// displaceBaseNoise lets an import take the place of the noise before it. That is kept, muted,
// if it has settings, or if shorthand would otherwise take a layer for it.
func (r *Reader) displaceBaseNoise() {
	steps := r.doc.Land.Steps
	if len(steps) < 2 {
		return
	}
	_, startsWithNoise := steps[0].Op.(*step.Noise)
	_, thenImports := steps[1].Op.(*step.Import)
	switch {
	case !startsWithNoise || !thenImports || !steps[1].Active() || !r.wasAdded(steps[0].Op, steps[1].Op):
	case steps[0].Equal(step.Step{Op: step.BaseNoise()}) && !slices.ContainsFunc(steps, step.Step.IsLayer):
		r.doc.Land.Steps = steps[1:]
	default:
		steps[0].Muted = true
	}
}

// normalizeBeforeErosion lets erosion find the coast where a later normalize will put it.
func (r *Reader) normalizeBeforeErosion() {
	land := &r.doc.Land
	erosion, erodes := land.Find[*step.Erosion]()
	if !erodes {
		return
	}
	erosionAt := slices.IndexFunc(land.Steps, func(s step.Step) bool { return s.Op == erosion })
	normalizeAt := slices.IndexFunc(land.Steps, func(s step.Step) bool { return s.Active() && s.NormalizesAll() })
	if normalizeAt > erosionAt && r.wasAdded(erosion, land.Steps[normalizeAt].Op) {
		land.Steps = slices.Insert(land.Steps, erosionAt, step.Step{Op: new(step.Normalize)})
	}
}
