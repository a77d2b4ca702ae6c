package document

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"terrainview/assets"
	"terrainview/internal/setting"
	"terrainview/terrain/dungeon"
	"terrainview/terrain/step"
)

// MaxBytes is the most that a recipe's file may hold.
const MaxBytes = 64 << 20

// IsRecipe reports whether path names a recipe.
func IsRecipe(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// Preset returns a built-in document.
func Preset(name string) (Document, error) {
	r := NewReader()
	err := r.Preset(name)
	return r.Document(), err
}

// Open reads one recipe, or names elevation files as the import. The caller then loads its Subject, which may be slow.
func Open(paths ...string) (Document, error) {
	r := NewReader()
	err := r.Files(paths...)
	return r.Document(), err
}

// Decode reads the text of a recipe that lies in the folder dir, or with "", in the current one.
func Decode(text []byte, dir string) (Document, error) {
	r := NewReader()
	err := r.Text(text, dir)
	return r.Document(), err
}

// A Reader makes a document from several sources. Each changes the settings that it names, so later ones win.
//
// It refuses only what cannot be read. A document that makes no sense is left to its Subject's
// Validate, so that the window can open whatever it has saved, and show what is wrong.
type Reader struct {
	doc Document
	// added holds the steps that shorthand has added, each as it then was.
	added map[step.Op]step.Step

	// path is that of the file being read, if it is one.
	path       string
	inPreset   bool
	stepPlaces map[step.Op]places
	// itemPlaces holds those of the masks and of the materials, by the keys of their lists.
	itemPlaces map[string][]places
}

// NewReader starts from the defaults.
func NewReader() *Reader {
	return &Reader{
		doc: Default(), added: map[step.Op]step.Step{},
		stepPlaces: map[step.Op]places{}, itemPlaces: map[string][]places{},
	}
}

// Preset applies a built-in recipe.
func (r *Reader) Preset(name string) error {
	preset, err := assets.FindPreset(name)
	if err != nil {
		return err
	}
	r.inPreset = true
	defer func() { r.inPreset = false }()
	return r.Text(preset.Text, "")
}

// Files applies one recipe, or makes elevation files the import.
func (r *Reader) Files(paths ...string) error {
	switch i := slices.IndexFunc(paths, IsRecipe); {
	case len(paths) == 0:
		return nil
	case i < 0:
		t := new(setting.Table)
		t.Add(importKey, paths)
		return r.Flags(t)
	case len(paths) > 1:
		return fmt.Errorf("%s is a recipe, which must be the only file; several must all be elevation tiles", paths[i])
	}
	text, err := ReadText(paths[0])
	if err != nil {
		return err
	}
	return r.File(paths[0], text)
}

// ReadText returns the content of a recipe's file, of which it reads no more than it takes to refuse it.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}

// File applies text, which is the content of the recipe at path.
func (r *Reader) File(path string, text []byte) error {
	r.path = path
	defer func() { r.path = "" }()
	t, err := r.parse(text, Folder(path))
	if err == nil {
		findOldImport(t, path)
		err = r.applyFile(t)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, setting.WithLine(err))
	}
	return nil
}

// Text applies a recipe that lies in the folder dir.
func (r *Reader) Text(text []byte, dir string) error {
	t, err := r.parse(text, dir)
	if err == nil {
		err = r.applyFile(t)
	}
	return setting.WithLine(err)
}

func (r *Reader) parse(text []byte, dir string) (*setting.Table, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("a recipe may have at most %d MiB", MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}
	t, err := Flags().ParseTOML(text, dir)
	// A write that failed leaves such a file, and it must not pass for the default land.
	if err == nil && len(t.Entries) == 0 {
		err = errors.New("the recipe is empty")
	}
	return t, err
}

func (r *Reader) applyFile(t *setting.Table) error {
	r.doc.Comments.Add(&setting.Table{Comment: t.Comment})
	r.doc.Footer += t.Footer
	for _, e := range t.Entries {
		if e.Key == formatKey {
			r.doc.Comments.AddEntry(formatKey, e)
		}
	}
	return r.applyVersioned(t)
}

// Flags applies settings as a command line or the top of a file gives them. It empties the table.
func (r *Reader) Flags(t *setting.Table) error {
	if err := r.takeLists(t); err != nil {
		return err
	}
	if err := r.applyOwn(t); err != nil {
		return err
	}
	return r.applyShorthand(t)
}

// dungeonSizes gives the keys that size a dungeon in place of the land, with their own keys for that.
var dungeonSizes = [...]struct{ land, dungeon string }{{"tiles", "dungeon-tiles"}, {"tile-size", "dungeon-tile-size"}}

// applyOwn takes the document's top-level settings out of a table.
func (r *Reader) applyOwn(t *setting.Table) error {
	fields := r.doc.Fields()
	own := new(setting.Table)
	for _, f := range fields {
		own.Entries = append(own.Entries, t.Take(f.Key)...)
	}
	trial := r.doc
	if err := trial.Fields().SetTable(own); err != nil {
		return err
	}
	if trial.Dungeon.Kind != dungeon.None && !trial.View.Endless {
		for _, key := range dungeonSizes {
			redirect(own, key.land, key.dungeon)
		}
	}
	r.doc.Comments.Add(own)
	return fields.SetTable(own)
}

// redirect gives the entries of one key another, unless the table has that too.
func redirect(t *setting.Table, from, to string) {
	if _, given := t.Lookup(to); given {
		return
	}
	for i, e := range t.Entries {
		if e.Key == from && !strings.EqualFold(e.Text(), "auto") {
			t.Entries[i].Key = to
		}
	}
}

// Document returns what has been read.
func (r *Reader) Document() Document {
	r.settleShorthand()
	return r.doc
}
