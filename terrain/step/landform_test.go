package step_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/geom"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// hills returns a 4 km map of hills from about 50 to 250 m, with no sea, and then some steps.
func hills(seed int64, resolution int, ops ...step.Op) world.Recipe {
	r := world.Default()
	r.Seed, r.Height, r.SeaLevel = seed, 300, new(-1000.0)
	r.Tiles, r.TileSize, r.Resolution = &[2]int{80, 80}, new(50.0), &resolution
	base := r.Steps[0].Op.(*step.Noise)
	base.Params.Scale, base.Params.Persistence, base.Params.Lacunarity = 20, 0.5, 2
	for _, op := range ops {
		r.Steps = append(r.Steps, step.Step{Op: op})
	}
	return r
}

// plain is hills with flat ground at height 0.
func plain(resolution int, ops ...step.Op) world.Recipe {
	r := hills(1, resolution, ops...)
	r.Steps[0].Muted = true
	return r
}

// within limits the last step to a new mask.
func within(r world.Recipe, polygon [][2]float64, feather float64) world.Recipe {
	r.Masks = append(r.Masks, polygonMask("area", polygon, feather))
	r.Steps[len(r.Steps)-1].Where = "area"
	return r
}

func polygonMask(name string, polygon [][2]float64, feather float64) step.Mask {
	m := step.NewMask(name)
	m.Polygon, m.Feather = polygon, feather
	return m
}

func built(t testing.TB, r world.Recipe) *world.World {
	t.Helper()
	testtool.Must(t, r.Load(t.Context()))
	w, err := world.Build(t.Context(), r, nil)
	testtool.Must(t, err)
	return w
}

// onSeveralMaps runs a test for several seeds and resolutions.
func onSeveralMaps(t *testing.T, test func(t *testing.T, seed int64, resolution int)) {
	for seed := range int64(6) {
		resolution := []int{129, 257, 400}[seed%3]
		t.Run(fmt.Sprintf("seed %d at %d", seed, resolution), func(t *testing.T) { test(t, seed, resolution) })
	}
}

func eroding(strength float64) *step.Erosion {
	e := step.Default[*step.Erosion]()
	e.Strength = strength
	return e
}

var (
	bend = [][2]float64{{900, 1100}, {2000, 800}, {3100, 1200}}
	town = [][2]float64{{1800, 2400}, {2300, 2400}, {2300, 2800}, {1800, 2800}}
)

func ridge(points [][2]float64, width float64, levels ...float64) *step.Ridge {
	r := step.Default[*step.Ridge]()
	r.Points, r.Width, r.Levels = points, &width, levels
	return r
}

func valley(points [][2]float64, width float64, levels ...float64) *step.Valley {
	v := step.Default[*step.Valley]()
	v.Points, v.Width, v.Levels = points, &width, levels
	return v
}

func stamp(shape sculpt.Shape, x, z, width, rise float64) *step.Stamp {
	s := step.Default[*step.Stamp]()
	s.Shape, s.At, s.Width, s.Rise = shape, &[2]float64{x, z}, &width, &rise
	return s
}

func curveOf(points [][2]float64) geom.Polyline { return geom.PolylineOf(points).Spline() }

func placeOf(m *terrain.Heightmap, i int) geom.Point {
	return geom.Point{X: float64(i%m.Cols) * m.SpacingX, Y: float64(i/m.Cols) * m.SpacingZ}
}

// drawings returns one of each landform that can be made a part at a time.
func drawings() []step.Op {
	ops := []step.Op{
		ridge(bend, 1200, 520, 760, 600),
		ridge([][2]float64{{-200, 3000}, {700, 3900}, {300, 4300}}, 700),
		valley([][2]float64{{2000, 1300}, {2300, 2500}, {4200, 3600}}, 600, 100, 40, -20),
	}
	for shape := range sculpt.Mesa + 1 {
		turned := stamp(shape, 1000*float64(shape)+900, 2000, 900, 200)
		turned.Turn = 130
		ops = append(ops, turned)
	}
	return ops
}

