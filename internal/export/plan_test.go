package export

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terrainview/internal/document"
	"terrainview/internal/setting"
	"terrainview/terrain/world"
)

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "folder.png"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "locked.csv.json"), nil, 0o444))
	for _, c := range []struct{ land, name, settings, want string }{
		{"", "a.jpg", "", "must end in one of .png .r16"},
		{"", "a.r32", "map=normal", "must end in one of .png,"},
		{"", "a.r32", "range=0,99", "range does not apply"},
		{"", "a.png", "map=slope range=0,99", "range does not apply"},
		{"", "a.png", "range=5,5", "MIN below MAX"},
		{"", "a.png", "max-error=1", "max-error does not apply"},
		{"", "a.toml", "split=2", "split does not apply"},
		{"", "a.json", "map=regions split=2", "split does not apply"},
		{"", "a.png", "shard=1/2", "shard does not apply"},
		{"", "out", "for=unity map=color", "map does not apply"},
		{"", "out", "for=unreal split=200", "too many"},
		{"", "a.png", "for=unity", "fills a folder"},
		{"", "locked.csv.json", "for=unity", "fills a folder"},
		{"tile-size=0.01", "out", "for=godot", "0.25 to 100 m"},
		{"tiles=30x4", "a.png", "split=5", "split must be at most 4"},
		{"", "a.png", "split=2 shard=1/5", "more than the 4 tiles"},
		{"tiles=16385", "a.png", "", "16384"},
		{"tiles=32769", "a.png", "split=2", "split must be at least 3"},
		{"tiles=16385", "a.png", "map=curvature split=2", "need a range"},
		{"tiles=32769", "a.png", "split=2 shard=1/2", "split must be at least 3"},
		{"tiles=16384", "a.stl", "", "4 GiB"},
		{"tiles=16385 erosion=0.5 erosion-grid=map", "a.png", "split=2 shard=1/2", "erosion needs the whole map"},
		{"tiles=16385 rivers=true erosion-grid=map", "a.png", "split=2 shard=1/2", "rivers needs the whole map"},
		{"tiles=16385 erosion-grid=map", "a.png", "map=flow split=2 shard=1/2", "flow needs the whole map"},
		{"", "missing/a.png", "", "missing does not exist"},
		{"", "missing/out", "for=unity", "missing does not exist"},
		{"", "folder.png", "", "it is a folder"},
		{"", "locked.csv", "", "locked.csv.json: it is read-only"},
	} {
		_, err := Plan(docOf(t, c.land), requestOf(t, filepath.Join(dir, c.name), c.settings))
		wantError(t, err, c.want)
	}
	_, err := Plan(
		docOf(t, "tiles=32768 smooth=true"),
		requestOf(t, filepath.Join(dir, "a.png"), "map=normal split=2 shard=1/4"),
	)
	must(t, err)
	// A shard of a smaller map makes all of it, if a step needs that.
	whole := docOf(t, "erosion=0.5 rivers=true normalize=true erosion-grid=map")
	_, err = Plan(whole, requestOf(t, filepath.Join(dir, "a.png"), "split=2 shard=1/2"))
	must(t, err)
}

func TestExportNeverOverwritesItsInput(t *testing.T) {
	heights, _ := exported(t, world.Default(), "a.png", "")
	dir, imported := filepath.Dir(heights), opened(t, heights)
	recipePath := filepath.Join(dir, "a.toml")
	must(t, os.WriteFile(recipePath, []byte("seed = 1"), 0o666))
	must(t, os.Symlink("a.png", filepath.Join(dir, "link.png")))
	must(t, os.Link(heights, filepath.Join(dir, "tile_x1_y0.png")))
	for name, settings := range map[string]string{
		"a.png": "map=color", "a.png.json": "map=rivers", "link.png": "", "tile.png": "split=2", "a.toml": "",
	} {
		r := requestOf(t, filepath.Join(dir, name), settings)
		r.Inputs = []string{recipePath}
		_, err := Plan(withLand(imported), r)
		wantError(t, err, "own input")
	}
}

func TestUsesAndExtensions(t *testing.T) {
	for _, c := range []struct{ name, settings, uses, usual string }{
		{"a.png", "", "map for range split", ".png"},
		{"a.R32", "", "map for split", ".png"},
		{"a.r32", "split=2", "map for range split shard", ".png"},
		{"a.glb", "", "map for max-error vertex-colors tree-nodes split", ".png"},
		{"a.svg", "map=regions", "map for", ".json"},
		{"", "map=trees", "map for", ".csv"},
		{"a.csv", "map=trees", "map for split", ".csv"},
		{"out", "for=unity", "for range split", ""},
	} {
		r := requestOf(t, c.name, c.settings)
		var used []string
		for _, field := range setting.Of(&r) {
			if r.Uses(document.Default(), field.Key) {
				used = append(used, field.Key)
			}
		}
		if usual := append(r.Extensions(document.Default()), "")[0]; !slices.Equal(used, strings.Fields(c.uses)) ||
			usual != c.usual {
			t.Errorf("%s %s uses %v, and is usually %q", c.name, c.settings, used, usual)
		}
	}
}

func TestKeysAreNotTheRecipes(t *testing.T) {
	for _, field := range setting.Of(new(Request)) {
		_, err := document.Flags().Find(field.Key)
		wantError(t, err, "unknown setting")
	}
}

func FuzzShard(f *testing.F) {
	for _, seed := range []string{"", "1/4", "4/4", "0/4", "5/4", "0/0", "-1/-1", "1", "1/2/3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var shard, again Shard
		if shard.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, err := shard.MarshalText()
		must(t, err)
		must(t, again.UnmarshalText(written))
		if again != shard || text != "" && (shard.Index < 1 || shard.Index > shard.Count) {
			t.Errorf("%q gave %v, and then %v", text, shard, again)
		}
	})
}

func BenchmarkPlan(b *testing.B) {
	recipe := recipeOf(b, alive)
	for name, settings := range map[string]string{"a.png": "", "tiles.png": "split=8", "out": "for=unreal"} {
		b.Run(name, func(b *testing.B) {
			r := requestOf(b, filepath.Join(b.TempDir(), name), settings)
			for b.Loop() {
				_, err := Plan(withLand(recipe), r)
				must(b, err)
			}
		})
	}
}
