package render

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/render/view"
	"terrainview/shaders"
)

var conditions = regexp.MustCompile(`(?:#ifn?def |defined\()(\w+)`)

// Each program is tried at each quality with no switch on and with all, and at the highest with each alone.
func TestEveryShaderIsValidGLSL330(t *testing.T) {
	testtool.Need(t, "glslangValidator")
	programs, err := filepath.Glob("../shaders/*.vert")
	if err != nil || len(programs) == 0 {
		t.Fatal("no shaders:", err)
	}
	for _, path := range programs {
		name := strings.TrimSuffix(filepath.Base(path), ".vert")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := func(extension string, defines []string) string {
				text, err := shaders.Source(name+extension, defines...)
				if err != nil {
					t.Fatal(err)
				}
				return text
			}
			switches := map[string]bool{}
			for _, match := range conditions.FindAllStringSubmatch(source(".vert", nil)+source(".frag", nil), -1) {
				// The tiers decide these.
				if name := match[1]; !strings.HasSuffix(name, "DETAIL") && name != "CLOUD_WISPS" {
					switches[name+" 0.5"] = true
				}
			}
			all := slices.Collect(maps.Keys(switches))

			var files []string
			for quality, tier := range tiers {
				variants := [][]string{nil, all}
				if quality == view.High {
					variants = slices.AppendSeq(variants, slices.Chunk(all, 1))
				}
				for _, variant := range variants {
					dir := t.TempDir()
					for _, extension := range []string{".vert", ".frag"} {
						files = append(files, filepath.Join(dir, name+extension))
						text := source(extension, slices.Concat(constants, tier.defines, variant))
						if err := os.WriteFile(files[len(files)-1], []byte(text), 0o644); err != nil {
							t.Fatal(err)
						}
					}
				}
			}
			if report, err := exec.Command("glslangValidator", files...).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, report)
			}
		})
	}
}

var literalEdges = regexp.MustCompile(`smoothstep\((-?[\d.]+), (-?[\d.]+),`)

// GLSL leaves smoothstep undefined for falling edges, and the validator lets them pass.
func TestSmoothstepEdgesRise(t *testing.T) {
	paths, _ := filepath.Glob("../shaders/*.*")
	calls := 0
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range literalEdges.FindAllStringSubmatch(string(source), -1) {
			calls++
			low, _ := strconv.ParseFloat(call[1], 64)
			if high, _ := strconv.ParseFloat(call[2], 64); low >= high {
				t.Errorf("%s has %s", path, call[0])
			}
		}
	}
	if calls == 0 {
		t.Error("no calls were found")
	}
}
