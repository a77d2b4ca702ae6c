//go:build cgo && linux

package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terrainview/internal/document"
	"terrainview/internal/export"
	"terrainview/internal/setting"
	"terrainview/internal/testtool"
	"terrainview/internal/texture"
	"terrainview/internal/xvfb"
	"terrainview/noise"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md")

var codeBlock = regexp.MustCompile("(?ms)^```(sh|toml)\n(.*?)^```")

// prelude closes each window after a moment, and has make check a target without building it.
const prelude = `set -e
terrainview() {
	case $1 in
	export | render | texture | bench | presets | completion | --help | --version) command terrainview "$@" ;;
	*) timeout --preserve-status 2 terrainview "$@" ;;
	esac
}
make() { command make -C "$REPOSITORY" --dry-run "$@" >/dev/null; }
`

// srtmTile stands in for the download that the docs start from. Its land starts so many samples to the east.
func srtmTile(east int) (tile []byte) {
	for i := range 1201 * 1201 {
		x, z := float64(east+i%1201), float64(i/1201)
		tile = binary.BigEndian.AppendUint16(tile, uint16(900+800*math.Sin(x/90)*math.Cos(z/70)))
	}
	return tile
}

func TestEveryCommandAndRecipeInTheDocsWorks(t *testing.T) {
	testtool.Need(t, "parallel")
	xvfb.Start(t)
	repository, _ := filepath.Abs("../..")
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(repository, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			testtool.Must(t, err)
			dir := t.TempDir()
			for i, name := range []string{"N45E006.hgt", "N45E007.hgt"} {
				testtool.Must(t, os.WriteFile(filepath.Join(dir, name), srtmTile(1200*i), 0o644))
			}
			for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
				script := prelude + block[2]
				if block[1] == "toml" {
					script = "cat >land.toml <<'END'\n" + block[2] + "END\n" +
						"terrainview export land.toml -o land-checked.toml"
				}
				shell := exec.Command("bash", "-c", script)
				shell.Dir = dir
				shell.Env = append(os.Environ(), "REPOSITORY="+repository, "XDG_CONFIG_HOME="+dir)
				if output, err := shell.CombinedOutput(); err != nil {
					t.Errorf("%s%v: %s", block[2], err, output)
				}
			}
		})
	}
}

const referenceHead = `# Settings

<!-- Generated from the declarations by: go test ./cmd/terrainview -run Reference -update -->

Each setting has one name, which is its flag (` + "`--tile-size 5`" + `) and its recipe key (` + "`tile-size = 5`" + `).
[Recipes](recipes.md) explains steps, masks, lists and ` + "`auto`" + `.
`

func writeTable(page *strings.Builder, heading string, fields setting.Fields) {
	fmt.Fprintf(page, "\n%s\n\n| Setting | Default | Takes | Meaning |\n|---|---|---|---|\n", heading)
	for _, f := range fields {
		fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", f.Key, f, f.Allowed(), f.Help)
	}
}

// writeSettings describes some settings, and the items of their lists. Those of noise are told only once.
func writeSettings(page *strings.Builder, heading string, fields setting.Fields, isNoise bool) {
	noiseFields := setting.Of(new(noise.Defaults()))
	var own setting.Fields
	var prefixes []string
	for _, f := range fields {
		i := slices.IndexFunc(noiseFields, func(n setting.Field) bool { return n.Help == f.Help })
		switch {
		case i < 0 || isNoise && f.Key == noiseFields[i].Key:
			own = append(own, f)
		case noiseFields[i].Key == "scale":
			prefixes = append(prefixes, strings.TrimSuffix(f.Key, "scale"))
		}
	}
	writeTable(page, heading, own)
	for _, prefix := range prefixes {
		if prefix == "" {
			page.WriteString("\nIt also takes the settings of [noise](#noise) down to `wave`, " +
				"and a `seed` to mix with the recipe's.\n")
		} else {
			const note = "\nWith `%s` in front, the settings down to `wave` set the noise that it fades in by.\n"
			fmt.Fprintf(page, note, prefix)
		}
	}
	for _, list := range own.Filter(func(f setting.Field) bool { return f.Kind == setting.List }) {
		writeSettings(page, "#### Each `"+list.Key+"`", list.Default().Append(), false)
	}
}

func TestTheSettingsReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(referenceHead)
	var names []string
	groups := map[string]setting.Fields{}
	for _, f := range new(document.Default()).Fields() {
		if groups[f.Group] == nil {
			names = append(names, f.Group)
		}
		groups[f.Group] = append(groups[f.Group], f)
	}
	for _, name := range names {
		writeTable(&page, "## "+name, groups[name])
	}
	const stepsHeading = "## Steps\n\nEvery `[[step]]` has a `kind`, the settings of that kind, and these."
	writeTable(&page, stepsHeading, setting.Of(new(step.Step)))
	for _, kind := range step.Kinds() {
		op, _ := step.New(kind.Name)
		heading := fmt.Sprintf("### `%s`\n\n%s", kind.Name, kind.Summary)
		if fields := setting.Of(op); len(fields) > 0 {
			writeSettings(&page, heading, fields, kind.Name == "noise")
		} else {
			fmt.Fprintf(&page, "\n%s It has no settings.\n", heading)
		}
	}
	writeSettings(&page, "## Masks\n\nEach `[[mask]]` has these.", setting.Of(new(step.NewMask(""))), false)
	materials := setting.Of(new(world.NewMaterial("")))
	writeSettings(&page, "## Materials\n\nEach `[[material]]` has these.", materials, false)
	page.WriteString("\n## Rasters\n\n| Name | Unit | Meaning |\n|---|---|---|\n")
	for _, raster := range step.Rasters() {
		fmt.Fprintf(&page, "| `%s` | %s | %s |\n", raster.Name, raster.Unit, raster.Summary)
	}
	writeTable(&page, "## Flags that are not stored", setting.Of(new(scaleFlags)))
	writeTable(&page, "## Flags of `export`", setting.Of(new(setting.Defaults[export.Request]())))
	writeTable(&page, "## Flags of `render`", setting.Of(new(setting.Defaults[renderOptions]())))
	writeTable(&page, "## Flags of `bench`", setting.Of(new(setting.Defaults[benchOptions]())))
	writeTable(&page, "## Flags of `texture`", setting.Of(new(setting.Defaults[texture.Params]())))

	const path = "../../docs/settings.md"
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != page.String() {
		t.Error("docs/settings.md is out of date; run this test with -update")
	}
}
