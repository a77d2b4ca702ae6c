package erosion

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrainview/internal/setting"
	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
	"terrainview/terrain/internal/testland"
	"terrainview/terrain/water"
)

func checksum(t *testing.T, values ...any) string {
	sum := fnv.New64a()
	for _, v := range values {
		if err := binary.Write(sum, binary.LittleEndian, v); err != nil {
			t.Fatal(err)
		}
	}
	return fmt.Sprintf("%016x", sum.Sum64())
}

func TestPinnedErosion(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, c := range []struct {
		name string
		m    *terrain.Heightmap
		p    Params
		site Site
		want string
	}{
		{"coast", testland.Hills(300, 250, false), strength(0.8), Site{Seed: -3, SeaLevel: 1500}, "59810c26993b9fa3"},
		{"wrapped", testland.Hills(90, 70, true), strength(1), inland, "a40c5f1348f052f3"},
		{"droplets", testland.Hills(500, 260, true), dropletsAlone(20000), inland, "294cba754cfd0c20"},
	} {
		for _, threads := range []int{1, 5} {
			runtime.GOMAXPROCS(threads)
			c.p.Rock, c.p.Scree, c.p.Fans = 0, 0, 0 // as in recipes of format 1
			m := eroded(t, c.m, c.p, c.site)
			rivers := water.Default()
			for _, f := range setting.Of(&rivers) {
				if f.Format1 != "" {
					testtool.Must(t, f.Set(f.Format1))
				}
			}
			fresh, err := water.Rivers(t.Context(), m, rivers, c.site)
			if err != nil {
				t.Fatal(err)
			}
			values := []any{m.Heights, fresh.Surface}
			for _, lake := range fresh.Lakes {
				values = append(values, lake.Level, lake.Area)
			}
			for _, r := range fresh.Rivers {
				values = append(values, r.Points, r.Widths, r.Ends)
			}
			if got := checksum(t, values...); got != c.want {
				t.Errorf("%s on %d threads: checksum %s, want %s", c.name, threads, got, c.want)
			}
		}
	}
}

func TestActive(t *testing.T) {
	if strength(0).Active() || dropletsAlone(0).Active() || !strength(0.1).Active() || !dropletsAlone(1).Active() {
		t.Error("erosion is active exactly when it has strength or droplets")
	}
}

func TestChangeGrowsSmoothlyWithStrength(t *testing.T) {
	before := testland.Hills(200, 200, false)
	full := rms(change(before, eroded(t, before, strength(1), inland)))
	if full < 100 {
		t.Errorf("full strength moves the land only %.0f m", full)
	}
	if faint := rms(change(before, eroded(t, before, strength(0.001), inland))); faint > full/200 {
		t.Errorf("strength 0.001 moves the land %.2f m, and strength 1 %.0f m", faint, full)
	}
	last := before
	for tenths := 1; tenths <= 10; tenths++ {
		m := eroded(t, before, strength(float64(tenths)/10), inland)
		if jump := rms(change(last, m)); jump > full/4 {
			t.Errorf("the step to 0.%d moves the land %.0f m of %.0f", tenths, jump, full)
		}
		last = m
	}
}

func TestErosionIsScaleFree(t *testing.T) {
	large := testland.Hills(150, 150, false)
	small := large.Clone()
	small.SpacingX, small.SpacingZ = large.SpacingX/256, large.SpacingZ/256
	for i := range small.Heights {
		small.Heights[i] /= 256
	}
	large, small = eroded(t, large, strength(1), inland), eroded(t, small, strength(1), inland)
	for i, h := range large.Heights {
		if small.Heights[i]*256 != h {
			t.Fatalf("sample %d is %v, and %v at 1:256", i, h, small.Heights[i]*256)
		}
	}
}

func TestFlatAndDrownedMapsStayAsTheyAre(t *testing.T) {
	p := strength(1)
	p.Droplets = new(1000)
	for _, wraps := range []bool{false, true} {
		flat := testland.Shaped(50, func(_, _ float64) float64 { return 12.3 })
		flat.Wraps = wraps
		if !slices.Equal(eroded(t, flat, p, inland).Heights, flat.Heights) {
			t.Errorf("wraps=%v: a flat map changed", wraps)
		}
		drowned := testland.Hills(50, 40, wraps)
		if !slices.Equal(eroded(t, drowned, p, Site{SeaLevel: 9000}).Heights, drowned.Heights) {
			t.Errorf("wraps=%v: the sea bed changed", wraps)
		}
	}
}

func TestIslandKeepsItsCoastUnlessDrowned(t *testing.T) {
	island := testland.Shaped(200, func(x, z float64) float64 { return 300 - math.Hypot(x, z)*0.4 })
	p := strength(1)
	p.Fans = 0 // deltas lie at the level that the sea will have
	kept := eroded(t, island, p, Site{})
	p.Drowning = 50
	drowned := eroded(t, island, p, Site{})
	land := 0.0
	for i, h := range kept.Heights {
		if island.Heights[i] < -60 && h != island.Heights[i] || drowned.Heights[i] != h-50 {
			t.Fatalf("sample %d goes from %v to %v, or drowned to %v", i, island.Heights[i], h, drowned.Heights[i])
		}
		if h > 0 {
			land++
		}
	}
	if part := land / (math.Pi * 75 * 75); math.Abs(part-1) > 0.1 {
		t.Errorf("%.2f of the island is left", part)
	}
}

