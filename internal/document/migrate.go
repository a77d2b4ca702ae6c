package document

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// Format is the version of the recipe format that this program writes. A file
// leaves out settings at their defaults, so the defaults are part of the format.
const Format = 2

const formatKey = "format"

// applyVersioned applies a file's table, in whichever format that is. All of format 1 is shorthand in format 2.
func (r *Reader) applyVersioned(t *setting.Table) error {
	version, err := versionOf(t)
	if err != nil {
		return err
	}
	t.Take(formatKey)
	if version == Format {
		return r.Flags(t)
	}
	// The land and the dungeon had one size between them.
	if kind, given := t.Lookup("dungeon"); given && kind.Text() != "none" {
		for _, key := range dungeonSizes {
			if size, given := t.Lookup(key.land); given && size.Text() != "auto" {
				t.Entries = append(t.Entries, setting.Entry{Key: key.dungeon, Value: size.Value, Line: size.Line})
			}
		}
	}
	given := map[string]bool{}
	for _, e := range t.Entries {
		given[e.Key] = true
	}
	if err := r.Flags(t); err != nil {
		return err
	}
	return r.keepFormat1(given)
}

// keepFormat1 sets what has been added since format 1 so that it changes
// nothing, in the steps that a file with the given keys has turned on.
func (r *Reader) keepFormat1(given map[string]bool) error {
	land := &r.doc.Land
	isGiven := func(f setting.Field) bool { return given[f.Key] }
	var fields setting.Fields
	for _, shorthand := range Shorthands() {
		i := land.Index(shorthand.Name)
		if i < 0 || !land.Steps[i].Active() || !slices.ContainsFunc(shorthand.Fields, isGiven) {
			continue
		}
		op := land.Steps[i].Op
		fields = append(fields, setting.Of(op)...)
		if _, surveys := op.(step.Surveyor); surveys {
			fields = append(fields, setting.Of(&land.Layout)...)
		}
	}
	for _, f := range fields {
		if f.Format1 == "" || isGiven(f) {
			continue
		}
		if err := f.Set(f.Format1); err != nil {
			return err
		}
	}
	return nil
}

// versionOf returns a file's format. One that does not say is format 1, unless it has steps, masks or materials.
func versionOf(t *setting.Table) (int64, error) {
	var list setting.Entry
	var hasLists bool
	for _, key := range []string{world.StepKey, world.MaskKey, world.MaterialKey} {
		if !hasLists {
			list, hasLists = t.Lookup(key)
		}
	}
	e, given := t.Lookup(formatKey)
	version, _ := e.Value.(int64)
	var err error
	switch {
	case !given && hasLists:
		return Format, nil
	case !given:
		return 1, nil
	case version < 1:
		err = fmt.Errorf("%s must be a whole number from 1 to %d, not %#v", formatKey, Format, e.Value)
	case version > Format:
		err = fmt.Errorf("the recipe has format version %d and this terrainview reads up to %d, "+
			"so it needs a newer terrainview", version, Format)
	case version == 1 && hasLists:
		err = fmt.Errorf("format 1 has no [[%s]], so set %s to %d", list.Key, formatKey, Format)
	}
	return version, setting.AtLine(e.Line, err)
}

// findOldImport lets a recipe of format 1 find its import as it did when it was saved:
// from its path as given, and not from where a symbolic link in that leads.
func findOldImport(t *setting.Table, path string) {
	if version, _ := versionOf(t); version != 1 {
		return
	}
	for i, e := range t.Entries {
		if e.Key != importKey {
			continue
		}
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), filepath.FromSlash(e.Text()))); err == nil {
			t.Entries[i].Dir = filepath.Dir(path)
		}
	}
}
