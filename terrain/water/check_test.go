package water

import (
	"cmp"
	"math"
	"testing"

	"pgregory.net/rapid"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/internal/testland"
)

func TestBadMapsAreRefused(t *testing.T) {
	for _, call := range []func(*terrain.Heightmap) error{
		func(m *terrain.Heightmap) error {
			_, err := Rivers(t.Context(), m, Default(), inland)
			return err
		},
		func(m *terrain.Heightmap) error {
			_, err := Flow(t.Context(), m, 0)
			return err
		},
	} {
		testland.RefusesMalformedMaps(t, call)
		testland.RefusesHeightsNotFinite(t, call)
		testland.WantError(t, call(terrain.NewHeightmap(9, 9, 1e6, 1e-6)), "uneven")
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	m := testland.Hills(9, 9, false)
	for want, spoil := range map[string]func(*Params){
		"river-catchment": func(p *Params) { p.Catchment = 0 },
		"river-width":     func(p *Params) { p.Width = new(math.NaN()) },
		"least-lake":      func(p *Params) { p.LeastLake = -1 },
		"meander":         func(p *Params) { p.Meander = -1 },
	} {
		p := Default()
		spoil(&p)
		_, err := Rivers(t.Context(), m, p, inland)
		testland.WantError(t, err, want)
	}
	_, err := Flow(t.Context(), m, float32(math.NaN()))
	testland.WantError(t, err, "sea level")
}

func TestExtremeMapsHaveSoundWater(t *testing.T) {
	testtool.Property(t, func(t *rapid.T) {
		m, site := testland.ExtremeMap(t)
		w, err := Rivers(t.Context(), m, Default(), site)
		if err != nil {
			t.Fatal(err)
		}
		if err := cmp.Or(w.Check(m), m.CheckHeights(t.Context(), math.MaxFloat32)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestWaterOfAnotherMapGivesNothing(t *testing.T) {
	m := testland.Hills(100, 100, false)
	w := rivers(t, m, inland)
	if w.LakeMesh(m) == nil || w.RiverMesh(m) == nil {
		t.Fatal("the water has no meshes on its own map")
	}
	everywhere := func(_, _ float64) bool { return true }
	check := func(w *Water, m *terrain.Heightmap, want string) {
		t.Helper()
		testland.WantError(t, w.Check(m), want)
		if w.LakeMesh(m) != nil || w.RiverMesh(m) != nil || Merge(nil, w, m, everywhere) != nil {
			t.Errorf("%s: there is a result", want)
		}
	}
	check(nil, nil, "no heightmap")
	check(w, nil, "no heightmap")
	check(w, testland.Hills(101, 100, false), "samples")
	w.Rivers[0].Points[1][0] = float32(math.NaN())
	check(w, m, "not finite")
	w.Rivers[0].Widths = nil
	check(w, m, "widths")
	if got := End(9).String(); got != "unknown(9)" {
		t.Errorf("End(9) is %q", got)
	}
}
