package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"terrainview/internal/export"
)

// A job of over largeJob samples lets garbage grow by only largeJobGarbage percent of what
// it holds. That is nearly all grids, which cost the collector nothing to mark.
const largeJob, largeJobGarbage = 1 << 23, 10

func exportCommand(source *source) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE] [settings] -o OUT",
		Short: "Write heights, maps, meshes or a recipe; OUT's extension picks the format",
		Example: `  terrainview export --resolution 1025 -o land.png
  terrainview export --preset island --max-error 0.5 -o island.glb
  terrainview export land.toml --for unity -o unity`,
	}
	var output string
	flags := addOptions[export.Request](cmd)
	addOutputFlag(cmd, &output, "Writes to `OUT`, which is a folder with --for.")
	source.lendTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		request, err := flags.parse()
		if err != nil {
			return err
		}
		doc, err := source.load(cmd.Context(), args)
		if err != nil {
			return err
		}
		request.Output, request.Inputs = output, args
		job, err := export.Plan(doc, request)
		if err != nil {
			return source.reader.Explain(err)
		}
		if job.Samples() > largeJob {
			debug.SetGCPercent(largeJobGarbage)
		}
		progress, done := showProgress()
		notes, err := job.Run(cmd.Context(), progress)
		done()
		if err != nil {
			return err
		}
		source.noteImport(doc.Land)
		fmt.Fprint(cmd.OutOrStdout(), notes)
		return nil
	}
	return cmd
}
