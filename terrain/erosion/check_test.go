package erosion

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/internal/testland"
)

func TestErodeRefusesBadMaps(t *testing.T) {
	for _, p := range []Params{strength(1), dropletsAlone(10), Default()} {
		erode := func(m *terrain.Heightmap) error { return Erode(t.Context(), m, p, inland) }
		testland.RefusesMalformedMaps(t, erode)
		testland.RefusesHeightsNotFinite(t, erode)
		testland.WantError(t, erode(terrain.NewHeightmap(9, 9, 1e-6, 1e6)), "uneven")
		deep := testland.Hills(9, 9, false)
		deep.Row(2)[5] = -3e38
		testland.WantError(t, erode(deep), "column 5 of row 2")
		steep := terrain.NewHeightmap(3, 3, 1e-12, 1e-12)
		steep.Heights[4] = 1e8
		testland.WantError(t, erode(steep), "±1000 m")
	}
}

func TestErodeRefusesBadSettings(t *testing.T) {
	for want, spoil := range map[string]func(*Params, *Site){
		"valley-grid":   func(p *Params, _ *Site) { *p = Params{Strength: 1} },
		"erosion":       func(p *Params, _ *Site) { p.Strength = math.NaN() },
		"talus-angle":   func(p *Params, _ *Site) { p.TalusAngle = 90 },
		"droplets":      func(p *Params, _ *Site) { p.Droplets = new(math.MaxInt) },
		"droplet-steps": func(p *Params, _ *Site) { p.DropletSteps = -1 },
		"sea level":     func(_ *Params, s *Site) { s.SeaLevel = float32(math.NaN()) },
	} {
		p, site := strength(1), inland
		spoil(&p, &site)
		before := testland.Hills(9, 9, false)
		m := before.Clone()
		testland.WantError(t, Erode(t.Context(), m, p, site), want)
		if !slices.Equal(m.Heights, before.Heights) {
			t.Errorf("%s: the map changed", want)
		}
	}
}

func TestExtremeMapsKeepFiniteHeights(t *testing.T) {
	testtool.Property(t, func(t *rapid.T) {
		m, site := testland.ExtremeMap(t)
		p := strength(1)
		p.ValleyGrid, p.Glaciers = 8, 1
		if err := Erode(t.Context(), m, p, site); err != nil {
			t.Fatal(err)
		}
		if err := m.CheckHeights(t.Context(), math.MaxFloat32); err != nil {
			t.Fatal(err)
		}
	})
}
