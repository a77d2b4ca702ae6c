package document

import (
	"errors"
	"fmt"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A place is where in a file something was given. It is zero for a flag or a preset.
type place struct {
	path string
	line int
}

// places holds those of one item's settings, by key. That of its heading has the empty key.
type places map[string]place

// note adds the places of a table to known, which may be nil, and returns them.
func (r *Reader) note(known places, t *setting.Table) places {
	at := func(line int) place {
		if r.inPreset {
			return place{}
		}
		return place{r.path, line}
	}
	if known == nil {
		known = places{"": at(t.Line)}
	}
	for _, e := range t.Entries {
		known[e.Key] = at(e.Line)
	}
	return known
}

// noteStep keeps the places of a table that has set a step.
func (r *Reader) noteStep(op step.Op, t *setting.Table) {
	r.stepPlaces[op] = r.note(r.stepPlaces[op], t)
}

// takeLists takes the steps, masks, materials and exports out of a table, and keeps their places.
func (r *Reader) takeLists(t *setting.Table) error {
	stepList, _ := t.Lookup(world.StepKey)
	r.noteItems(t, world.MaskKey)
	r.noteItems(t, world.MaterialKey)
	r.keepListComments(t, world.StepKey, world.MaskKey, world.MaterialKey, LayerKey, ExportKey)
	if err := r.takeExports(t); err != nil {
		return err
	}
	if err := r.doc.Land.TakeLists(t); err != nil {
		return err
	}
	steps, _ := stepList.Value.([]*setting.Table)
	for i, item := range steps {
		r.noteStep(r.doc.Land.Steps[i].Op, item)
	}
	return nil
}

// noteItems keeps the places of the items of one list, if a table has that.
func (r *Reader) noteItems(t *setting.Table, key string) {
	list, given := t.Lookup(key)
	if given {
		r.itemPlaces[key] = nil
	}
	items, _ := list.Value.([]*setting.Table)
	for _, item := range items {
		r.itemPlaces[key] = append(r.itemPlaces[key], r.note(nil, item))
	}
}

// keepListComments gives the comments on lists that are written in one line to their
// first items, as each item is saved under a heading. Those of an empty list go to the footer.
func (r *Reader) keepListComments(t *setting.Table, keys ...string) {
	for _, key := range keys {
		list, _ := t.Lookup(key)
		if items, _ := list.Value.([]*setting.Table); len(items) > 0 {
			items[0].Comment.Above = list.Comment.Lines() + items[0].Comment.Above
		} else {
			r.doc.Footer += list.Comment.Lines()
		}
	}
}

// Explain adds the file and the line to an error about an item of the [Reader.Document], if they are known.
func (r *Reader) Explain(err error) error {
	in, inItem := errors.AsType[*world.ItemError](err)
	var known places
	switch {
	case !inItem:
		return err
	case in.List == world.StepKey && in.Index < len(r.doc.Land.Steps):
		known = r.stepPlaces[r.doc.Land.Steps[in.Index].Op]
	case in.Index < len(r.itemPlaces[in.List]):
		known = r.itemPlaces[in.List][in.Index]
	}
	at := known[""]
	if f, blamed := r.doc.Blame(err); blamed {
		if own, given := known[f.Key]; given {
			at = own
		}
	}
	if at.line == 0 {
		return err
	}
	err = setting.WithLine(setting.AtLine(at.line, err))
	if at.path == "" {
		return err
	}
	return fmt.Errorf("%s: %w", at.path, err)
}
