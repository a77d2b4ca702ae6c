package document

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"terrainview/internal/setting"
)

// ExportKey is that of a recipe's list of exports.
const ExportKey = "export"

// MaxExports is the most that a recipe remembers.
const MaxExports = 100

// An Export is one that a recipe remembers. Its keys are the flags of the export command.
type Export struct {
	Output     string `key:"output" refers:"file" help:"The file or the engine's folder to write, from the recipe's own folder."`
	Resolution *int   `key:"resolution" range:"2..1048577" unit:"samples" help:"Samples along the longer side, for this export alone. Auto is the recipe's own."`
	ExportSettings

	Comments setting.Comments
}

func (e Export) equal(other Export) bool {
	return setting.Of(&e).Equal(setting.Of(&other)) && maps.Equal(e.Comments, other.Comments)
}

func cloneExports(exports []Export) (clones []Export) {
	for _, e := range exports {
		e = setting.Clone(e)
		e.Comments = e.Comments.Clone()
		clones = append(clones, e)
	}
	return clones
}

// Remember adds an export, in place of any with the same output, or if there are [MaxExports], of the first.
func (d *Document) Remember(e Export) {
	d.Exports = slices.Clone(d.Exports)
	i := slices.IndexFunc(d.Exports, func(old Export) bool { return Real(old.Output) == Real(e.Output) })
	if i < 0 {
		d.Exports = append(d.Exports[max(len(d.Exports)+1-MaxExports, 0):], e)
		return
	}
	e.Output, e.Comments = d.Exports[i].Output, d.Exports[i].Comments
	d.Exports[i] = e
}

// takeExports takes the exports out of a table. If it has the list, that replaces the document's.
func (r *Reader) takeExports(t *setting.Table) error {
	items, given, err := t.TakeItems(ExportKey)
	if err != nil || !given {
		return err
	}
	if len(items) > MaxExports {
		return fmt.Errorf("a recipe remembers at most %d exports, not %d", MaxExports, len(items))
	}
	r.doc.Exports = nil
	for i, item := range items {
		e := setting.Defaults[Export]()
		e.Comments.Add(item)
		err := setting.Of(&e).SetTable(item)
		if err == nil && e.Output == "" {
			err = errors.New("it needs an output")
		}
		if err != nil {
			return setting.AtLine(item.Line, fmt.Errorf("export %d: %w", i+1, err))
		}
		r.doc.Exports = append(r.doc.Exports, e)
	}
	return nil
}

func (d Document) addExports(t *setting.Table) {
	var items []*setting.Table
	for i := range d.Exports {
		items = append(items, setting.Of(&d.Exports[i]).Table(d.Exports[i].Comments))
	}
	if len(items) > 0 {
		t.Add(ExportKey, items)
	}
}
