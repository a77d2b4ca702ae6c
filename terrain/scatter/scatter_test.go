package scatter

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/geom"
	"terrainview/terrain/internal/testland"
)

type scatterer[P any] func(context.Context, biome.Land, *biome.Map, P) ([]Object, error)

func scatter[P any](t testing.TB, run scatterer[P], land biome.Land, biomes *biome.Map, edit func(*P)) []Object {
	t.Helper()
	p := setting.Defaults[P]()
	if edit != nil {
		edit(&p)
	}
	objects, err := run(t.Context(), land, biomes, p)
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

// checkObjects asserts that objects stand on the surface, on dry land, and apart.
func checkObjects(t *testing.T, land biome.Land, biomes *biome.Map, objects []Object, spacing float64) {
	t.Helper()
	m := land.Map
	width, depth := m.Extent()
	water := *m
	water.Heights = land.Water
	var points []geom.Point
	for _, o := range objects {
		x, z := float64(o.X), float64(o.Z)
		if x < 0 || x > width || z < 0 || z > depth || o.Y != float32(m.Surface(x, z)) || !(o.Height > 0) {
			t.Fatalf("%+v is not on the surface", o)
		}
		if o.Y <= land.SeaLevel || land.Water != nil && water.Surface(x, z) > m.Surface(x, z) {
			t.Fatalf("%+v is in water", o)
		}
		if o.Biome != biomes.Index[int(math.Round(z/m.SpacingZ))*m.Cols+int(math.Round(x/m.SpacingX))] {
			t.Fatalf("%+v is not in its biome", o)
		}
		points = append(points, geom.Point{X: x, Y: z})
		if m.Wraps {
			points = append(
				points,
				geom.Point{X: x + width, Y: z},
				geom.Point{X: x, Y: z + depth},
				geom.Point{X: x + width, Y: z + depth},
			)
		}
	}
	mesh, err := geom.Delaunay(t.Context(), points)
	if err != nil {
		t.Fatal(err)
	}
	for _, ends := range append(mesh.Edges(), mesh.Duplicates...) {
		if a, b := points[ends[0]], points[ends[1]]; math.Hypot(a.X-b.X, a.Y-b.Y) < spacing {
			t.Fatalf("%v and %v are closer than %g", a, b, spacing)
		}
	}
}

var forest = testland.Only(func(r *biome.Rule) { r.Trees, r.Plant = 1, biome.Broadleaf })

func TestObjectsStandApartOnDryLand(t *testing.T) {
	for name, land := range map[string]biome.Land{
		"coarse": testland.WithRiver(testland.Square(21, 400, testland.Hill), 8),
		"30 km":  testland.WithRiver(testland.Square(200, 30000, testland.Hill), 77),
		"torus":  testland.Wrapping(testland.Square(21, 1300, testland.Plain)),
	} {
		t.Run(name, func(t *testing.T) {
			biomes := testland.Classify(t, land, forest)
			trees, spawns := scatter(t, Trees, land, biomes, nil), scatter(t, Spawns, land, biomes, nil)
			checkObjects(t, land, biomes, trees, DefaultTrees().SpacingOn(land.Map))
			checkObjects(t, land, biomes, spawns, SpawnParams{}.SpacingOn(land.Map))
			if len(trees) < 500 || len(trees) > 140000 || len(spawns) == 0 || spawns[0].Kind != Spawn {
				t.Errorf("got %d trees and %d spawn points", len(trees), len(spawns))
			}
		})
	}
}

// At the far end of this strip, rounding to float32 moves a place by up to 3 % of the spacing.
func TestSpacingSurvivesRounding(t *testing.T) {
	land, spacing := testland.Square(2, 1, testland.Plain), 1.0
	land.Map.SpacingX, land.Map.SpacingZ = 6e5, 0.1
	biomes := testland.Classify(t, land, nil)
	spawns := scatter(t, Spawns, land, biomes, func(p *SpawnParams) { p.Spacing = &spacing })
	checkObjects(t, land, biomes, spawns[len(spawns)-30000:], spacing)
}

func count(objects []Object, kind Kind) (n float64) {
	for _, o := range objects {
		if o.Kind == kind {
			n++
		}
	}
	return n
}

func TestRulesSetTheShares(t *testing.T) {
	land, even := testland.Square(9, 2000, testland.Plain), func(p *TreeParams) { p.Clumping = 0 }
	places := float64(len(scatter(t, Trees, land, testland.Classify(t, land, forest), even)))
	biomes := testland.Classify(
		t,
		land,
		testland.Only(func(r *biome.Rule) { r.Trees, r.Rocks, r.Spawns = 0.5, 0.4, 0 }),
	)
	objects := scatter(t, Trees, land, biomes, even)
	for kind, want := range map[Kind]float64{Conifer: 0.45, Broadleaf: 0, Shrub: 0.05, Rock: 0.2} {
		if got := count(objects, kind) / places; math.Abs(got-want) > 0.015 {
			t.Errorf("%v: %g of the places, want %g", kind, got, want)
		}
	}
	if spawns := scatter(t, Spawns, land, biomes, nil); len(spawns) > 0 {
		t.Errorf("got %d spawn points in a biome that has none", len(spawns))
	}
}

func TestSlopeThinsObjectsOut(t *testing.T) {
	counts := func(degrees float64) (trees, spawns float64) {
		land := testland.Square(
			9,
			1000,
			func(x, _ float64) float64 { return 20 + 1000*x*math.Tan(degrees*math.Pi/180) },
		)
		biomes := testland.Classify(t, land, forest)
		trees = float64(len(scatter(t, Trees, land, biomes, func(p *TreeParams) { p.Clumping, p.Slope = 0, 45 })))
		spawns = float64(len(scatter(t, Spawns, land, biomes, func(p *SpawnParams) { p.Slope = 25 })))
		return trees, spawns
	}
	flatTrees, flatSpawns := counts(0)
	// At 40.9° the steepness is three quarters of the limit's.
	for degrees, want := range map[float64][2]float64{24: {1, 1}, 26: {1, 0}, 40.9: {0.5, 0}, 45.1: {0, 0}} {
		if trees, spawns := counts(degrees); math.Abs(trees/flatTrees-want[0]) > 0.02 || spawns/flatSpawns != want[1] {
			t.Errorf(
				"%g° has %g of the trees and %g of the spawn points, want %v",
				degrees,
				trees/flatTrees,
				spawns/flatSpawns,
				want,
			)
		}
	}
}

func TestClumpingMakesGrovesAndClearings(t *testing.T) {
	land := testland.Square(9, 2000, testland.Plain)
	biomes := testland.Classify(t, land, testland.Only(func(r *biome.Rule) { r.Trees = 0.5 }))
	contrast := func(clumping float64) float64 {
		var plots [100]float64
		for _, o := range scatter(t, Trees, land, biomes, func(p *TreeParams) { p.Clumping = clumping }) {
			plots[int(o.Z/200)*10+int(o.X/200)]++
		}
		return slices.Max(plots[:]) / slices.Min(plots[:])
	}
	if even, clumped := contrast(0), contrast(1); clumped < 1.5*even {
		t.Errorf("the fullest plot has %g times the emptiest's trees without clumping, and %g with", even, clumped)
	}
}

func TestMoreDensityKeepsTheTreesThatWereThere(t *testing.T) {
	land := testland.Square(33, 400, testland.Hill)
	biomes := testland.Classify(t, land, nil)
	sparse, dense := scatter(
		t,
		Trees,
		land,
		biomes,
		func(p *TreeParams) { p.Density = 0.5 },
	), scatter(
		t,
		Trees,
		land,
		biomes,
		nil,
	)
	for _, o := range sparse {
		if o.Kind != Rock && !slices.Contains(dense, o) {
			t.Fatalf("%+v is gone", o)
		}
	}
	if len(sparse) == 0 || len(dense) < len(sparse)*3/2 {
		t.Errorf("%d objects became %d", len(sparse), len(dense))
	}
}

func TestTreeHeight(t *testing.T) {
	land := testland.Square(9, 400, testland.Plain)
	biomes := testland.Classify(t, land, testland.Only(func(r *biome.Rule) { r.Trees = 1 }))
	for want, edit := range map[float32]func(*TreeParams){
		9.5: func(p *TreeParams) { p.LifeSize, p.Spacing = false, new(12.0) },
		3.8: func(p *TreeParams) { p.LifeSize, p.Spacing = false, new(2.0) },
		23:  func(p *TreeParams) { p.Clumping, p.Spacing = 0, new(2.0) },
		30:  func(p *TreeParams) { p.Clumping, p.Height = 0, new(30.0) },
	} {
		objects, total := scatter(t, Trees, land, biomes, edit), float32(0)
		for _, o := range objects {
			if o.Kind == Conifer {
				total += o.Height
			}
		}
		if mean := total / float32(count(objects, Conifer)); math.Abs(float64(mean/want)-1) > 0.03 {
			t.Errorf("conifers are %g m tall, want %g", mean, want)
		}
	}
}

func TestTooSmallASpacingIsRefused(t *testing.T) {
	land := testland.Square(9, 30000, testland.Plain)
	biomes := testland.Classify(t, land, nil)
	_, trees := Trees(t.Context(), land, biomes, TreeParams{Spacing: new(1.0)})
	_, spawns := Spawns(t.Context(), land, biomes, SpawnParams{Spacing: new(0.001)})
	for key, err := range map[string]error{"tree-spacing": trees, "spawn-spacing": spawns} {
		if err == nil || !strings.Contains(err.Error(), key) || !strings.Contains(err.Error(), "use 11 m or more") {
			t.Errorf("%s: got the error %v", key, err)
		}
	}
	// The spacing that the error names gets as far as the sampling, and the next below does not.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for spacing, want := range map[float64]string{11: "canceled", 10.9: "or more"} {
		p := SpawnParams{Spacing: &spacing}
		if _, err := Spawns(ctx, land, biomes, p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%g m: got the error %v", spacing, err)
		}
	}
}