func TestSlumpingStopsAtTalus(t *testing.T) {
	m := testland.Shaped(41, func(x, _ float64) float64 { return min(max(x*20, -40), 40) })
	l := (&eroder{m: m, mapGrid: grid.Of(m), input: m.Heights, site: inland}).coarsestLand(t.Context(), grid.Of(m))
	for range 500 {
		l.slump(t.Context(), process{slumping: 0.8, talus: num.Tan(30)})
	}
	row := l.Row(l.heights, 20)
	if slope := float64(
		row[21]-row[20],
	) / 10; math.Abs(slope-math.Tan(math.Pi/6)) > 0.01 || row[3] != -40 ||
		row[37] != 40 {
		t.Errorf("a cliff slumped to %v", row)
	}
}

func TestDropletsCarrySoilDownhill(t *testing.T) {
	hill := testland.Shaped(101, func(x, z float64) float64 { return 100 * math.Exp(-(x*x+z*z)/2e4) })
	var upper, foot, moved float64
	for i, added := range change(hill, eroded(t, hill, dropletsAlone(10000), inland)) {
		moved += math.Abs(added)
		if hill.Heights[i] > 25 {
			upper += added
		} else {
			foot += added
		}
	}
	if upper >= 0 || foot <= 0 || math.Abs(upper+foot) > 0.1*moved {
		t.Errorf("the hill gained %.0f m and its foot %.0f m, of %.0f m moved", upper, foot, moved)
	}
}

// The seam of a wrapped map must match, and be no rougher than the rows beside it.
func TestWrappedMapsTile(t *testing.T) {
	for _, p := range []Params{strength(1), dropletsAlone(50000)} {
		m := eroded(t, testland.Hills(257, 257, true), p, inland)
		roughness := func(at int) float64 {
			var bends []float64
			before, after := num.Wrap(at-1, 256), at+1
			for k := range 256 {
				bends = append(
					bends,
					float64(m.At(before, k)-2*m.At(at, k)+m.At(after, k)),
					float64(m.At(k, before)-2*m.At(k, at)+m.At(k, after)),
				)
			}
			return rms(bends)
		}
		testland.CheckTiles(t, m)
		if seam, near := max(roughness(0), roughness(1)), max(roughness(4), roughness(252)); seam > 1.3*near {
			t.Errorf("roughness is %.1f at the seam and %.1f near it", seam, near)
		}
	}
}

func TestAnySettingsKeepHeightsInBounds(t *testing.T) {
	testtool.Property(t, func(t *rapid.T) {
		m, site := testland.AnyMap(t)
		upTo := func(name string, limit float64) float64 {
			return limit * rapid.SampledFrom([]float64{1, 0.5, 1e-9, 0}).Draw(t, name)
		}
		p := Params{
			Strength:     upTo("strength", 1),
			Incision:     upTo("incision", 1),
			ValleyGrid:   rapid.IntRange(8, 32).Draw(t, "grid"),
			Gullies:      upTo("gullies", 3),
			Rock:         upTo("rock", 1),
			Dip:          upTo("dip", 70),
			Scree:        upTo("scree", 1),
			Fans:         upTo("fans", 1),
			Sediment:     upTo("sediment", 4),
			Slumping:     upTo("slumping", 1),
			TalusAngle:   5 + upTo("talus", 80),
			Droplets:     new(int(upTo("droplets", 500))),
			DropletSteps: 1 + int(upTo("steps", 127)),
		}
		if err := setting.Validate(&p); err != nil {
			t.Fatal(err)
		}
		was := m.Range()
		if err := Erode(context.Background(), m, p, site); err != nil {
			t.Fatal(err)
		}
		slack := (was.Max - was.Min) / 5
		for i, h := range m.Heights {
			if !(h >= was.Min-slack && h <= was.Max+slack) {
				t.Fatalf("sample %d is %v, from a map of %v", i, h, was)
			}
		}
		if m.Wraps {
			testland.CheckTiles(t, m)
		}
	})
}

func TestProgressRisesToOneAndCancelStopsIt(t *testing.T) {
	for name, run := range map[string]func(context.Context, Site) error{
		"erosion": func(ctx context.Context, site Site) error {
			return Erode(ctx, testland.Hills(200, 200, true), strength(1), site)
		},
		"rivers": func(ctx context.Context, site Site) error {
			_, err := water.Rivers(ctx, testland.Hills(200, 200, true), water.Default(), site)
			return err
		},
	} {
		var reports []float64
		site := Site{Progress: func(done float64) { reports = append(reports, done) }}
		if err := run(t.Context(), site); err != nil || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
			t.Fatalf("%s: error %v after reports of %v", name, err, reports)
		}
		for _, at := range []float64{0, 0.1, 0.4, 0.7} {
			ctx, cancel := context.WithCancel(t.Context())
			late := 0
			site.Progress = func(done float64) {
				if ctx.Err() != nil {
					late++
				} else if done >= at {
					cancel()
				}
			}
			if err := run(ctx, site); !errors.Is(err, context.Canceled) || late > 1 {
				t.Errorf("%s, cancelled at %v: error %v after %d more reports", name, at, err, late)
			}
			cancel()
		}
	}
}

func benchmarkErode(b *testing.B, side int, p Params) {
	input := testland.Hills(side, side, false)
	m := input.Clone()
	b.ReportAllocs()
	for b.Loop() {
		copy(m.Heights, input.Heights)
		if err := Erode(b.Context(), m, p, inland); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/sample")
}

func BenchmarkErode(b *testing.B) {
	for _, side := range []int{21, 257, 513, 647, 1025, 4097} {
		b.Run(fmt.Sprint(side), func(b *testing.B) { benchmarkErode(b, side, strength(1)) })
	}
}

func BenchmarkMillionDroplets(b *testing.B) { benchmarkErode(b, 1025, dropletsAlone(1e6)) }
