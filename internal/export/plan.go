package export

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrainview/internal/document"
	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/format"
	"terrainview/terrain/world"
)

// A Job is an export that has been checked. It shares nothing with the recipe
// and request that it came from, and may run on any goroutine.
type Job struct {
	request Request
	doc     document.Document
	// recipe is the land to build, and part is what to build of it.
	recipe   world.Recipe
	part     world.Request
	builder  builder
	tiling   tiling
	products []product
	// holdsWhole says that it builds the whole map, and not a few tiles at a time.
	holdsWhole bool
	spanSource spanSource
	// traits are those that any product has.
	traits traits
	// notes returns what the user has to be told, given the range of heights.
	notes func(span terrain.Range) string
}

// A product is an output with a name. Its tiles are named stem + tileName + extension.
type product struct {
	output
	stem string
}

// Plan makes every refusal that needs no terrain. It creates nothing, and its
// time is that of looking up each file's name.
func Plan(doc document.Document, r Request) (*Job, error) {
	r = setting.Clone(r)
	r.Map = cmp.Or(r.Map, Height)
	r.Split = cmp.Or(r.Split, 1)
	r.Print.Exaggerate = cmp.Or(r.Print.Exaggerate, 1)
	if err := cmp.Or(setting.Validate(&r), doc.Fields().Validate()); err != nil {
		return nil, err
	}
	if r.Output == "" {
		return nil, errors.New("an export needs the name of its output")
	}
	j := &Job{request: r, doc: doc.Clone(), tiling: tiling{n: 1}, holdsWhole: true}
	j.notes = func(terrain.Range) string { return "" }
	if err := subjectOf(j.doc).plan(j); err != nil {
		return nil, err
	}
	if err := j.checkPaths(); err != nil {
		return nil, err
	}
	return j, nil
}

// chooseFile makes the job's products those of the file that it names, which is an export of what.
func (j *Job) chooseFile(s subject, what string) error {
	r := j.request
	o := pick(s.outputs(r), r.Output)
	if o == nil {
		return fmt.Errorf("the name of a %.60s export must end in one of %s, and %s does not",
			what, strings.Join(r.Extensions(j.doc), " "), r.Output)
	}
	o.extension = filepath.Ext(r.Output) // in the user's own case
	stem := strings.TrimSuffix(r.Output, o.extension)
	j.products, j.traits = []product{{*o, stem}}, o.traits
	for _, sequel := range o.sequels {
		sequel.extension = o.extension
		j.products = append(j.products, product{sequel.output, stem + sequel.stem})
	}
	if o.companion != nil {
		j.products = append(j.products, product{*o.companion, stem})
	}
	return nil
}

// checkSettings refuses a setting that does not apply to what is exported.
func (r Request) checkSettings(s subject, what string) error {
	for _, f := range setting.Of(&r) {
		if !f.IsDefault() && !s.uses(r, f.Key) {
			return fmt.Errorf("%s does not apply to %s: %s", f.Key, what, purposes[f.Key])
		}
	}
	if span, given := r.span(); given && span.Min >= span.Max {
		return fmt.Errorf("range must be MIN,MAX with MIN below MAX, not %g,%g", span.Min, span.Max)
	}
	return nil
}

func (r Request) span() (span terrain.Range, given bool) {
	if r.Range == nil {
		return span, false
	}
	return terrain.Range{Min: float32(r.Range[0]), Max: float32(r.Range[1])}, true
}

// Samples returns how many the whole map has.
func (j *Job) Samples() int { return j.tiling.cols * j.tiling.rows }

func (j *Job) sharded() bool { return j.request.Shard.Count > 0 }

// A fileSet holds files, whatever their names.
type fileSet []fs.FileInfo

func (s fileSet) has(file fs.FileInfo) bool {
	return slices.ContainsFunc(s, func(other fs.FileInfo) bool { return os.SameFile(file, other) })
}

// inputs returns the files that the job must never replace or remove.
func (j *Job) inputs() (files fileSet) {
	for _, path := range slices.Concat(j.request.Inputs, j.doc.Land.Files(), []string{j.doc.View.Chart.Trace}) {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	return files
}

func (j *Job) checkPaths() error {
	inputs := j.inputs()
	if folder := j.missingFolder(); folder != "" {
		return destination{name: folder, path: folder}.checkFolder()
	}
	for _, name := range j.Files() {
		to, err := locate(name)
		if err != nil {
			return err
		}
		if to.old == nil {
			err = to.checkFolder()
		} else if inputs.has(to.old) {
			err = to.failure(errors.New("it is this export's own input"))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// missingFolder returns an engine's folder if it has yet to be made, and otherwise "".
func (j *Job) missingFolder() string {
	if j.request.For != NoEngine {
		if _, err := os.Stat(j.request.Output); errors.Is(err, fs.ErrNotExist) {
			return strings.TrimRightFunc(j.request.Output, isSeparator)
		}
	}
	return ""
}

func isSeparator(c rune) bool { return c == '/' || c == filepath.Separator }

// Files returns the paths of all that the job writes, the main file first.
// One that only some maps need, such as a .prj, is listed once it exists. A mesh's
// tile is listed even if it turns out to be empty, and the hidden manifest is not.
func (j *Job) Files() []string { return j.filesOf(j.request.Shard) }

func (j *Job) filesOf(shard Shard) (paths []string) {
	for _, tile := range j.tiling.share(shard) {
		for _, p := range j.productsOf(tile) {
			path := j.path(p, tile)
			if p.isNeeded != nil && !exists(path) {
				continue
			}
			paths = append(paths, path)
			if p.sidecar != nil {
				paths = append(paths, format.SidecarName(path))
			}
		}
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// productsOf returns what is written for a tile. What is not tiled goes with the first, so only one shard writes it.
func (j *Job) productsOf(tile int) []product {
	if tile == 0 {
		return j.products
	}
	return slices.DeleteFunc(slices.Clone(j.products), func(p product) bool { return !p.has(tiled) })
}

func (j *Job) path(p product, tile int) string {
	n := j.tiling.n
	switch {
	case n == 1 || !p.has(tiled):
		return p.stem + p.extension
	case j.request.For != NoEngine:
		return p.stem + engineTileName(j.tiling, tile) + p.extension
	}
	return fmt.Sprintf("%s_x%d_y%d%s", p.stem, tile%n, tile/n, p.extension)
}