func TestLandformsAreTheSameInAnyPartAndAcrossASeam(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, wrap := range []bool{false, true} {
		r := within(hills(3, 201, append(drawings(), &step.Plateau{Level: new(211.0), Roughness: 1})...), town, 300)
		r.Wrap = wrap
		whole := built(t, r).Map
		bounds, err := r.Bounds()
		if err != nil || bounds.Union(whole.Range()) != bounds {
			t.Errorf("it spans %v, outside its bounds %v: %v", whole.Range(), bounds, err)
		}
		for range 10 {
			region := world.Region{X: random.IntN(120), Z: random.IntN(120), Cols: 81, Rows: 2 + random.IntN(80)}
			part, err := world.BuildPart(t.Context(), r, world.Request{Region: region}, nil)
			testtool.Must(t, err)
			want := whole.Clone()
			want.Crop(region.X, region.Z, region.Cols, region.Rows)
			if !slices.Equal(part.Map.Heights, want.Heights) {
				t.Fatalf("with wrap %v, %v differs from the whole", wrap, region)
			}
		}
		if wrap && !slices.Equal(whole.Row(0), whole.Row(200)) {
			t.Error("the north and south edges differ")
		}
	}

	r := plain(201, ridge([][2]float64{{3000, 2000}, {4600, 2000}}, 600, 100))
	r.Wrap = true
	if h := built(t, r).Map.Surface(300, 2000); h < 70 {
		t.Errorf("past the seam the ridge is only %g m high", h)
	}
}

func TestANewSeedOrResolutionKeepsThePlan(t *testing.T) {
	// A valley's floor is never narrower than the samples allow. These ridges are over 25 cells wide.
	r := plain(257, slices.DeleteFunc(drawings(), func(op step.Op) bool { return op.Kind().Name == "valley" })...)
	coarse := built(t, r).Map
	r.Resolution = new(513)
	fine := built(t, r).Map
	r.Seed++
	other := built(t, r).Map
	var change float64
	for i, h := range coarse.Heights {
		p := placeOf(coarse, i)
		if got := fine.Surface(p.X, p.Y); math.Abs(got-float64(h)) > 0.01 {
			t.Fatalf("at %v it is %g m high when coarse, and %g m when fine", p, h, got)
		}
		change += math.Abs(other.Surface(p.X, p.Y)-float64(h)) / float64(len(coarse.Heights))
	}
	if change < 1 || change > 20 {
		t.Errorf("a new seed moves the ground by %g m on average", change)
	}
}

func TestOddLinesGiveSensibleLand(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	scribble := make([][2]float64, 500)
	for i := range scribble {
		scribble[i] = [2]float64{4000 * random.Float64(), 4000 * random.Float64()}
	}
	for name, points := range map[string][][2]float64{
		"one point":      {{2000, 2000}},
		"one repeated":   {{2000, 2000}, {2000, 2000}, {2000, 2000}},
		"repeats":        {{1000, 2000}, {2000, 2000}, {2000, 2000}, {3000, 2000}},
		"there and back": {{1000, 2000}, {2000, 2000}, {1000, 2000}},
		"a crossing":     {{1000, 1000}, {3000, 3000}, {3000, 1000}, {1000, 3000}},
		"far off":        {{2000, 2000}, {1e9, -1e9}},
		"from far off":   {{-1e9, 2000}, {2000, 2000}},
		"a scribble":     scribble,
	} {
		for _, width := range []float64{0.001, 800, 1e9} {
			raised := built(t, plain(33, ridge(points, width, 100))).Map.Range()
			cut := built(t, plain(33, valley(points, width, -100))).Map.Range()
			found := built(t, plain(33, valley(points, width), eroding(1))).Map.Range()
			isWithin := func(r terrain.Range, low, high float32) bool { return r.Min >= low && r.Max <= high }
			if !isWithin(raised, 0, 100) || !isWithin(cut, -100, 0) || !isWithin(found, -float32(width), 1) {
				t.Errorf("%s, %g m wide: a ridge spans %v, and valleys %v and %v", name, width, raised, cut, found)
			}
			if width == 800 && (raised.Max < 60 || cut.Min > -60) {
				t.Errorf("%s: a ridge spans only %v, and a valley %v", name, raised, cut)
			}
		}
	}
}

