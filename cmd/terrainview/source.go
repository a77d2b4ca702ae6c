package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"terrainview/assets"
	"terrainview/internal/document"
	"terrainview/internal/editor"
	"terrainview/internal/setting"
	"terrainview/terrain/format"
	"terrainview/terrain/world"
)

// stackFlags declares the flags that take a recipe's lists. The document reads them.
type stackFlags struct {
	Steps     []struct{} `key:"step" help:"A step, as 'kind=erosion erosion=0.7 where=north'. Those given replace all the others."`
	Masks     []struct{} `key:"mask" help:"A mask, as 'name=north height=300,900'. Those given replace all the others."`
	Materials []struct{} `key:"material" help:"A material, as 'name=cobbles color=#8a8378 where=town'. Those given replace all the others."`
	Layers    []struct{} `key:"layer" help:"A noise step that blends into the land. Those given replace all the others that do."`
}

// scaleFlags declares the flags that change a document without being stored in it.
type scaleFlags struct {
	Extent *float64 `key:"extent" range:"0.001..1e9" unit:"m" group:"Map" help:"Rescales the recipe, heights and drawings too, so that the map's longer side is this long. It is applied last, and is not stored."`
}

// A source is the part of a command line that makes a document.
type source struct {
	preset string
	typed  setting.Table
	scale  *options[scaleFlags]
	reader *document.Reader
	flags  []*pflag.Flag
}

// newSource gives a command that has no flags yet those of a source.
func newSource(cmd *cobra.Command) *source {
	s := new(source)
	cmd.Args = cobra.ArbitraryArgs
	const presetHelp = "Starts from the built-in recipe `NAME`. The presets command lists them."
	cmd.Flags().StringVar(&s.preset, "preset", "", presetHelp)
	var names []string
	for _, preset := range assets.Presets() {
		names = append(names, cobra.CompletionWithDesc(preset.Name, preset.Description))
	}
	complete(cmd, "preset", names)

	for _, field := range new(document.Default()).Fields() {
		addFlag(cmd, field, field.Group, &s.typed)
	}
	s.scale = addOptions[scaleFlags](cmd)
	for _, field := range setting.Of(new(stackFlags)) {
		addFlag(cmd, field, "Steps and masks", &s.typed)
	}
	for _, shorthand := range document.Shorthands() {
		for _, field := range shorthand.Fields {
			addFlag(cmd, field, shorthand.Title, &s.typed)
		}
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { s.flags = append(s.flags, flag) })
	return s
}

// lendTo gives another command the same flags, which is far quicker than making them again.
func (s *source) lendTo(cmd *cobra.Command) {
	cmd.Args = cobra.ArbitraryArgs
	for _, flag := range s.flags {
		cmd.Flags().AddFlag(flag)
	}
}

// read applies the defaults, the preset, the files in args and the flags, in that order.
func (s *source) read(ctx context.Context, args []string) (editor.Source, error) {
	s.reader = document.NewReader()
	if s.preset != "" {
		if err := s.reader.Preset(s.preset); err != nil {
			return editor.Source{}, err
		}
	}
	read, err := editor.ReadInto(s.reader, args...)
	if err != nil {
		return read, err
	}
	if err := s.reader.Flags(&setting.Table{Entries: slices.Clone(s.typed.Entries)}); err != nil {
		return read, err
	}
	read.Document = s.reader.Document()
	read.Preset = strings.ToLower(s.preset)
	read.Document, err = s.rescaled(ctx, read.Document)
	return read, err
}

// changesMoreThan reports whether the command line changes the document in any way but by the setting with a key.
func (s *source) changesMoreThan(key string) bool {
	isOther := func(e setting.Entry) bool { return e.Key != key }
	return s.preset != "" || len(s.scale.typed.Entries) > 0 || slices.ContainsFunc(s.typed.Entries, isOther)
}

// rescaled applies --extent. For that it reads the document's files, as an import gives the map its size.
func (s *source) rescaled(ctx context.Context, doc document.Document) (document.Document, error) {
	flags, err := s.scale.parse()
	if err != nil || flags.Extent == nil {
		return doc, err
	}
	if !doc.Subject().UsesLand() {
		return doc, errors.New("extent rescales only land; for a dungeon, set dungeon-tile-size")
	}
	if err := doc.Land.ValidateSettings(); err != nil {
		return doc, s.reader.Explain(err)
	}
	if err := doc.Land.Load(ctx); err != nil {
		return doc, loadError(err)
	}
	doc = doc.Rescaled(*flags.Extent)
	if err := doc.Land.ValidateSettings(); err != nil {
		return doc, fmt.Errorf("at an extent of %g m, %w", *flags.Extent, err)
	}
	return doc, nil
}

// load is read, and also reads the files that the document needs.
func (s *source) load(ctx context.Context, args []string) (document.Document, error) {
	read, err := s.read(ctx, args)
	if err != nil {
		return read.Document, err
	}
	if err := read.Land.ValidateSettings(); err != nil {
		return read.Document, s.reader.Explain(err)
	}
	return read.Document, loadError(read.Subject().Load(ctx))
}

// loadValid is load for a command that builds all of the subject.
func (s *source) loadValid(ctx context.Context, args []string) (document.Document, error) {
	doc, err := s.load(ctx, args)
	if err != nil {
		return doc, err
	}
	return doc, s.reader.Explain(doc.Subject().Validate())
}

// loadError puts a failure to read a file in a command line's terms. An import needs no more than its file's name.
func loadError(err error) error {
	if in, ok := errors.AsType[*world.ItemError](err); ok && in.List == world.StepKey && in.Name == "import" {
		err = in.Err
	}
	missing, ok := errors.AsType[*format.MissingHintError](err)
	if !ok {
		return err
	}
	name, _, _ := strings.Cut(err.Error(), ": "+missing.Error())
	return fmt.Errorf("%s: %s; give --%s", name, missing.Reason(), strings.Join(missing.Keys(), " and --"))
}

// noteImport says which flags an import overrode, and what it took that nobody chose.
func (s *source) noteImport(land world.Recipe) {
	imported := land.Source()
	if imported == nil {
		return
	}
	name := strings.Join(imported.Paths, ", ")
	note := func(format string, args ...any) { fmt.Fprintf(os.Stderr, "terrainview: "+format+"\n", args...) }
	for _, e := range s.typed.Entries {
		if land.SourceOverrides(e.Key) {
			note("--%s had no effect, as %s keeps its own size, spacing and heights", e.Key, name)
		}
	}
	for _, line := range imported.Data().Notes {
		note("%s: %s", name, line)
	}
	if guess := guessOf(land); guess != "" {
		note("%s %s", name, guess)
	}
}

// guessOf says in one line what was taken for the scales that a recipe's Source does not give.
func guessOf(land world.Recipe) string {
	unscaled := land.Source().Data().Unscaled
	switch {
	case unscaled && land.GuessesSpacing():
		return fmt.Sprintf("has no scale, so its heights are taken as 0 to %g m and its samples as %g m apart; "+
			"--height or --import-range, and --tile-size, set those", land.Height, land.TileMetres())
	case unscaled:
		return fmt.Sprintf("has no scale, so its heights are taken as 0 to %g m; "+
			"--height or --import-range sets that", land.Height)
	case land.GuessesSpacing():
		return fmt.Sprintf("does not say how far apart its samples are, so they are taken as %g m; "+
			"--tile-size sets that", land.TileMetres())
	}
	return ""
}
