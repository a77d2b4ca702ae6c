package editor

import (
	"fmt"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain/world"
)

func TestMaterialsFollowTheirMasks(t *testing.T) {
	s := Stack{new(world.Default())}
	expect := func(want string) {
		t.Helper()
		var got string
		for _, m := range s.Materials {
			got += fmt.Sprintf("%s in %s; ", m.Name, m.Where)
		}
		if got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
	_, err := s.AddMask("town")
	testtool.Must(t, err)
	for _, name := range []string{"cobbles", "snow"} {
		m := world.NewMaterial(name)
		m.Where = "town"
		testtool.Must(t, s.AddMaterial(m))
	}
	testtool.Must(t, s.RenameMask(0, "city"))
	testtool.Must(t, s.DuplicateMaterial(1))
	s.MoveMaterial(2, 0)
	expect("snow 2 in city; cobbles in city; snow in city; ")
	if s.Materials[0].Resolve(s.Palette).Color != s.Materials[2].Resolve(s.Palette).Color {
		t.Error("the copy has another colour")
	}
	if s.RenameMaterial(0, "cobbles") == nil || s.RenameMaterial(0, " ") == nil {
		t.Error("a material took a name that it cannot have")
	}
	s.RemoveMask(0)
	expect("snow in ; ")

	for err := error(nil); err == nil; {
		err = s.DuplicateMaterial(0)
	}
	testtool.Must(t, s.Validate())
}
