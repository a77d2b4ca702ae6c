package export

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// runUntil runs an export, and calls stop as it comes to its sixth tile.
func runUntil(ctx context.Context, t *testing.T, land, path, settings string, stop func()) (notes string, err error) {
	job, err := Plan(docOf(t, land), requestOf(t, path, settings))
	must(t, err)
	return job.Run(ctx, func(doing string, _ float64) {
		if doing == "tile 6 of 9" {
			stop()
		}
	})
}

// wantResumed runs an export to its end, and checks how many tiles it kept and that it is as a fresh one.
func wantResumed(t *testing.T, land, path, settings, kept string) {
	t.Helper()
	notes, err := runUntil(t.Context(), t, land, path, settings, func() {})
	must(t, err)
	if !strings.Contains(notes, kept) || kept == "" && notes != "" {
		t.Errorf("the notes are %q, want %q", notes, kept)
	}
	fresh, _ := exported(t, recipeOf(t, land), filepath.Base(path), settings)
	if !maps.Equal(allContents(t, filepath.Dir(path)), allContents(t, filepath.Dir(fresh))) {
		t.Error("the files are not those of a fresh export")
	}
}

func TestKilledExportGoesOn(t *testing.T) {
	const variable = "EXPORT_TEST_OUTPUT"
	if path := os.Getenv(variable); path != "" {
		_, err := runUntil(t.Context(), t, strip, path, "split=3", func() {
			self, err := os.FindProcess(os.Getpid())
			must(t, err)
			must(t, self.Kill())
			select {}
		})
		t.Fatalf("the export ended, with %v", err)
	}
	path := filepath.Join(t.TempDir(), "a.r16")
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+path)
	if child.Run() == nil {
		t.Fatal("the export was not killed")
	}
	before, err := os.Stat(tilePath(path, 1, 1))
	must(t, err)
	wantResumed(t, strip, path, "split=3", "finished 5 of the 9")
	if after, err := os.Stat(tilePath(path, 1, 1)); err != nil || !os.SameFile(before, after) {
		t.Errorf("a finished tile was made again: %v", err)
	}
}

func TestOnlySoundTilesOfTheSameJobAreKept(t *testing.T) {
	for name, c := range map[string]struct {
		land, settings, kept string
		damage               func(tile string) error
	}{
		"another recipe":  {land: "seed=7"},
		"another request": {settings: "range=-99,199"},
		"another map":     {settings: "map=slope"},
		"a changed byte": {kept: "finished 4 of", damage: func(tile string) error {
			data := read(t, tile)
			data[len(data)/2]++
			return os.WriteFile(tile, data, 0o666)
		}},
		"a short file":   {kept: "finished 4 of", damage: func(tile string) error { return os.Truncate(tile, 9) }},
		"a missing file": {kept: "finished 4 of", damage: os.Remove},
		"a lost sidecar": {kept: "finished 4 of", damage: func(tile string) error { return os.Remove(tile + ".json") }},
		"empty manifests": {damage: func(tile string) (err error) {
			parts, _ := filepath.Glob(filepath.Join(filepath.Dir(tile), ".terrainview.*"))
			for _, part := range parts {
				err = errors.Join(err, os.Truncate(part, 0))
			}
			return err
		}},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.png")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if _, err := runUntil(ctx, t, strip, path, "split=3", cancel); !errors.Is(err, context.Canceled) {
				t.Fatalf("the export ended with %v", err)
			}
			if c.damage != nil {
				must(t, c.damage(tilePath(path, 1, 0)))
			}
			wantResumed(t, strip+" "+c.land, path, "split=3 "+c.settings, c.kept)
		})
	}
}