func TestWhatIsNotYetDrawnDoesNothing(t *testing.T) {
	r := hills(1, 33, ridge(nil, 100, 1, 2), valley(nil, 100), step.Default[*step.Lake]())
	if w := built(t, r); w.Water != nil || !slices.Equal(w.Map.Heights, built(t, hills(1, 33)).Map.Heights) {
		t.Error("the land has changed")
	}
}

func TestBadDrawingsAreRefusedByName(t *testing.T) {
	for text, op := range map[string]step.Op{
		"step 2 (ridge): width must be":  ridge(bend, 0),
		"step 2 (valley): width must be": valley(bend, 0),
		"step 2 (stamp): width must be":  stamp(sculpt.Mesa, 0, 0, 0, 1),
		"step 2 (ridge): level needs":    ridge(bend, 100, 1, 2),
		"step 2 (valley): level needs":   valley(bend, 100, 1, 2, 3, 4),
		"step 2 (ridge): points":         ridge([][2]float64{{math.NaN(), 0}}, 100),
		"step 2 (island): outline":       drawnIsland(1, 33, 0, 0).Steps[1].Op,
	} {
		_, err := world.Build(t.Context(), hills(1, 33, op), nil)
		testtool.WantError(t, err, text)
	}
}

func TestPinnedLandforms(t *testing.T) {
	island := step.Default[*step.Island]()
	island.Outline, island.Peak = "coast", 0.3
	ops := slices.Concat([]step.Op{island}, drawings(), []step.Op{
		valley([][2]float64{{1000, 1400}, {1300, 2600}, {900, 3900}}, 500),
		stampOfFile(t), eroding(0.8), step.Default[*step.Plateau](),
	})
	r := within(hills(5, 150, ops...), town, 200)
	r.SeaLevel = new(60.0)
	r.Masks = append(r.Masks, polygonMask("coast", diamond, 50))
	bytes, err := binary.Append(nil, binary.LittleEndian, built(t, r).Map.Heights)
	testtool.Must(t, err)
	if got, want := crc32.ChecksumIEEE(bytes), uint32(0xa05d01ae); got != want {
		t.Errorf("the checksum is %#x, want %#x", got, want)
	}
}

func BenchmarkLandforms(b *testing.B) {
	island := step.Default[*step.Island]()
	island.Outline = "coast"
	for _, op := range append(drawings(), island) {
		r := plain(1025, op)
		r.Masks = append(r.Masks, polygonMask("coast", diamond, 0))
		b.Run(op.Kind().Name, func(b *testing.B) {
			for b.Loop() {
				built(b, r)
			}
		})
	}
}

// BenchmarkDraggingARidge times what the window does for each move of the pointer.
func BenchmarkDraggingARidge(b *testing.B) {
	dragged := ridge(bend, 1200, 520, 760, 600)
	r := hills(1, 257, dragged, eroding(0.7), step.Default[*step.Rivers]())
	var builder world.Builder
	for b.Loop() {
		dragged.Points = slices.Clone(dragged.Points)
		dragged.Points[1][0] += 0.1
		w, err := builder.Build(b.Context(), r, world.Request{Channels: r.Channels()}, nil)
		testtool.Must(b, err)
		w.Release()
	}
}

func TestRecentringLeavesLandformsWhereTheyAre(t *testing.T) {
	r := hills(1, 81, append(drawings(), step.Default[*step.Stamp]())...)
	before, after := built(t, r).Map, built(t, r.Recentred(2500, 2000)).Map
	for z := range 81 {
		for x := range 71 {
			if was, is := before.At(x+10, z), after.At(x, z); math.Abs(float64(was-is)) > 0.01 {
				t.Fatalf("column %d of row %d was at %g m, and is at %g", x, z, was, is)
			}
		}
	}
}
