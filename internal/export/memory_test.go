package export

import (
	"errors"
	"path/filepath"
	"testing"

	"terrainview/internal/memory"
)

func TestAJobIsRefusedOnlyIfItCannotFit(t *testing.T) {
	defer memory.Pretend(1400e6)()
	for _, c := range []struct {
		land, name, settings string
		fits                 bool
	}{
		{"resolution=16385 smooth=true island=0.5 normalize=true trees=true", "a.r32", "", true},
		{"resolution=16385 erosion=0.5 rivers=true", "a.r32", "", true},
		{"resolution=16385 erosion=0.5 erosion-grid=map", "a.r32", "", false},
		{"resolution=16385 erosion=0.5 erosion-grid=map", "a.toml", "", true},
		{"resolution=16385", "a.png", "map=flow", false},
		{"resolution=16385", "out", "for=unity", true},
		{"resolution=16385 rivers=true", "out", "for=unity", true},
		{"resolution=16385 rivers=true erosion-grid=map", "out", "for=unity", false},
		{"resolution=32769", "a.r16", "split=2 shard=1/4", true},
		{"resolution=6000", "a.glb", "", true},
		{"resolution=6000", "a.glb", "vertex-colors=true", false},
		{"resolution=6000", "a.glb", "vertex-colors=true split=2", true},
		{"resolution=4097", "a.stl", "", false},
		{"dungeon=cave tiles=2048", "a.glb", "", true},
		{"dungeon=cave tiles=2048 floors=4", "a.txt", "", true},
	} {
		_, err := Plan(docOf(t, c.land), requestOf(t, filepath.Join(t.TempDir(), c.name), c.settings))
		if _, refused := errors.AsType[*memory.Error](err); refused == c.fits || c.fits && err != nil {
			t.Errorf("%+v gave %v", c, err)
		}
	}
	memory.Pretend(400e6)
	_, err := Plan(docOf(t, "dungeon=cave tiles=2048"), Request{Output: filepath.Join(t.TempDir(), "a.glb")})
	wantError(t, err, "MB of memory")
}

func TestAMeshThatOutgrowsTheMemoryIsGivenUp(t *testing.T) {
	defer memory.Pretend(30e6)()
	dir := t.TempDir()
	err := tryExport(t, recipeOf(t, "tiles=1024 scale=3"), requestOf(t, filepath.Join(dir, "a.glb"), "max-error=0"))
	wantError(t, err, "MB of memory")
	wantContents(t, dir, nil)
}