func TestScatterRefusesOtherBiomes(t *testing.T) {
	for _, biomes := range []*biome.Map{nil, testland.Classify(t, testland.Square(5, 200, testland.Plain), nil)} {
		if _, err := Trees(t.Context(), testland.Square(9, 200, testland.Plain), biomes, DefaultTrees()); err == nil {
			t.Error("no error")
		}
	}
}

func BenchmarkTrees(b *testing.B) {
	land := testland.Mountains(b, 1025)
	biomes := testland.Classify(b, land, nil)
	for _, spacing := range []float64{75, 11} {
		b.Run(fmt.Sprint(spacing), func(b *testing.B) {
			var objects []Object
			b.ReportAllocs()
			for b.Loop() {
				objects = scatter(b, Trees, land, biomes, func(p *TreeParams) { p.Spacing = &spacing })
			}
			b.ReportMetric(float64(len(objects)), "objects")
		})
	}
}

func TestOddLandStillHasBiomes(t *testing.T) {
	sunken, strip := testland.Square(9, 200, testland.Hill), testland.Square(2, 1, testland.Plain)
	sunken.Top = -50
	strip.Map, strip.X.Count, strip.X.Steps = terrain.NewHeightmap(5000, 2, 1, 1), 5000, 4999
	for name, land := range map[string]biome.Land{
		"top under the sea": sunken, "strip": strip, "tiny": testland.Square(2, 1e-3, testland.Plain),
	} {
		biomes := testland.Classify(t, land, nil)
		for i, index := range biomes.Index {
			if (index == biome.Water) != (land.Map.Heights[i] < 0) || int(index) >= len(biomes.Legend) {
				t.Fatalf("%s: sample %d has biome %d", name, i, index)
			}
		}
		checkObjects(t, land, biomes, scatter(t, Trees, land, biomes, nil), DefaultTrees().SpacingOn(land.Map))
	}
}

