package world

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/step"
)

// The keys of a recipe's lists.
const (
	StepKey     = "step"
	MaskKey     = "mask"
	MaterialKey = "material"
)

// An ItemError is what is wrong with one step, mask or material.
type ItemError struct {
	// List is StepKey, MaskKey or MaterialKey, and Index counts from 0.
	List  string
	Index int
	// Name is the item's name, or a step's kind if it has none.
	Name string
	Err  error
}

func (e *ItemError) Error() string {
	if e.Name == "" {
		return fmt.Sprintf("%s %d: %v", e.List, e.Index+1, e.Err)
	}
	return fmt.Sprintf("%s %d (%.60s): %v", e.List, e.Index+1, e.Name, e.Err)
}

func (e *ItemError) Unwrap() error { return e.Err }

func (r Recipe) stepError(i int, err error) error {
	name := r.Steps[i].Name
	if name == "" && r.Steps[i].Op != nil {
		name = r.Steps[i].Op.Kind().Name
	}
	return &ItemError{StepKey, i, name, err}
}

func (r Recipe) maskError(i int, err error) error {
	return &ItemError{MaskKey, i, r.Masks[i].Name, err}
}

func (r Recipe) materialError(i int, err error) error {
	return &ItemError{MaterialKey, i, r.Materials[i].Name, err}
}

// ErrorIn names the step, mask or material that has the given Op or texture in err, if any does.
func (r Recipe) ErrorIn(op any, err error) error {
	if i := slices.IndexFunc(r.Steps, func(s step.Step) bool { return s.Op == op }); i >= 0 {
		return r.stepError(i, err)
	}
	for i := range r.Masks {
		if &r.Masks[i] == op {
			return r.maskError(i, err)
		}
	}
	for i := range r.Materials {
		if &r.Materials[i].Texture == op {
			return r.materialError(i, err)
		}
	}
	return err
}

// Validate reports the first reason why the whole world cannot be built, without building it.
func (r Recipe) Validate() error { return r.Check(Request{Channels: r.Channels()}) }

// Check is Validate for what one request needs.
func (r Recipe) Check(request Request) error {
	_, err := newPlan(r, request)
	return err
}

// ValidateSettings is the part of Validate that needs no files, and does not depend on the map's size.
func (r Recipe) ValidateSettings() error {
	if err := setting.Validate(&r); err != nil {
		return err
	}
	if err := CheckCounts(len(r.Steps), len(r.Masks)); err != nil {
		return err
	}
	for i := range r.Masks {
		if err := r.validateMask(i); err != nil {
			return r.maskError(i, err)
		}
	}
	if err := r.checkCycles(); err != nil {
		return err
	}
	for i := range r.Steps {
		if err := r.validateStep(&r.Steps[i]); err != nil {
			return r.stepError(i, err)
		}
	}
	if err := CheckMaterialCount(len(r.Materials)); err != nil {
		return err
	}
	for i := range r.Materials {
		if err := r.validateMaterial(i); err != nil {
			return r.materialError(i, err)
		}
	}
	return nil
}

// CheckMaterialCount reports whether a recipe would have too many materials.
func CheckMaterialCount(count int) error {
	if count > MaxMaterials {
		return fmt.Errorf("a recipe may have at most %d materials, not %d", MaxMaterials, count)
	}
	return nil
}

// CheckCounts reports whether a recipe would have too many steps or masks.
func CheckCounts(steps, masks int) error {
	switch {
	case steps > MaxSteps:
		return fmt.Errorf("a recipe may have at most %d steps, not %d", MaxSteps, steps)
	case masks > MaxMasks:
		return fmt.Errorf("a recipe may have at most %d masks, not %d", MaxMasks, masks)
	}
	return nil
}

func (r Recipe) validateStep(s *step.Step) error {
	if s.Op == nil {
		return errors.New("it has no Op")
	}
	fields := s.Fields()
	if err := fields.Validate(); err != nil {
		return err
	}
	return r.checkReferences(fields)
}

func (r Recipe) validateMask(i int) error {
	m := &r.Masks[i]
	switch {
	case m.Name == "":
		return errors.New("it needs a name")
	case r.Mask(m.Name) != m:
		return errors.New("an earlier mask has the same name")
	}
	if err := m.Validate(); err != nil {
		return err
	}
	return r.checkReferences(setting.Of(m))
}

// checkReferences reports a name that is no mask's, or no raster's.
func (r Recipe) checkReferences(fields setting.Fields) error {
	for _, f := range fields {
		var known []string
		switch {
		case f.Refers == "" || f.IsDefault():
			continue
		case f.Refers == setting.Mask:
			known = r.MaskNames()
		case f.Refers == setting.Raster:
			known = step.RasterNames()
		default:
			continue
		}
		if !slices.Contains(known, f.String()) {
			return fmt.Errorf("%s: %w", f.Key, setting.Unknown(string(f.Refers), f.String(), known))
		}
	}
	return nil
}

// checkCycles reports a mask that depends on itself.
func (r Recipe) checkCycles() error {
	sound := map[string]bool{"": true}
	var visit func(path []string) error
	visit = func(path []string) error {
		m := r.Mask(path[len(path)-1])
		for _, link := range [...]struct{ key, name string }{{"where", m.Where}, {"except", m.Except}} {
			if sound[link.name] {
				continue
			}
			if start := slices.Index(path, link.name); start >= 0 {
				cycle := strings.Join(slices.Concat([]string{m.Name}, path[start:]), " → ")
				return r.ErrorIn(m, fmt.Errorf("%s makes it depend on itself: %.200s", link.key, cycle))
			}
			if err := visit(append(path, link.name)); err != nil {
				return err
			}
		}
		sound[m.Name] = true
		return nil
	}
	for i := range r.Masks {
		if err := visit([]string{r.Masks[i].Name}); err != nil {
			return err
		}
	}
	return nil
}

// checkRegion reports a region that is too large, or has no samples.
func (r Recipe) checkRegion(region Region) error {
	side := max(region.Cols, region.Rows)
	switch {
	case min(region.Cols, region.Rows) < 2:
		return fmt.Errorf("a region must have at least 2×2 samples, not %d×%d", region.Cols, region.Rows)
	case side <= terrain.MaxSide:
		return nil
	case r.Resolution == nil:
		return fmt.Errorf("tiles must be from 1 to %d unless a resolution is given, not %d", terrain.MaxSide-1, side-1)
	}
	return fmt.Errorf("resolution must be from 2 to %d samples a side, not %d "+
		"(only an export that is split into tiles can be larger)", terrain.MaxSide, side)
}
