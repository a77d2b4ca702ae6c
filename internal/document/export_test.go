package document

import (
	"path/filepath"
	"strings"
	"testing"

	"terrainview/internal/testtool"
)

const withExports = `format = 2

# For the game.
[[export]]
output = "game/land"
for = "unity" # not Unreal
split = 2

[[export]]
output = 'a "b".glb'
resolution = 65
max-error = 0.5
`

func TestExportsAreSavedAsTheyWereRead(t *testing.T) {
	dir := Real(t.TempDir())
	doc, err := Decode([]byte(withExports), dir)
	testtool.Must(t, err)
	if e := doc.Exports; len(e) != 2 || e[0].Output != filepath.Join(dir, "game", "land") || e[0].For != Unity ||
		*e[1].Resolution != 65 || e[1].Split != 1 {
		t.Fatalf("got %+v", e)
	}
	text, err := doc.Encode(dir)
	testtool.Must(t, err)
	again, err := Decode(text, dir)
	testtool.Must(t, err)
	if !again.Equal(doc) || !strings.Contains(string(text), "# For the game.\n[[export]]\noutput = 'game/land'") {
		t.Errorf("saved as\n%s", text)
	}
	edited := doc.Clone()
	*edited.Exports[1].MaxError = 2
	if edited.Equal(doc) || strings.Contains(doc.Command(), "game") {
		t.Error("a clone shares its exports, or the command has them")
	}
}

func TestExportsMergeAndReplaceByTheirOutputs(t *testing.T) {
	base, err := Decode([]byte(withExports), t.TempDir())
	testtool.Must(t, err)
	ours, theirs := base.Clone(), base.Clone()
	changed := base.Exports[0]
	changed.Split, changed.Comments = 4, nil
	ours.Remember(changed)
	theirs.Remember(Export{Output: "new.png"})
	merged, conflicts := Merge(base, ours, theirs)
	if e := merged.Exports; len(conflicts) > 0 || len(e) != 3 || e[0].Split != 4 || len(e[0].Comments) == 0 {
		t.Errorf("got %+v, with the conflicts %v", e, conflicts)
	}
}

func TestBadExportsAreRefusedWithTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"[[export]]\nfor = 'unity'":                   "line 1: export 1: it needs an output",
		"[[export]]\noutput = ''":                     "it needs an output",
		"[[export]]\noutput = 'a.png'\nspilt = 2":     "line 3",
		"[[export]]\noutput = 'a.png'\nshard = '1/2'": "shard",
		strings.Repeat("[[export]]\n", MaxExports+1):  "at most 100 exports",
	} {
		_, err := Decode([]byte(text), "folder")
		testtool.WantError(t, err, want)
	}
}