func TestLifeStopsWhenCancelled(t *testing.T) {
	land := testland.Square(9, 200, testland.Plain)
	biomes := testland.Classify(t, land, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, classifying := biome.Classify(ctx, land, setting.Defaults[biome.Params]())
	_, trees := Trees(ctx, land, biomes, DefaultTrees())
	_, spawns := Spawns(ctx, land, biomes, DefaultSpawns())
	for i, err := range []error{classifying, trees, spawns} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
}

func TestPinnedLife(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	land := testland.WithRiver(testland.Square(270, 1700, testland.Hill), 100)
	visible := func(p *TreeParams) { p.LifeSize = false }
	for _, threads := range []int{1, 5} {
		runtime.GOMAXPROCS(threads)
		biomes := testland.Classify(t, land, nil)
		for name, c := range map[string]struct {
			data any
			want uint32
		}{
			"biomes":          {biomes.Index, 0x28835807},
			"trees":           {scatter(t, Trees, land, biomes, visible), 0x532c9983},
			"life-size trees": {scatter(t, Trees, land, biomes, nil), 0x9ae9984},
			"spawns":          {scatter(t, Spawns, land, biomes, nil), 0x526b0b80},
		} {
			sum := crc32.NewIEEE()
			if err := binary.Write(sum, binary.LittleEndian, c.data); err != nil || sum.Sum32() != c.want {
				t.Errorf("%s on %d threads: checksum %#x, want %#x; error %v", name, threads, sum.Sum32(), c.want, err)
			}
		}
	}
}
