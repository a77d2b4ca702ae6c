package biome_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"terrainview/internal/setting"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/internal/testland"
)

func share(biomes *biome.Map, name string) float64 {
	count := 0
	for _, i := range biomes.Index {
		if biomes.Legend[i].Name == name {
			count++
		}
	}
	return float64(count) / float64(len(biomes.Index))
}

func TestEachIntervalTakesItsLand(t *testing.T) {
	// Column x is 10x-15 metres high, 10 m from the next, so its slope is 45°.
	ramp := testland.Square(15, 140, func(x, _ float64) float64 { return 140*x - 15 })
	for want, edit := range map[string]func(*biome.Rule){
		"~~#############": func(r *biome.Rule) { r.Slope = [2]float64{44.9, 45.1} },
		"~~.............": func(r *biome.Rule) { r.Slope = [2]float64{45.1, 90} },
		"~~..###........": func(r *biome.Rule) { r.Height = [2]float64{0.5, 0.2} },
		"~~.........####": func(r *biome.Rule) { r.Height = [2]float64{0.9, 1} },
		"~~###..........": func(r *biome.Rule) { r.Temperature = [2]float64{0.5, 1} },
		"~~.......######": func(r *biome.Rule) { r.Temperature = [2]float64{0, 0.2} },
		"~~#............": func(r *biome.Rule) { r.Moisture = [2]float64{0.5, 1} },
	} {
		var got []byte
		for _, i := range testland.Classify(t, ramp, testland.Only(edit)).Index[7*15:][:15] {
			got = append(got, "~#."[i])
		}
		if string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheFirstRuleWins(t *testing.T) {
	all := func(name string) biome.Rule { return testland.Rule(name, func(*biome.Rule) {}) }
	biomes := testland.Classify(
		t,
		testland.Square(9, 200, testland.Plain),
		func(p *biome.Params) { p.Rules = []biome.Rule{all("First"), all("Second")} },
	)
	if share(biomes, "First") != 1 || len(biomes.Legend) != 3 {
		t.Errorf("got %v, with a legend of %d", biomes.Index, len(biomes.Legend))
	}
}

func TestEveryDefaultBiomeOccurs(t *testing.T) {
	seen := map[uint8]bool{}
	for _, side := range []float64{200, 5000} {
		for _, moisture := range []float64{0.1, 0.5, 0.8} {
			climate := func(p *biome.Params) { p.Moisture, p.Temperature = moisture, 0.4+moisture/2+side/25000 }
			for _, i := range testland.Classify(t, testland.Square(65, side, testland.Hill), climate).Index {
				seen[i] = true
			}
		}
	}
	for i, rule := range testland.Classify(t, testland.Square(2, 1, testland.Plain), nil).Legend {
		if !seen[uint8(i)] {
			t.Errorf("no land is %s", rule.Name)
		}
	}
}

func TestWaterIsExactlyTheWetSamples(t *testing.T) {
	land := testland.WithRiver(testland.Square(300, 2000, testland.Hill), 130)
	for i, index := range testland.Classify(t, land, nil).Index {
		if wet := land.Map.Heights[i] < 0 || i%300 == 130 || i/300 == 130; wet != (index == biome.Water) {
			t.Fatalf("sample %d, wet: %v, has biome %d", i, wet, index)
		}
	}
}

func TestARiverMoistensItsBanks(t *testing.T) {
	// Dampness above a half is within 4 of 128 cells, which is 16 samples here.
	land := testland.WithRiver(testland.Square(513, 2000, testland.Plain), 8)
	for _, land.Map.Wraps = range []bool{false, true} {
		moist := testland.Only(func(r *biome.Rule) { r.Moisture = [2]float64{0.581, 1} })
		row := testland.Classify(t, land, moist).Index[300*513:][:513]
		for x, biome := range row {
			if near := x < 8+16 || land.Map.Wraps && x > 512+8-16; x != 8 && near != (biome == 1) {
				t.Fatalf("wrapping: %v, column %d has biome %d", land.Map.Wraps, x, biome)
			}
		}
	}
}

func TestPatchesFollowTheirNoise(t *testing.T) {
	land := testland.Square(300, 200, testland.Plain)
	land.X.Origin = 77
	biomes := testland.Classify(
		t,
		land,
		testland.Only(func(r *biome.Rule) { r.Patches, r.Noise.Kind, r.Noise.Scale = true, noise.Simplex, 4 }),
	)
	field, err := land.Frame().Field(biomes.Legend[1].Noise, biome.PatchStream)
	if err != nil {
		t.Fatal(err)
	}
	values := make([]float32, len(biomes.Index))
	if err := field.Fill2(t.Context(), values, land.X, land.Z, noise.Raw); err != nil {
		t.Fatal(err)
	}
	for i, value := range values {
		if (value > 0.1) != (biomes.Index[i] == 1) {
			t.Fatalf("sample %d has the noise %g and biome %d", i, value, biomes.Index[i])
		}
	}
	if got := share(biomes, "Only"); got < 0.1 || got > 0.5 {
		t.Errorf("the patches cover %g of the land", got)
	}
}

// agreement returns the share of a's samples that are the same at(x, z) in b.
func agreement(a *biome.Map, samples int, b *biome.Map, at func(x, z int) int) (same float64) {
	for i, biome := range a.Index {
		if biome == b.Index[at(i%samples, i/samples)] {
			same++
		}
	}
	return same / float64(len(a.Index))
}

func TestBiomesAreTheSameAtAnyResolution(t *testing.T) {
	coarse, fine := testland.Classify(
		t,
		testland.Square(65, 2000, testland.Hill),
		nil,
	), testland.Classify(
		t,
		testland.Square(513, 2000, testland.Hill),
		nil,
	)
	if same := agreement(coarse, 65, fine, func(x, z int) int { return 8*z*513 + 8*x }); same < 0.995 {
		t.Errorf("only %g of the samples agree", same)
	}
}

func TestClimateMovesWithTheOffset(t *testing.T) {
	here, east := testland.Square(81, 200, testland.Plain), testland.Square(81, 200, testland.Plain)
	east.X.Origin = 5
	a, b := testland.Classify(t, here, nil), testland.Classify(t, east, nil)
	for z := range 81 {
		if !slices.Equal(a.Index[z*81+20:][:61], b.Index[z*81:][:61]) {
			t.Fatalf("row %d differs", z)
		}
	}
	if slices.Equal(a.Index, b.Index) {
		t.Error("nothing moved")
	}
}

func TestBiomesTile(t *testing.T) {
	land := testland.WithRiver(
		testland.Wrapping(testland.Square(300, 900, func(x, z float64) float64 { return 40 + testland.Hill(x, z) })),
		5,
	)
	biomes := testland.Classify(t, land, nil)
	if same := agreement(biomes, 300, biomes, func(x, z int) int { return z%299*300 + x%299 }); same != 1 {
		t.Errorf("only %g of the samples agree", same)
	}
}

func TestClassifyRefusesBadInput(t *testing.T) {
	for want, spoil := range map[string]func(*biome.Land, *biome.Params){
		"moisture":  func(_ *biome.Land, p *biome.Params) { p.Moisture = math.NaN() },
		"slope":     func(_ *biome.Land, p *biome.Params) { p.Rules = biome.DefaultRules(); p.Rules[3].Slope[1] = 91 },
		"heightmap": func(l *biome.Land, _ *biome.Params) { l.Map = nil },
		"water":     func(l *biome.Land, _ *biome.Params) { l.Water = make([]float32, 3) },
		"axes":      func(l *biome.Land, _ *biome.Params) { l.X = noise.Axis{} },
		`biome "Far"`: func(l *biome.Land, p *biome.Params) {
			l.X.Origin = 1e8
			far := testland.Rule("Far", func(r *biome.Rule) { r.Patches, r.Noise.Kind = true, noise.Pnoise2 })
			p.Rules = []biome.Rule{far}
		},
	} {
		land, p := testland.Square(9, 200, testland.Plain), setting.Defaults[biome.Params]()
		spoil(&land, &p)
		if _, err := biome.Classify(t.Context(), land, p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one about %s", err, want)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	for _, samples := range []int{21, 513, 2049, 8193} {
		b.Run(fmt.Sprint(samples), func(b *testing.B) {
			land := testland.Mountains(b, samples)
			b.ReportAllocs()
			for b.Loop() {
				testland.Classify(b, land, nil)
			}
		})
	}
}

func TestClassifyRefusesBadLand(t *testing.T) {
	classify := func(land biome.Land) error {
		_, err := biome.Classify(t.Context(), land, biome.Default())
		return err
	}
	onMap := func(m *terrain.Heightmap) error { return classify(biome.NewLand(m, 0, 100, 1)) }
	testland.RefusesMalformedMaps(t, onMap)
	testland.RefusesHeightsNotFinite(t, onMap)
	m := testland.Hills(9, 9, false)
	testland.WantError(t, classify(biome.NewLand(m, float32(math.Inf(-1)), 100, 1)), "sea level")
	testland.WantError(t, classify(biome.NewLand(m, 0, float32(math.NaN()), 1)), "top")
	if err := onMap(testland.Hills(9, 7, true)); err != nil {
		t.Error(err)
	}
}

func TestOverlayIsAlwaysAHeightmap(t *testing.T) {
	land := biome.NewLand(terrain.NewHeightmap(5000, 2, 1, 1), 0, 1, 0)
	for _, cells := range []int{-1, 0, 1, 100, math.MaxInt} {
		if err := land.Overlay(cells).Footprint().CheckGrid(); err != nil {
			t.Errorf("%d cells: %v", cells, err)
		}
	}
}
