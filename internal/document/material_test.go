package document

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/material"
)

const cobbled = `format = 2

[[mask]]
name = "town"

# Streets.
[[material]]
name = "cobbles"
color = "#8a8378" # granite
where = "town"
texture = "stones/cobbles.png"
texture-size = 2.5

[[material]]
name = "snow"
except = "town"
`

func TestMaterialsAreSavedAsTheyWereRead(t *testing.T) {
	dir := t.TempDir()
	d, err := Decode([]byte(cobbled), dir)
	testtool.Must(t, err)
	if got := d.Land.Materials[0].File; got != filepath.Join(dir, "stones", "cobbles.png") {
		t.Errorf("the texture is %s", got)
	}
	text, err := d.Encode(dir)
	testtool.Must(t, err)
	_, materials, _ := strings.Cut(cobbled, "# Streets")
	want := strings.ReplaceAll("# Streets"+materials, `"`, "'")
	if !strings.HasSuffix(string(text), want) {
		t.Errorf("it is saved as\n%s", text)
	}
	if got := d.Rescaled(400).Land.Materials[0].TextureSize; got != 5 {
		t.Errorf("at twice the size, the texture's is %v", got)
	}
}

func TestFaultsOfMaterialsHaveTheirLines(t *testing.T) {
	var many string
	for i := range 15 {
		many += fmt.Sprintf("[[material]]\nname = \"m%d\"\n", i)
	}
	for more, want := range map[string]string{
		`where = "tawn"`:                `line 17: material 2 (snow): where: `,
		`color = "white"`:               `line 17: material 2 (snow): color`,
		`roughness = 2`:                 `line 17: material 2 (snow): roughness`,
		`seed = 2`:                      `line 17: material 2 (snow): seed is not a setting here`,
		"[[material]]":                  `line 17: material 3: it needs a name`,
		"[[material]]\nname = \"snow\"": `line 18: material 3 (snow): an earlier material has the same name`,
		many:                            `line 45: a recipe may have at most 16 materials, not 17`,
	} {
		r := NewReader()
		err := r.Text([]byte(cobbled+more), "")
		if err == nil {
			err = r.Explain(r.Document().Land.ValidateSettings())
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %s", more, err, want)
		}
	}
}

func TestMaterialsMerge(t *testing.T) {
	base, err := Decode([]byte(cobbled), "")
	testtool.Must(t, err)
	ours, theirs := base.Clone(), base.Clone()
	ours.Land.Materials[0].Color = material.Color{1, 2, 3}.Given()
	theirs.Land.Materials[0].TextureSize = 9
	theirs.Land.Materials = theirs.Land.Materials[:1]
	merged, conflicts := Merge(base, ours, theirs)
	got := merged.Land.Materials
	if len(conflicts) > 0 || len(got) != 1 || got[0].TextureSize != 9 || got[0].Color != ours.Land.Materials[0].Color {
		t.Errorf("the materials are %+v, and the conflicts %v", got, conflicts)
	}
}
