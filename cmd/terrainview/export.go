package main

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"terrainview/internal/document"
	"terrainview/internal/export"
)

// A job of over largeJob samples lets garbage grow by only largeJobGarbage percent of what
// it holds. That is nearly all grids, which cost the collector nothing to mark.
const largeJob, largeJobGarbage = 1 << 23, 10

// An exporter is one run of the export command.
type exporter struct {
	source    *source
	flags     *options[export.Request]
	output    string
	remembers bool
	allowed   []string
}

func exportCommand(source *source) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE] [settings] [-o OUT]",
		Short: "Write heights, maps, meshes or a recipe; OUT's extension picks the format",
		Example: `  terrainview export --resolution 1025 -o land.png
  terrainview export --preset island --max-error 0.5 -o island.glb
  terrainview export land.toml --for unity -o unity --remember
  terrainview export land.toml`,
	}
	e := &exporter{source: source, flags: addOptions[export.Request](cmd)}
	cmd.Flags().StringVarP(&e.output, "output", "o", "",
		"Writes to `OUT`, which is a folder with --for. Without it, runs the exports that FILE remembers.")
	cmd.Flags().BoolVar(&e.remembers, "remember", false, "Adds this export to those that FILE remembers.")
	cmd.Flags().StringArrayVar(&e.allowed, "allow", nil,
		"Lets the exports that FILE remembers write in `FOLDER`, as well as in its own.")
	source.lendTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if e.output == "" {
			return e.exportAgain(cmd, args)
		}
		return e.export(cmd, args)
	}
	return cmd
}

func isOneRecipe(args []string) bool { return len(args) == 1 && document.IsRecipe(args[0]) }

func (e *exporter) export(cmd *cobra.Command, args []string) error {
	request, err := e.flags.parse()
	switch {
	case err != nil:
		return err
	case len(e.allowed) > 0:
		return errors.New("allow does not apply with -o: it is for the exports that a recipe remembers")
	}
	request.Output, request.Inputs = e.output, args
	doc, err := e.source.load(cmd.Context(), args)
	if err != nil {
		return err
	}
	remembered := document.Export{Output: e.output, ExportSettings: request.ExportSettings}
	if _, given := e.source.typed.Lookup("resolution"); given {
		remembered.Resolution = doc.Land.Resolution
	}
	if err := e.checkRemembering(args, request, remembered); err != nil {
		return err
	}
	job, err := export.Plan(doc, request)
	if err != nil {
		return e.source.reader.Explain(err)
	}
	if err := runJob(cmd, job); err != nil {
		return err
	}
	e.source.noteImport(doc.Land)
	if e.remembers {
		return remember(args[0], remembered)
	}
	return nil
}

// checkRemembering refuses to remember an export that would come out otherwise the next time.
func (e *exporter) checkRemembering(args []string, request export.Request, remembered document.Export) error {
	switch {
	case !e.remembers:
		return nil
	case !isOneRecipe(args):
		return errors.New("remember needs FILE, a recipe to keep the export in")
	case request.Shard != (export.Shard{}):
		return errors.New("a recipe remembers a whole export, and not one shard")
	case e.source.changesMoreThan("resolution"):
		return errors.New("of the land's settings, an export remembers only resolution: put the others in the recipe")
	}
	return export.CanRemember(remembered)
}

// remember adds an export to the recipe at path.
func remember(path string, e document.Export) error {
	doc, err := document.Open(path)
	if err != nil {
		return err
	}
	doc.Remember(e)
	text, err := doc.Encode(document.Folder(path))
	if err != nil {
		return err
	}
	return export.WriteFile(path, func(file io.Writer) error {
		_, err := file.Write(text)
		return err
	})
}

// exportAgain runs the exports that a recipe remembers, once all of them are known to be allowed.
func (e *exporter) exportAgain(cmd *cobra.Command, args []string) error {
	const needsOutput = "export needs -o OUT, the file to write"
	if !isOneRecipe(args) || e.remembers || len(e.flags.typed.Entries) > 0 {
		return errors.New(needsOutput)
	}
	doc, err := e.source.load(cmd.Context(), args)
	if err != nil {
		return err
	}
	if len(doc.Exports) == 0 {
		return fmt.Errorf("%s, as %s remembers no exports; --remember adds one", needsOutput, args[0])
	}
	jobs, err := export.PlanRemembered(doc, args[0])
	if err != nil {
		return e.source.reader.Explain(err)
	}
	for _, job := range jobs {
		if strays := job.Strays(append(e.allowed, document.Folder(args[0]))...); len(strays) > 0 {
			return fmt.Errorf("%s would write %q, which is outside its folder or in a hidden one; "+
				"--allow FOLDER lets it", args[0], strays[0])
		}
	}
	for _, job := range jobs {
		if err := runJob(cmd, job); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Exported %q.\n", job.Output())
	}
	e.source.noteImport(doc.Land)
	return nil
}

// runJob shows a job's progress, and then its notes.
func runJob(cmd *cobra.Command, job *export.Job) error {
	if job.Samples() > largeJob {
		debug.SetGCPercent(largeJobGarbage)
	}
	progress, done := showProgress()
	notes, err := job.Run(cmd.Context(), progress)
	done()
	fmt.Fprint(cmd.OutOrStdout(), notes)
	return err
}
