package panel

import (
	"terrainview/terrain/world"
)

// A selection is which step, mask or material the Steps tab has open. The zero value has none.
type selection struct {
	// step, mask and material count from 1, with 0 for none.
	step, mask, material int
	// shownSteps, unless 0, is how many steps the land is shown after.
	shownSteps int
}

// clamp lets go of what an edit, an undo or another file has taken away.
func (s *selection) clamp(land *world.Recipe) {
	if s.step > len(land.Steps) {
		s.step = 0
	}
	if s.mask > len(land.Masks) {
		s.mask = 0
	}
	if s.material > len(land.Materials) {
		s.material = 0
	}
	if s.shownSteps > 0 {
		s.shownSteps = s.step
	}
}

// wanted returns how many steps to show the land after, and the mask to tint it by, if any.
func (s *selection) wanted(land *world.Recipe) (steps int, masks []string) {
	if s.mask > 0 {
		masks = []string{land.Masks[s.mask-1].Name}
	}
	return s.shownSteps, masks
}

// selectStep opens step i, counted from 0, and closes all else.
func (s *selection) selectStep(i int) {
	s.step, s.mask, s.material = i+1, 0, 0
	if s.shownSteps > 0 {
		s.shownSteps = s.step
	}
}

// selectMask opens mask i, counted from 0, and closes all else.
func (s *selection) selectMask(i int) { *s = selection{mask: i + 1} }

// selectMaterial opens material i, counted from 0, and closes all else.
func (s *selection) selectMaterial(i int) { *s = selection{material: i + 1} }

// toggleShown shows the land after step i, or if it is already, after them all.
func (s *selection) toggleShown(i int) {
	wasShown := s.shownSteps == i+1
	*s = selection{step: i + 1}
	if !wasShown {
		s.shownSteps = s.step
	}
}
