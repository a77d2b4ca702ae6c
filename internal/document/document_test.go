package document

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"terrainview/assets"
	"terrainview/internal/setting"
	"terrainview/internal/testrecipe"
	"terrainview/internal/testtool"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

var update = flag.Bool("update", false, "add new settings to the pinned defaults")

func write(t *testing.T, path, text string) string {
	t.Helper()
	testtool.Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	testtool.Must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func decode(t *testing.T, text string) Document {
	t.Helper()
	d, err := Decode([]byte(strings.ReplaceAll(text, "; ", "\n")), "")
	testtool.Must(t, err)
	return d
}

func encode(t *testing.T, d Document) string {
	t.Helper()
	text, err := d.Encode("")
	testtool.Must(t, err)
	return string(text)
}

// withFlags applies flags, each as "key=value", to a recipe.
func withFlags(t *testing.T, recipe string, flags ...string) Document {
	t.Helper()
	r, table := NewReader(), new(setting.Table)
	testtool.Must(t, r.Text([]byte(strings.ReplaceAll(recipe, "; ", "\n")), ""))
	for _, flag := range flags {
		key, value, _ := strings.Cut(flag, "=")
		table.Add(key, value)
	}
	testtool.Must(t, r.Flags(table))
	return r.Document()
}

// stack lists the kinds of step, with the muted ones in brackets.
func stack(d Document) string {
	var kinds []string
	for _, s := range d.Land.Steps {
		kind := s.Op.Kind().Name
		if s.Muted {
			kind = "(" + kind + ")"
		}
		kinds = append(kinds, kind)
	}
	return strings.Join(kinds, " ")
}

// A file leaves out defaults, so changing one would change saved terrain. New settings may be added.
func TestPinnedDefaults(t *testing.T) {
	var text strings.Builder
	var describe func(prefix string, fields setting.Fields)
	describe = func(prefix string, fields setting.Fields) {
		for _, f := range fields {
			fmt.Fprintf(&text, "%s%s: %s\n", prefix, f.Key, f)
			if f.Kind == setting.List {
				describe(prefix+f.Key+".", f.Default().Append())
			}
		}
	}
	describe("", Flags())
	for _, kind := range step.Names() {
		op, _ := step.New(kind)
		describe("step."+kind+".", setting.Of(op))
	}
	describe("mask.", setting.Of(new(step.NewMask(""))))

	const path = "testdata/defaults.txt"
	if *update {
		write(t, path, text.String())
	}
	want, err := os.ReadFile(path)
	testtool.Must(t, err)
	for line := range strings.Lines(string(want)) {
		if !strings.Contains("\n"+text.String(), "\n"+line) {
			t.Errorf("no longer so: %s", line)
		}
	}
}

func TestEachPresetIsValidAndHasAThumbnail(t *testing.T) {
	for _, preset := range assets.Presets() {
		d, err := Preset(preset.Name)
		testtool.Must(t, errors.Join(err, d.Subject().Validate()))
		_, err = fs.Stat(assets.Thumbnails, "thumbnails/"+preset.Name+".png")
		if err != nil || preset.Description == "" {
			t.Errorf("%s: %q, %v", preset.Name, preset.Description, err)
		}
		land, err := world.Preset(preset.Name)
		if _, isLand := d.Subject().(Land); isLand != (err == nil) || isLand && !land.Equal(d.Land) {
			t.Errorf("%s is another land in package world: %v", preset.Name, err)
		}
	}
}

func TestShorthandSetsTheFirstStepOrAddsItAtItsUsualPlace(t *testing.T) {
	const twice = "[[step]]; kind = 'noise'; [[step]]; kind = 'erosion'; " +
		"[[step]]; kind = 'terraces'; [[step]]; kind = 'erosion'"
	for _, c := range []struct{ recipe, flags, want string }{
		{"seed = 1", "erosion=0.6", "noise erosion"},
		{"trees = true; rivers = true; island = 1", "smooth=true", "noise island smooth rivers trees"},
		{"seed = 1", "normalize=true erosion=0.5", "noise normalize erosion normalize"},
		{"normalize = true; erosion = 1", "normalize=false", "noise erosion"},
		{"smooth = false; erosion = 0", "river-width=2", "noise (rivers)"},
		{"[[layer]]; [[layer]]", "layer=scale=3 import=a.tif", "(noise) import noise"},
		{"scale = 3", "import=a.tif", "(noise) import"},
		{"step = []", "cliffs=0.2", "cliffs"},
		{twice, "island=1 rivers=true", "noise island erosion terraces erosion rivers"},
		{twice, "step=kind=noise step=kind=smooth", "noise smooth"},
	} {
		if got := stack(withFlags(t, c.recipe, strings.Fields(c.flags)...)); got != c.want {
			t.Errorf("%s with %s: got %s, want %s", c.recipe, c.flags, got, c.want)
		}
	}
	steps := withFlags(t, twice, "erosion=0.1").Land.Steps
	first, second := steps[1].Op.(*step.Erosion), steps[3].Op.(*step.Erosion)
	if first.Strength != 0.1 || second.Strength != 0.6 {
		t.Errorf("the erosions are %g and %g", first.Strength, second.Strength)
	}
}

func TestEveryKeyOfShorthandHasOneOwner(t *testing.T) {
	for _, shorthand := range Shorthands() {
		for _, f := range setting.Of(neutral(shorthand.Name).Op) {
			if _, found := shorthand.Fields.Lookup(f.Key); !found && !f.Local && !shorthand.Drawn {
				t.Errorf("%s of %s is taken, so it must be renamed or tagged as local", f.Key, shorthand.Name)
			}
		}
	}
}

func TestADungeonHasASizeOfItsOwn(t *testing.T) {
	const island = "tiles = 64; tile-size = 50"
	size := func(d Document) string { return fmt.Sprint(d.Dungeon.Tiles, d.Dungeon.TileSize, d.Land.TileCount()) }
	after := withFlags(t, island, "dungeon=bsp")
	for _, c := range []struct {
		d    Document
		want string
	}{
		{after, "[81 55] 3 [64 64]"},
		{decode(t, encode(t, after)), "[81 55] 3 [64 64]"},
		{withFlags(t, island, "dungeon=bsp", "tiles=30"), "[30 30] 3 [64 64]"},
		{withFlags(t, "format = 2; "+island+"; dungeon = 'cave'"), "[64 64] 50 [20 20]"},
	} {
		if got := size(c.d); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestRecipesAsPeopleSaveThem(t *testing.T) {
	const clean = "format = 2\ntiles = [30, 20]\n\n[[step]]\nkind = \"noise\"\nnoise = \"simplex\"\nscale = 12.0\n\n" +
		"[[step]]\nkind = \"noise\"\nblend = \"max\"\n\n[[step]]\nkind = \"rivers\"\n"
	want := withFlags(t, "noise = 'simplex'", "scale=12", "tiles=30x20", "layer=blend=max", "rivers=true")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\ufeff" + clean, "UTF-16": utf16,
		"shorthand": "format = 2\nnoise='Simplex'\n\tscale = 12\ntiles = \"30x20\"\n" +
			"layer = [{blend = \"max\"}]\nrivers = true",
		"inline": "tiles = '30x20'\nstep = [{kind = 'Noise', noise = 'simplex', scale = 12}, " +
			"{blend = 'max', kind = 'noise'}, {kind = 'rivers', rivers = true}]",
	} {
		if got, err := Decode([]byte(text), ""); err != nil || !got.Equal(want) {
			t.Errorf("%s: %v\n%s", name, err, encode(t, got))
		}
	}
}

func TestBadRecipesNameTheLineAndTheCause(t *testing.T) {
	const noise, a = "[[step]]; kind = 'noise'; ", "[[mask]]; name = 'a'; "
	for _, c := range [][2]string{
		{"format = 3; future = true", "line 1: the recipe has format version 3"},
		{"# nothing yet", "the recipe is empty"},
		{"format = 'one'", "line 1: format must be"},
		{"format = 1; " + noise, "line 1: format 1 has no [[step]]"},
		{"seed = 1; octave = 3", `line 2: unknown setting "octave" (did you mean "octaves"?)`},
		{"amplitude = 3", "line 1: amplitude is a setting of the noise step"},
		{"octaves = 476", "line 1: octaves must be a whole number from 1 to 20"},
		{"seed = 18446744073709551616", "line 1: seed must be a whole number from"},
		{"; scale = 8,5", "line 2: scale must be"},
		{"rivers = 7", "line 1: rivers must be true or false"},
		{"[[layer]]; blend = 'screen'", "line 2: layer 1: blend must be one of"},
		{"[layer]; blend = 'max'", "line 1: layer must be a list of tables, each headed [[layer]]"},
		{noise + "[[step]]; scale = 3", "line 3: step 2: it needs a kind"},
		{noise + "[[step]]; kind = 'erosoin'", `line 4: step 2: unknown kind "erosoin" (did you mean "erosion"?)`},
		{noise + "octaves = 2; sclae = 3", `line 4: step 1 (noise): unknown setting "sclae" (did you mean "scale"?)`},
		{noise + "sea-level = 3", "line 3: step 1 (noise): sea-level is not a setting here; move it to the top"},
		{a + "erosion = 0.5", "line 3: mask 1 (a): erosion is not a setting here; move it to the top"},
		{a + "poligon = []", `line 3: mask 1 (a): unknown setting "poligon" (did you mean "polygon"?)`},
		{"[[mask]]; slope = [1, 2]", "line 1: mask 1: it needs a name"},
		{a + "raster = 'fl'", `line 3: mask 1 (a): raster: unknown raster "fl" (did you mean "flow"?)`},
		{
			"island = 1; " + noise + "where = 'towm'; [[mask]]; name = 'town'",
			`line 4: step 1 (noise): where: unknown mask "towm" (did you mean "town"?)`,
		},
		{a + "polygon = [[0, 0], [1, 1]]", "line 3: mask 1 (a): polygon needs at least 3 points, not 2"},
		{"seed = 1; [[layer]]; where = 'x'", `line 3: step 2 (noise): where: unknown mask "x"`},
		{
			"[[step]]; kind = 'ridge'; points = [[0, 0], [9, 9], [20, 9]]; level = [1, 2]",
			"line 4: step 1 (ridge): level",
		},
		{a + a, "line 4: mask 2 (a): an earlier mask has the same name"},
		{a + "where = 'a'", "line 3: mask 1 (a): where makes it depend on itself: a → a"},
		{
			a + "where = 'b'; [[mask]]; name = 'b'; except = 'a'",
			"line 6: mask 2 (b): except makes it depend on itself: b → a → b",
		},
		{strings.Repeat(noise, world.MaxSteps+1), "a recipe may have at most 1000 steps, not 1001"},
		{strings.Repeat("#", MaxBytes+1), "a recipe may have at most 64 MiB"},
	} {
		r := NewReader()
		err := r.Text([]byte(strings.ReplaceAll(c[0], "; ", "\n")), "")
		if err == nil {
			err = r.Explain(r.Document().Subject().Validate())
		}
		if err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.60q:\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestCommentsSurviveMigratingAndReordering(t *testing.T) {
	d := decode(t, `# My island

format = 1 # old
# Big shapes
scale = 8
seed = 7 # lucky
# Not yet
rivers = false
terraces = 5 # like rice fields

# Pebbles
[[layer]]
scale = 2 # small
# The end`)
	slices.Reverse(d.Land.Steps[2:])
	const want = `# My island

format = 2 # old
seed = 7 # lucky

[[step]]
kind = 'noise'
noise = 'perlin'
# Big shapes
scale = 8
octaves = 4
persistence = 0.6
lacunarity = 2.5

# Pebbles
[[step]]
kind = 'noise'
noise = 'perlin'
scale = 2 # small
octaves = 4
persistence = 0.6
lacunarity = 2.5
blend = 'add'

[[step]]
# Not yet
kind = 'rivers'
muted = true

[[step]]
kind = 'terraces'
terraces = 5 # like rice fields

# The end
`
	if got := encode(t, d); got != want {
		t.Errorf("got\n%s", got)
	}
	if again := decode(t, want); !again.Equal(d) {
		t.Errorf("it came back as\n%s", encode(t, again))
	}
}

func TestRandomDocumentsSurviveSavingAndCopyingAsACommand(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := Default()
		testrecipe.Scramble(d.Fields(), random, 0.3)
		d.Land = testrecipe.Random(random)
		saved := encode(t, d)
		if again, err := Decode([]byte(saved), ""); err != nil || !again.Equal(d) {
			t.Fatalf("seed %d did not survive saving: %v\n%s\ncame back as\n%s", seed, err, saved, encode(t, again))
		}
		listed := d.topLevel()
		d.Land.AddLists(listed)
		r := NewReader()
		if err := r.Flags(typedAgain(listed)); err != nil || !r.Document().Equal(d) {
			t.Fatalf("seed %d did not survive as flags: %v\n%s", seed, err, d.Command())
		}
	}
}

func TestCommandUsesShorthandWhereThatGivesTheSameSteps(t *testing.T) {
	for _, c := range [][2]string{
		{
			"smooth = true; lod = false; seed = -1; [[biome]]; name = \"Bob's\"",
			`--seed -1 --erosion-grid map --lod=false --smooth --biomes=false --biome 'name="Bob'\''s"'`,
		},
		{
			"format = 2; normalize = true; erosion = 0.6; [[layer]]; scale = 2",
			"--normalize --erosion 0.6 --layer scale=2",
		},
		{
			"[[step]]; kind = 'smooth'; [[step]]; kind = 'noise'",
			"--step kind=smooth --step 'kind=noise noise=perlin blend=add'",
		},
	} {
		if got := decode(t, c[0]).Command(); got != "terrainview "+c[1] {
			t.Errorf("got  %s\nwant terrainview %s", got, c[1])
		}
	}
}

func FuzzRecipe(f *testing.F) {
	for _, preset := range assets.Presets() {
		f.Add(string(preset.Text))
	}
	f.Add("# a\n\nrivers = true # b\n" +
		"[[mask]]\nname = 'a'\npolygon = [[0, 0], # c\n[1, 1], [2, 0]]\n" +
		"[[layer]]\nwhere = 'a'\n")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := Decode([]byte(text), "")
		if err != nil || len(d.Land.Paths()) > 0 {
			return
		}
		_ = d.Subject().Validate() // it may refuse, but must not panic
		first := encode(t, d)
		again, err := Decode([]byte(first), "")
		if err != nil || !again.withoutComments().Equal(d.withoutComments()) {
			t.Errorf("%s came back as %s: %v", first, encode(t, again), err)
		}
	})
}

func TestARecipeFindsItsImportAndNoticesAChange(t *testing.T) {
	t.Chdir(t.TempDir())
	open := func(path string) (Document, error) {
		d, err := Open(path)
		testtool.Must(t, err)
		return d, d.Subject().Load(t.Context())
	}
	data := write(t, "карта 100%s/land.csv", "1,2,3\n4,5,6\n")
	write(t, "deep/er/.keep", "")
	testtool.Must(t, os.Symlink("deep/er", "link"))
	d, err := open(data)
	testtool.Must(t, err)
	saved, err := d.Encode(Folder("link/r.toml"))
	if err != nil || !strings.Contains(string(saved), "'../../карта 100%s/land.csv'") {
		t.Fatalf("saved as %s, %v", saved, err)
	}
	write(t, "link/r.toml", string(saved))
	testtool.Must(t, os.Symlink("deep/er/r.toml", "alias.toml"))
	for _, path := range []string{"link/r.toml", "deep/er/r.toml", "alias.toml"} {
		if d, err := open(path); err != nil || d.Land.Side() != 3 {
			t.Errorf("%s: %v", path, err)
		}
	}

	write(t, data, "1,2,3\n4,5,7\n")
	if _, err := open("link/r.toml"); !errors.Is(err, step.ErrImportChanged) {
		t.Errorf("a changed import gave %v", err)
	}
	testtool.Must(t, os.Remove(data))
	_, err = open("link/r.toml")
	testtool.WantError(t, err, "land.csv is missing")
}
