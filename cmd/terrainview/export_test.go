package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"terrainview/internal/testtool"
)

// inProject makes the folders home/project and home/other, and moves to home.
func inProject(t *testing.T) (home string) {
	home = t.TempDir()
	t.Chdir(home)
	for _, folder := range []string{"project/.git", "project/game", "other"} {
		testtool.Must(t, os.MkdirAll(folder, 0o777))
	}
	return home
}

func writeRecipe(t *testing.T, exports string) {
	testtool.Must(t, os.WriteFile("project/land.toml", []byte("format = 2\nresolution = 17\n"+exports), 0o666))
}

func runExport(t *testing.T, line string) error {
	root := rootCommand()
	root.SetOut(io.Discard)
	root.SetArgs(strings.Fields("export " + line))
	return root.ExecuteContext(t.Context())
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func TestARecipeRunsTheExportsThatItRemembers(t *testing.T) {
	inProject(t)
	writeRecipe(t, "")
	testtool.WantError(t, runExport(t, "project/land.toml"), "remembers no exports")
	testtool.Must(t, runExport(t, "project/land.toml --resolution 9 -o project/a.r32 --remember"))
	testtool.Must(t, runExport(t, "project/land.toml --for unity -o project/unity --remember"))
	testtool.Must(t, os.Remove("project/a.r32"))
	testtool.Must(t, os.RemoveAll("project/unity"))
	testtool.Must(t, os.Rename("project", "moved"))
	testtool.Must(t, runExport(t, "moved/land.toml"))
	if a, b := sizeOf("moved/a.r32"), sizeOf("moved/unity/heights.raw"); a != 4*9*9 || b != 2*33*33 {
		t.Errorf("the files have %d and %d bytes", a, b)
	}
	for line, want := range map[string]string{
		"--map normal":                 "needs -o OUT",
		"--seed 3 -o a.png --remember": "only resolution",
		"-o b.toml --remember":         "cannot write a recipe",
	} {
		testtool.WantError(t, runExport(t, "moved/land.toml "+line), want)
	}
}

func TestARecipeWritesOnlyInItsOwnFolderUnasked(t *testing.T) {
	home := inProject(t)
	for link, target := range map[string]string{
		"door": "../other", "link.png": "../other/a.png", "b.png.json": "../other/b.json",
		"game/.terrainview.json": "../../other/c.json", "around.png": "door/../other/d.png",
	} {
		if err := os.Symlink(target, "project/"+link); err != nil {
			t.Skip(err)
		}
	}
	for _, export := range []string{
		"output = '../other/a.png'", fmt.Sprintf("output = '%s'", filepath.Join(home, "other", "a.png")),
		"output = 'door/a.png'", "output = 'link.png'", "output = 'b.png'", "output = 'around.png'",
		"output = '.git/a.png'", "output = '../project.png'",
		"output = 'door/new'\nfor = 'unity'", "output = 'game'\nfor = 'unity'",
	} {
		writeRecipe(t, "[[export]]\noutput = 'first.png'\n[[export]]\n"+export)
		testtool.WantError(t, runExport(t, "project/land.toml"), "--allow FOLDER")
		if written, _ := os.ReadDir("other"); len(written) > 0 || sizeOf("project/first.png") > 0 {
			t.Fatalf("%s wrote files", export)
		}
	}
	writeRecipe(t, "[[export]]\noutput = 'door/a.png'")
	testtool.Must(t, runExport(t, "project/land.toml --allow other"))
	if sizeOf("other/a.png") == 0 {
		t.Error("the allowed file is missing")
	}
}

func TestARecipeNeverWritesOverItselfOrItsInputs(t *testing.T) {
	inProject(t)
	testtool.Must(t, runExport(t, "--resolution 17 -o project/in.png"))
	for _, link := range []string{"project/self.png", "project/.terrainview.json"} {
		if err := os.Symlink("land.toml", link); err != nil {
			t.Skip(err)
		}
	}
	const imports = "[[step]]\nkind = 'import'\nimport = 'in.png'\n"
	for recipe, want := range map[string]string{
		"[[export]]\noutput = 'land.toml'":                             "cannot write a recipe",
		"[[export]]\noutput = 'self.png'":                              "own input",
		"[[export]]\noutput = '.'\nfor = 'unity'":                      "own input",
		imports + "[[export]]\noutput = 'in.png'":                      "own input",
		imports + "muted = true\n[[export]]\noutput = 'in.png'":        "own input",
		imports + "[[export]]\noutput = 'in.png.json'\nmap = 'rivers'": "own input",
		"[[export]]\noutput = 'a.png'\n[[export]]\noutput = './a.png'": "both write",
	} {
		writeRecipe(t, recipe)
		testtool.WantError(t, runExport(t, "project/land.toml"), want)
	}
}
