package editor

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A Stack makes the edits to a recipe's steps, masks and materials that take more than setting one value.
type Stack struct{ *world.Recipe }

// Stack returns the document's land, to edit in place.
func (e *Editor) Stack() Stack { return Stack{&e.doc.Land} }

// A map of up to coarseSide samples a side gets detailedSide once it has to show detail.
const (
	coarseSide   = 64
	detailedSide = 513
)

// RandomSeed returns a seed that is short enough to read out.
func RandomSeed() int64 { return rand.Int64N(1_000_000) }

// AddStep adds a step that suits the map at its usual place, and returns that place.
// heights is the range of the land as it is.
func (s Stack) AddStep(kind string, heights terrain.Range) (int, error) {
	op, err := step.New(kind)
	if err != nil {
		return 0, err
	}
	if err := world.CheckCounts(len(s.Steps)+1, 0); err != nil {
		return 0, err
	}
	if layer, ok := op.(*step.Noise); ok && slices.ContainsFunc(s.Steps, func(s step.Step) bool { return s.Shapes() }) {
		layer.Seed = new(RandomSeed()) // layers with one seed would have one noise
	} else if ok {
		return s.Add(step.BaseNoise()), nil
	}
	if suiter, ok := op.(step.Suiter); ok {
		suiter.Suit(s.Site(s.Whole()), heights)
	}
	return s.Add(op), nil
}

// Refine raises the resolution of a map that is too coarse to show detail, unless the user has set it.
// It reports whether it did.
func (s Stack) Refine() bool {
	if s.Resolution != nil || s.Side() > coarseSide || s.Source() != nil {
		return false
	}
	s.Resolution = new(detailedSide)
	return true
}

// TellRefined says what Refine has done.
func (s *Session) TellRefined() {
	s.Tell("The resolution is now %d, so that the detail can show.", s.doc.Land.Side())
}

// Duplicate puts a copy of step i after it.
func (s Stack) Duplicate(i int) {
	if len(s.Steps) < world.MaxSteps {
		s.Steps = slices.Insert(s.Steps, i+1, s.Steps[i].Clone())
	}
}

// Remove deletes step i.
func (s Stack) Remove(i int) { s.Steps = slices.Delete(s.Steps, i, i+1) }

// Move puts step i into the gap before step gap, or with len(Steps), at the end. It returns the step's new place.
func (s Stack) Move(i, gap int) int {
	return move(s.Steps, i, gap)
}

// move puts item i of a list into a gap, and returns its new place.
func move[T any](list []T, i, gap int) int {
	if gap > i {
		gap--
	}
	moved := list[i]
	_ = slices.Insert(slices.Delete(list, i, i+1), gap, moved) // in place, as the length ends up the same
	return gap
}

// ToggleSmooth turns the first smooth step on or off. One that would keep no setting is removed.
func (s Stack) ToggleSmooth() {
	plain := step.Step{Op: new(step.Smooth)}
	switch i := s.Index(plain.Op.Kind().Name); {
	case i < 0:
		s.Add(plain.Op)
	case s.Steps[i].Equal(plain):
		s.Remove(i)
	default:
		s.Steps[i].Muted = !s.Steps[i].Muted
	}
}

// AddMask adds a mask under a name that starts with stem and is not yet taken, and returns it.
func (s Stack) AddMask(stem string) (*step.Mask, error) {
	if err := world.CheckCounts(0, len(s.Masks)+1); err != nil {
		return nil, err
	}
	s.Masks = append(s.Masks, step.NewMask(s.FreeMaskName(stem)))
	return &s.Masks[len(s.Masks)-1], nil
}

// FreeMaskName returns the name that AddMask would give.
func (s Stack) FreeMaskName(stem string) string {
	return freeName(stem, func(name string) bool { return s.Mask(name) != nil })
}

func freeName(stem string, isTaken func(string) bool) string {
	name := stem
	for n := 2; isTaken(name); n++ {
		name = fmt.Sprint(stem, " ", n)
	}
	return name
}

// DuplicateMask adds a copy of mask i, under another name.
func (s Stack) DuplicateMask(i int) error {
	added, err := s.AddMask(s.Masks[i].Name)
	if err == nil {
		name := added.Name
		*added = s.Masks[i].Clone()
		added.Name = name
	}
	return err
}

// RenameMask renames mask i, and all that refers to it.
func (s Stack) RenameMask(i int, name string) error {
	old := s.Masks[i].Name
	switch name = strings.TrimSpace(name); {
	case name == "":
		return errors.New("a mask needs a name")
	case name != old && s.Mask(name) != nil:
		return fmt.Errorf("there is already a mask named %s", name)
	}
	s.Masks[i].Name = name
	s.repoint(old, name)
	return nil
}

// RemoveMask deletes mask i. What it limited is limited no more, but a material that lay
// only in it would then hide all the ground, and goes with it.
func (s Stack) RemoveMask(i int) {
	name := s.Masks[i].Name
	s.Masks = slices.Delete(s.Masks, i, i+1)
	s.Materials = slices.DeleteFunc(s.Materials, func(m world.Material) bool {
		return m.Where == name && m.InPalette() < 0
	})
	s.repoint(name, "")
}

func (s Stack) repoint(from, to string) {
	for name := range s.Names(setting.Mask) {
		if *name == from {
			*name = to
		}
	}
}

// Uses counts the steps, masks and materials that refer to a mask.
func (s Stack) Uses(mask string) (count int) {
	for name := range s.Names(setting.Mask) {
		if *name == mask {
			count++
		}
	}
	return count
}

// AddMaterial puts a material over the others.
func (s Stack) AddMaterial(m world.Material) error {
	if err := world.CheckMaterialCount(len(s.Materials) + 1); err != nil {
		return err
	}
	s.Materials = append(s.Materials, m)
	return nil
}

// FreeMaterialName returns a name that starts with stem, and that no material has, not even the palette's.
func (s Stack) FreeMaterialName(stem string) string {
	return freeName(stem, func(name string) bool { return s.Material(name) != nil || material.Index(name) >= 0 })
}

// DuplicateMaterial adds a copy of material i that looks the same, under another name.
func (s Stack) DuplicateMaterial(i int) error {
	twin := s.Materials[i].Clone()
	if twin.InPalette() >= 0 {
		twin = twin.Resolved(s.GroundPalette())
	}
	twin.Name = s.FreeMaterialName(twin.Name)
	return s.AddMaterial(twin)
}

// RenameMaterial renames material i.
func (s Stack) RenameMaterial(i int, name string) error {
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		return errors.New("a material needs a name")
	case name != s.Materials[i].Name && s.Material(name) != nil:
		return fmt.Errorf("there is already a material named %s", name)
	}
	s.Materials[i].Name = name
	return nil
}

// RemoveMaterial deletes material i. One of the palette's is then as the palette has it.
func (s Stack) RemoveMaterial(i int) { s.Materials = slices.Delete(s.Materials, i, i+1) }

// MoveMaterial is Move for a material.
func (s Stack) MoveMaterial(i, gap int) int { return move(s.Materials, i, gap) }
