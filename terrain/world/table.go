package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
)

const (
	kindKey  = "kind"
	blendKey = "blend"
)

// TakeLists removes the steps, masks and materials from a table. Each list that it has replaces the recipe's.
//
// It refuses only what cannot be read. A recipe that reads but makes no sense is left to [Recipe.Validate].
func (r *Recipe) TakeLists(t *setting.Table) error {
	steps, hasSteps, stepsErr := t.TakeItems(StepKey)
	masks, hasMasks, masksErr := t.TakeItems(MaskKey)
	if err := errors.Join(stepsErr, masksErr, CheckCounts(len(steps), len(masks))); err != nil {
		return err
	}
	if hasSteps {
		r.Steps = nil
	}
	for i, item := range steps {
		s, err := r.readStep(item)
		r.Steps = append(r.Steps, s)
		if err != nil {
			return r.stepError(i, setting.AtLine(item.Line, err))
		}
	}
	if hasMasks {
		r.Masks = nil
	}
	for i, item := range masks {
		r.Masks = append(r.Masks, step.NewMask(""))
		if err := readItem(item, setting.Of(&r.Masks[i]), &r.Masks[i].Comments); err != nil {
			return r.maskError(i, err)
		}
	}
	return r.takeMaterials(t)
}

func (r *Recipe) takeMaterials(t *setting.Table) error {
	items, given, err := t.TakeItems(MaterialKey)
	if err != nil || !given {
		return err
	}
	if err := CheckMaterialCount(len(items)); err != nil {
		return setting.AtLine(items[MaxMaterials].Line, err)
	}
	r.Materials = nil
	for i, item := range items {
		r.Materials = append(r.Materials, NewMaterial(""))
		if err := readItem(item, setting.Of(&r.Materials[i]), &r.Materials[i].Comments); err != nil {
			return r.materialError(i, err)
		}
	}
	return nil
}

// readItem sets the settings and the comments of a mask or a material.
func readItem(item *setting.Table, fields setting.Fields, comments *setting.Comments) error {
	comments.Add(item)
	return cmp.Or(checkPlace(item, fields), fields.SetTable(item))
}

// readStep reads the step that follows those in the recipe.
func (r Recipe) readStep(item *setting.Table) (s step.Step, err error) {
	s.Comments.Add(item)
	rest := &setting.Table{Entries: slices.Clone(item.Entries)}
	kinds := rest.Take(kindKey)
	if len(kinds) == 0 {
		return s, fmt.Errorf("it needs a %s, one of %s", kindKey, strings.Join(step.Names(), ", "))
	}
	kind := strings.ToLower(kinds[0].Text())
	s.Op, err = r.defaultOp(kind)
	if err != nil {
		return s, setting.AtLine(kinds[0].Line, err)
	}
	if _, isSetting := setting.Of(s.Op).Lookup(kind); !isSetting {
		for _, e := range rest.Take(kind) {
			if err := SetSwitch(&s, e); err != nil {
				return s, err
			}
		}
	}
	return s, cmp.Or(checkPlace(rest, s.Fields()), s.Fields().SetTable(rest))
}

// checkPlace explains a key that is not among an item's fields, but would be right elsewhere.
// In TOML, a line added at the end of a file belongs to the last table.
func checkPlace(item *setting.Table, fields setting.Fields) error {
	for _, e := range item.Entries {
		if _, known := fields.Lookup(e.Key); known {
			continue
		}
		_, ofMap := setting.Of(new(Recipe)).Lookup(e.Key)
		isShorthand := slices.ContainsFunc(step.Kinds(), func(k step.Kind) bool { return k.Name == e.Key && !k.Drawn })
		if ofMap || isShorthand {
			return setting.AtLine(e.Line, fmt.Errorf("%s is not a setting here; move it to the top of the file", e.Key))
		}
	}
	return nil
}

// defaultOp returns what a step that names only its kind is, after those in the recipe.
func (r Recipe) defaultOp(kind string) (step.Op, error) {
	if base := step.BaseNoise(); kind == base.Kind().Name && !slices.ContainsFunc(r.Steps, mayShape) {
		return base, nil
	}
	return step.New(kind)
}

// mayShape reports whether a step would write heights, were it not muted and had it anything to do.
func mayShape(s step.Step) bool {
	writes := s.Op.Ports().Writes
	return writes == 0 || writes.Has(step.HeightChannel)
}

// SetSwitch reads a key such as rivers = true. A kind with no setting of its
// own name has that for the opposite of muted.
func SetSwitch(s *step.Step, e setting.Entry) error {
	on, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(e.Text())))
	if err != nil {
		return setting.AtLine(e.Line, fmt.Errorf("%s must be true or false, not %.60q", e.Key, e.Text()))
	}
	s.Muted = !on
	return nil
}

// AddLists adds the steps, masks and materials to a table, as TakeLists reads them.
// Settings at their defaults are left out, but for those named in always.
func (r Recipe) AddLists(t *setting.Table, always ...string) {
	steps := make([]*setting.Table, len(r.Steps))
	for i := range r.Steps {
		steps[i] = r.stepTable(i, always)
	}
	t.Add(StepKey, steps)

	var masks []*setting.Table
	for i := range r.Masks {
		masks = append(masks, setting.Of(&r.Masks[i]).Table(r.Masks[i].Comments))
	}
	if len(masks) > 0 {
		t.Add(MaskKey, masks)
	}

	var materials []*setting.Table
	for i := range r.Materials {
		materials = append(materials, setting.Of(&r.Materials[i]).Table(r.Materials[i].Comments))
	}
	if len(materials) > 0 {
		t.Add(MaterialKey, materials)
	}
}

func (r Recipe) stepTable(i int, always []string) *setting.Table {
	s := &r.Steps[i]
	kind := s.Op.Kind().Name
	comments := s.Comments.Clone()
	head := setting.Entry{Key: kindKey, Value: kind, Comment: comments[kindKey]}
	delete(comments, kindKey)

	t := s.Fields().Table(comments, slices.Concat(always, []string{kind, blendKey})...)
	// The blend of the first step goes without saying.
	if n, ok := s.Op.(*step.Noise); ok && i == 0 && !n.IsLayer() && comments[blendKey] == (setting.Comment{}) {
		t.Take(blendKey)
	}
	t.Entries = slices.Insert(t.Entries, 0, head)
	return t
}
