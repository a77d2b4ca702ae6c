package export

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terrainview/internal/document"
)

// hostileName would end a string and start a node, if it were not escaped.
const hostileName = `é" [node name="X"] \ $TITLE`

// hostileFolder has no backslash, with which Godot would not open it.
const hostileFolder = `é" [node name="X"] $TITLE`

// hostileLand returns gentle land with all that a project can show, and the hostileName wherever one can be.
func hostileLand(t *testing.T, settings string) document.Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "land.toml")
	must(t, os.WriteFile(path, fmt.Appendf(nil, `format = 2
[[step]]
kind = "noise"
[[step]]
kind = "road"
points = [[20, 30], [110, 90], [180, 170]]
width = 6
[[biome]]
name = %q
color = "#3e6242"
trees = 0.5
`, hostileName), 0o666))
	return docOf(t, "height=25 sea-level=6 scale=14 rivers=true "+wooded+" "+settings, path)
}

var namedFile = regexp.MustCompile(`(?m)(?:" path=|preload\(|^#include |main_scene=)"(?:res://)?([^"]+)"`)

func TestAGodotProjectHasEachFileThatItNames(t *testing.T) {
	land := hostileLand(t, "tiles=30x20")
	for _, c := range []struct {
		doc      document.Document
		settings string
		tiles    int
	}{{land, "for=godot", 1}, {land, "for=godot split=3", 9}, {cave(t), "for=godot", 0}} {
		dir, _ := exportedDoc(t, c.doc, hostileFolder, c.settings)
		files := contents(t, dir)
		reached := nameSet{}
		for queue := []string{"project.godot"}; len(queue) > 0; queue = queue[1:] {
			text, found := files[queue[0]]
			if !found {
				t.Fatalf("%q has no %s", c.settings, queue[0])
			}
			reached.add(queue[0])
			for _, match := range namedFile.FindAllStringSubmatch(text, -1) {
				queue = append(queue, match[1])
			}
		}
		for name, text := range files {
			if strings.HasPrefix(name, "terrain") && !reached.has(name) {
				t.Errorf("with %q, nothing names %s", c.settings, name)
			}
			if strings.HasSuffix(name, ".csv") && files[name+".import"] == "" {
				t.Errorf("Godot would take %s for translations", name)
			}
			if !strings.HasSuffix(name, ".res") && strings.Contains(text, `[node name="X"]`) {
				t.Errorf("%s has a name that is not escaped", name)
			}
		}
		if got := strings.Count(files["terrain.tscn"], "instance="); got != c.tiles {
			t.Errorf("%q has %d tiles, want %d", c.settings, got, c.tiles)
		}
	}
}

func TestExportingAgainForGodotKeepsTheUsersProject(t *testing.T) {
	dir, _ := exported(t, recipeOf(t, "seed=1"), "out", "for=godot split=2")
	for _, name := range []string{"project.godot", "main.tscn", "enemy.gd"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666))
	}
	must(t, os.Chmod(filepath.Join(dir, "main.tscn"), 0o444))
	must(t, os.Remove(filepath.Join(dir, "player.tscn")))

	for _, doc := range []document.Document{docOf(t, ""), docOf(t, "seed=2"), cave(t)} {
		job, err := Plan(doc, requestOf(t, dir, "for=godot"))
		must(t, err)
		_, err = job.Run(t.Context(), nil)
		must(t, err)
		fresh, _ := exportedDoc(t, doc, "out", "for=godot")
		want := contents(t, fresh)
		maps.Copy(want, map[string]string{"project.godot": "mine", "main.tscn": "mine", "enemy.gd": "mine"})
		wantContents(t, dir, want)
	}
}

func TestShardsMakeTheSameGodotProject(t *testing.T) {
	doc := hostileLand(t, "tiles=30x20")
	want, _ := exportedDoc(t, doc, "out", "for=godot split=2 range=-50,100")
	dir := filepath.Join(t.TempDir(), "out")
	for _, shard := range []string{"2/2", "1/2"} {
		job, err := Plan(doc, requestOf(t, dir, "for=godot split=2 range=-50,100 shard="+shard))
		must(t, err)
		_, err = job.Run(t.Context(), nil)
		must(t, err)
	}
	wantContents(t, dir, contents(t, want))
}

func TestADungeonIsForGodotAlone(t *testing.T) {
	for want, request := range map[string]Request{
		"for unity as one .glb": {Output: filepath.Join(t.TempDir(), "out"), For: Unity},
		"fills a folder":        {Output: filepath.Join(t.TempDir(), "a.glb"), For: Godot},
		"split does not apply":  {Output: filepath.Join(t.TempDir(), "out"), For: Godot, Split: 2},
	} {
		_, err := Plan(cave(t), request)
		wantError(t, err, want)
	}
}

func BenchmarkGodotProject(b *testing.B) {
	recipe := recipeOf(b, "tiles=200 resolution=2049")
	for b.Loop() {
		must(b, tryExport(b, recipe, requestOf(b, b.TempDir(), "for=godot")))
	}
}
