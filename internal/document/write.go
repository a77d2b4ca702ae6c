package document

import (
	"fmt"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain/dungeon"
)

// firstScreen holds the keys that are saved even at their defaults, for whoever opens the file to edit it.
var firstScreen = []string{"seed", "scale", "octaves", "persistence", "lacunarity"}

// Encode returns the text of a recipe in the folder dir. With "", it names files from the root.
func (d Document) Encode(dir string) ([]byte, error) {
	d = d.Clone()
	paths := slices.AppendSeq(d.Land.Paths(), d.Fields().Names(setting.File))
	for i := range d.Exports {
		paths = append(paths, &d.Exports[i].Output)
	}
	for _, path := range paths {
		var err error
		*path, err = relative(*path, dir)
		if err != nil {
			return nil, err
		}
	}
	version := setting.Entry{Key: formatKey, Value: int64(Format), Comment: d.Comments[formatKey]}
	delete(d.Comments, formatKey)

	t := d.topLevel(firstScreen[0])
	t.Entries = slices.Insert(t.Entries, 0, version)
	t.Footer = d.Footer
	d.Land.AddLists(t, firstScreen[1:]...)
	d.addExports(t)
	text := t.TOML()
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the recipe would have over %d MiB, which could not be opened", MaxBytes>>20)
	}
	return text, nil
}

// topLevel returns the top-level settings that are not at their defaults, and those named in always.
func (d Document) topLevel(always ...string) *setting.Table {
	fields := d.Fields()
	// Without the dungeon's own sizes, those of the land would be read as them.
	for _, key := range dungeonSizes {
		f, _ := fields.Lookup(key.land)
		if d.Dungeon.Kind != dungeon.None && !f.IsDefault() {
			always = append(always, key.dungeon)
		}
	}
	return fields.Table(d.Comments, always...)
}
