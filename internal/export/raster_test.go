package export

import (
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"terrainview/internal/document"
	"terrainview/terrain/world"
)

const oddName = `<"a" 100%s 森>`

func masked(t *testing.T) document.Document {
	t.Helper()
	doc, err := document.Decode([]byte(`
		tiles = "23x14"
		resolution = 50
		[[mask]]
		name = "town"
		polygon = [[30, 20], [150, 30], [90, 100]]
		feather = 25
		[[mask]]
		name = "trees"
		slope = [10, 30]
		[[mask]]
		name = '`+oddName+`'
		height = [30, 50]`), "")
	must(t, err)
	return doc
}

func TestMasksAndRastersAreWrittenAsGrey(t *testing.T) {
	doc := masked(t)
	for mapName, name := range map[string]string{
		"town": "town", "mask:trees": "trees", oddName: oddName, "aspect": "aspect", "curvature": "curvature",
	} {
		w, err := world.BuildPart(t.Context(), doc.Land, world.Request{Rasters: []string{name}}, nil)
		must(t, err)
		path := filepath.Join(t.TempDir(), "a.png")
		job, err := Plan(doc, Request{Output: path, Map: mapName})
		must(t, err)
		_, err = job.Run(t.Context(), nil)
		must(t, err)

		want, img := w.Rasters[name], readPNG(t, path).(*image.Gray16)
		sidecar := readJSON[struct {
			Name         string
			Black, White float64
		}](t, path+".json")
		if own := want.Range(); sidecar.Name != name || own.Min == own.Max || !slices.Contains(Maps(doc), mapName) {
			t.Fatalf("%s has the sidecar %+v and the range %v, among %v", name, sidecar, own, Maps(doc))
		}
		step := (sidecar.White - sidecar.Black) / math.MaxUint16
		for i, value := range want.Heights {
			got := sidecar.Black + step*float64(img.Gray16At(i%want.Cols, i/want.Cols).Y)
			if !near(got, float64(value), 0.52*step) {
				t.Fatalf("%s has %g at %d, want %g", name, got, i, value)
			}
		}
		wantError(t, tryOpen(t, path), "not a heightmap's sidecar")
	}
}

func TestMasksAndRastersAreMadeInShards(t *testing.T) {
	doc := masked(t)
	for _, settings := range []string{"map=town", "map=mask:trees", "map=aspect range=-1,360"} {
		want, _ := exportedDoc(t, doc, "a.png", settings+" split=3")
		got, _ := exportedDoc(t, doc, "a.png", settings+" split=3 shard=1/1")
		wantContents(t, filepath.Dir(got), contents(t, filepath.Dir(want)))
	}
}

func TestMapRefusals(t *testing.T) {
	for settings, want := range map[string]string{
		"map=towm":              "town",
		"map=nromal":            "normal",
		"map=town range=0,1":    "range does not apply",
		"map=aspect range=0,10": "outside the range 0,10",
		"map=%s%d%!x":           `"%s%d%!x"`,
	} {
		job, err := Plan(masked(t), requestOf(t, filepath.Join(t.TempDir(), "a.png"), settings))
		if err == nil {
			_, err = job.Run(t.Context(), nil)
		}
		wantError(t, err, want)
	}
}

func TestSharesAreWrittenFromZeroToOne(t *testing.T) {
	for _, name := range []string{"wear", "deposit", "wetness", "shore", "occlusion", "forest", "road"} {
		path, _ := exportedDoc(t, masked(t), "a.png", "map="+name)
		if got := readJSON[struct{ Black, White float64 }](t, path+".json"); got.Black != 0 || got.White != 1 {
			t.Errorf("%s has the levels %+v", name, got)
		}
	}
}
