package scene

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"terrainview/internal/document"
	"terrainview/internal/setting"
	"terrainview/internal/testrecipe"
	"terrainview/internal/testtool"
	"terrainview/render"
	"terrainview/render/view"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A window is all that a window keeps from one edit to the next.
type window struct {
	builder  world.Builder
	preparer Preparer
	views    ViewCache
}

func (w *window) show(t *testing.T, doc document.Document, masks ...string) (*Scene, View) {
	t.Helper()
	subject := doc.Subject()
	request := world.Request{Region: subject.Around(0, 0), Channels: Needs(doc.View), Rasters: masks}
	result, err := subject.Build(t.Context(), &w.builder, request, nil)
	testtool.Must(t, err)
	s := w.preparer.Prepare(result)
	return s, w.views.View(s, doc.View, Finished)
}

func documentOf(t *testing.T, lines string) document.Document {
	t.Helper()
	doc, err := document.Decode([]byte(strings.ReplaceAll(lines, "; ", "\n")), "")
	testtool.Must(t, err)
	return doc
}

// drawnParts returns what is drawn, without the count by which a Relief tells that it was measured anew.
func drawnParts(v View) render.Land {
	land := *v.Drawing()
	land.Relief = new(*land.Relief)
	land.Relief.Version = 0
	return land
}

func TestCachedScenesEqualFreshOnesAfterAnyEdit(t *testing.T) {
	const full = "resolution = 33; rivers = true; biomes = true; trees = true; spawns = true; regions = 9"
	files := testrecipe.NewFiles(t)
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		doc := documentOf(t, full)
		doc.Land.Masks = files.Random(random).Masks
		if seed%2 == 1 {
			doc.Land.Steps[0].Op = files.Import(random)
		}
		var kept window
		for doc.Land = range files.Edits(doc.Land, random, 30) {
			testrecipe.Scramble(setting.Of(&doc.View), random, 0.1)
			doc.View.Endless = false
			if doc.Land.Check(world.Request{Rasters: []string{"a"}}) != nil {
				continue
			}
			cached, cachedView := kept.show(t, doc, "a")
			fresh, freshView := new(window).show(t, doc, "a")
			drawnAlike := reflect.DeepEqual(drawnParts(cachedView), drawnParts(freshView))
			if !drawnAlike || !reflect.DeepEqual(cached.Summary, fresh.Summary) {
				t.Fatalf("seed %d: the cached scene differs: %s", seed, doc.Command())
			}
		}
	}
}

func TestAnEditKeepsThePartsThatItDoesNotTouch(t *testing.T) {
	var w window
	doc := documentOf(t, "resolution = 33; rivers = true; biomes = true; trees = true; regions = 9")
	_, before := w.show(t, doc)
	doc.Land.Ensure[*step.Trees]().Density = 0.5
	_, after := w.show(t, doc)
	was, is := before.Drawing(), after.Drawing()
	if was.Objects == is.Objects || was.Rivers != is.Rivers || was.Lines != is.Lines || was.Lakes != is.Lakes {
		t.Errorf("%+v became %+v", was, is)
	}
}

func TestRegionBordersFloatOnTheSea(t *testing.T) {
	var w window
	w.show(t, documentOf(t, "regions = 9"))
	_, v := w.show(t, documentOf(t, "regions = 9; sea-level = 500"))
	for _, line := range *v.Drawing().Lines {
		if line.From[1] != 500 {
			t.Fatalf("a line is at %g m", line.From[1])
		}
	}
}

func TestEachKindHasAPictureOfItsOwn(t *testing.T) {
	seen := map[string]string{}
	for _, kind := range step.Names() {
		picture, err := KindPicture(kind)
		testtool.Must(t, err)
		if other, taken := seen[string(picture.Pix)]; taken {
			t.Errorf("%s looks like %s", kind, other)
		}
		seen[string(picture.Pix)] = kind
	}
}

func TestDescribeTellsWhatIsThere(t *testing.T) {
	_, land := new(window).show(t, documentOf(t, "step = []; sea-level = -5; biomes = true"))
	got := land.Describe(30, 70, view.Orbit)
	if !strings.HasPrefix(got, "30 m east, 70 m south  ·  height 0.0 m  ·  slope 0°  ·  ") {
		t.Errorf("got %q", got)
	}
	_, floor := new(window).show(t, documentOf(t, "dungeon = 'bsp'"))
	if got := floor.Describe(7, 10, view.Orbit); got != "column 2, row 3" {
		t.Errorf("got %q", got)
	}
}
