package step_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/scatter"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// living returns shoreland with all four kinds of life. If it is masked, each comes again within soft patches.
func living(side int, isMasked bool) world.Recipe {
	life := func(moisture float64, count int) []step.Op {
		biomes, regions := step.Default[*step.Biomes](), step.Default[*step.Regions]()
		biomes.Moisture, regions.Count = moisture, count
		trees, spawns := step.Default[*step.Trees](), step.Default[*step.Spawns]()
		trees.Density = 2 * moisture
		return []step.Op{biomes, trees, spawns, regions}
	}
	r := shoreland(side, life(0.5, 20)...)
	if isMasked {
		patches := step.NewMask("patches")
		patches.NoiseKind, patches.NoiseFade = new(noise.Perlin), 0.3
		r.Masks = append(r.Masks, patches)
		for _, op := range life(0.8, 50) {
			r.Steps = append(r.Steps, step.Step{Op: op, Where: patches.Name})
		}
	}
	return r
}

func buildLife(t testing.TB, r world.Recipe, region world.Region) *world.World {
	t.Helper()
	request := world.Request{Region: region, Channels: r.Channels() | step.ForestChannels}
	request.Rasters = append(r.MaskNames(), "forest")
	w, err := world.BuildPart(t.Context(), r, request, nil)
	testtool.Must(t, err)
	return w
}

func treesIn(t testing.TB, w *world.World, region world.Region) []scatter.Object {
	t.Helper()
	trees, err := w.TreesIn(t.Context(), region)
	testtool.Must(t, err)
	return trees
}

// sameObjects reports whether two lists have the same objects, in any order, to within some metres from above.
func sameObjects(a, b []scatter.Object, metres float32) bool {
	order := func(a, b scatter.Object) int {
		return cmp.Or(cmp.Compare(a.Rotation, b.Rotation), cmp.Compare(a.Y, b.Y))
	}
	a, b = slices.SortedFunc(slices.Values(a), order), slices.SortedFunc(slices.Values(b), order)
	return slices.EqualFunc(a, b, func(a, b scatter.Object) bool {
		apart := max(a.X-b.X, b.X-a.X, a.Z-b.Z, b.Z-a.Z)
		a.X, a.Z = b.X, b.Z
		return a == b && apart <= metres
	})
}

// onCells returns the objects that stand on a part of a map, which may reach past its edges if it wraps.
func onCells(objects []scatter.Object, r world.Recipe, part world.Region) []scatter.Object {
	whole := r.Site(r.Whole())
	isOn := func(metres float32, spacing float64, first, samples, cells int) bool {
		cell := int(float64(metres)/spacing) - first
		if r.Wrap {
			cell = (cell + 2*cells) % cells
		}
		return cell >= 0 && cell < samples-1
	}
	return slices.DeleteFunc(slices.Clone(objects), func(o scatter.Object) bool {
		return !isOn(o.X, whole.SpacingX, part.X, part.Cols, whole.X.Steps) ||
			!isOn(o.Z, whole.SpacingZ, part.Z, part.Rows, whole.Z.Steps)
	})
}

// checkApart requires objects to be so many metres apart, also across the edges of a map with a period above 0.
func checkApart(t *testing.T, objects []scatter.Object, spacing, period float64) {
	t.Helper()
	var places [][2]float64
	for _, o := range objects {
		x, z := float64(o.X), float64(o.Z)
		places = append(places, [2]float64{x, z})
		if period > 0 {
			places = append(places, [2]float64{x + period, z}, [2]float64{x, z + period})
		}
	}
	slices.SortFunc(places, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	for i, a := range places {
		for _, b := range places[i+1:] {
			if b[0]-a[0] >= spacing {
				break
			}
			if math.Hypot(a[0]-b[0], a[1]-b[1]) < spacing {
				t.Fatalf("%v and %v are less than %g m apart", a, b, spacing)
			}
		}
	}
}

func TestLifeOnAPartIsThatOfTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 6 {
		r := living(150, i&2 != 0)
		r.Wrap, r.Seed = i&1 != 0, int64(i)
		r.Ensure[*step.Trees]().LifeSize = i < 4
		whole := buildLife(t, r, world.Region{})
		if len(whole.Trees) < 1000 || len(whole.Spawns) == 0 {
			t.Fatalf("case %d has %d trees and %d spawn points", i, len(whole.Trees), len(whole.Spawns))
		}
		if !slices.Equal(treesIn(t, whole, whole.Region), whole.Trees) {
			t.Errorf("case %d: a small map does not list all of its trees", i)
		}
		frame := r.Site(r.Whole())
		for range 6 {
			part := world.Region{X: random.IntN(149), Z: random.IntN(149)}
			part.Cols, part.Rows = 2+random.IntN(149-part.X), 2+random.IntN(149-part.Z)
			request := world.Request{Region: part, Channels: r.Channels(), Rasters: []string{"forest"}}
			request.Margin = random.IntN(30)
			if _, needs := r.NeedsWhole(request); needs {
				t.Fatal("a part needs the whole map")
			}
			w, err := world.BuildPart(t.Context(), r, request, nil)
			testtool.Must(t, err)
			part = w.Region
			for name, isSame := range map[string]bool{
				"biomes": slices.Equal(w.Biomes.Index, frame.Cropped(slices.Clone(whole.Biomes.Index), part)),
				"forest": slices.Equal(w.Rasters["forest"].Heights,
					frame.Cropped(slices.Clone(whole.Rasters["forest"].Heights), part)),
				"trees":      slices.Equal(w.Trees, onCells(whole.Trees, r, part)),
				"true trees": sameObjects(treesIn(t, w, part), w.Trees, float32(math.Inf(1))),
				"spawns":     slices.Equal(w.Spawns, onCells(whole.Spawns, r, part)),
				"regions":    slices.Equal(w.Regions.Sites, whole.Regions.Sites),
			} {
				if !isSame {
					t.Errorf("case %d: the %s of %v differ from the whole's", i, name, part)
				}
			}
		}
	}
}

func TestTreesKeepTheirSpacingAcrossMasksAndEdges(t *testing.T) {
	r := living(150, true)
	r.Wrap = true
	checkApart(t, buildLife(t, r, world.Region{}).Trees, 7, 2000)
}

// At the far corner of this map, float32 has steps of 6 cm, so many trees stand exactly on a line of samples.
func TestTilesOfAHugeMapShareOutItsTrees(t *testing.T) {
	const side = 1<<20 + 1
	r := living(side, false)
	r.Tiles, r.TileSize, r.SeaLevel = &[2]int{1024, 1024}, new(1024.0), new(0.0)
	r.Ensure[*step.Trees]().Spacing = new(2.0)
	r.Ensure[*step.Trees]().Density = 10
	r.Ensure[*step.Biomes]().Cooling = 0
	block := world.Region{X: side - 241, Z: side - 241, Cols: 241, Rows: 241}
	var joined []scatter.Object
	for i := range 16 {
		tile := world.Region{X: block.X + i%4*60, Z: block.Z + i/4*60, Cols: 61, Rows: 61}
		joined = append(joined, buildLife(t, r, tile).Trees...)
	}
	isOnEdge := func(o scatter.Object) bool { return math.Mod(float64(o.X)-float64(block.X), 60) == 0 }
	if !slices.ContainsFunc(joined, isOnEdge) {
		t.Errorf("none of %d trees is on an edge", len(joined))
	}
	if !sameObjects(joined, buildLife(t, r, block).Trees, 0) {
		t.Error("the tiles' trees are not the block's")
	}
	checkApart(t, joined, 2, 0)
}

func TestALargeMapListsFewTreesButHasThemAllAtLifeSize(t *testing.T) {
	r := living(257, false)
	r.TileSize = new(1250.0)
	w := buildLife(t, r, world.Region{})
	if len(w.Trees) < 5000 || len(w.Trees) > 140000 {
		t.Errorf("%d trees are listed", len(w.Trees))
	}
	sizes := map[scatter.Kind]terrain.Range{
		scatter.Conifer: {Min: 6, Max: 35}, scatter.Broadleaf: {Min: 4, Max: 29},
		scatter.Shrub: {Min: 0.4, Max: 4.2}, scatter.Rock: {Min: 0.4, Max: 3.5},
	}
	var heights, counts [2]float32 // of conifers below and above an elevation of 0.45
	for _, o := range w.Trees {
		if size := sizes[o.Kind]; o.Height < size.Min || o.Height > size.Max {
			t.Fatalf("a %v is %g m tall", o.Kind, o.Height)
		}
		if zone := min(int(w.Levels.Elevation(o.Y)/0.45), 1); o.Kind == scatter.Conifer {
			heights[zone] += o.Height
			counts[zone]++
		}
	}
	if low, high := heights[0]/counts[0], heights[1]/counts[1]; !(low > 19 && high < 0.8*low) {
		t.Errorf("conifers are %g m tall, and %g m near the tree line", low, high)
	}

	// The cover tells how many trees there are. A full forest has 110 to the hectare, of which a tenth are shrubs.
	var cover, trees float64
	for z := 10; z < 250; z += 16 {
		strip := world.Region{X: 0, Z: z, Cols: 257, Rows: 2}
		for _, share := range strip.Of(w.Rasters["forest"]).Heights {
			cover += float64(share) / 2
		}
		for _, o := range treesIn(t, w, strip) {
			if o.Kind == scatter.Conifer || o.Kind == scatter.Broadleaf {
				trees++
			}
		}
	}
	if perHectare := trees / (cover * w.Map.SpacingX * w.Map.SpacingZ / 1e4); math.Abs(perHectare-99) > 8 {
		t.Errorf("a hectare of full cover has %g trees", perHectare)
	}
	_, err := w.TreesIn(t.Context(), w.Region)
	testtool.WantError(t, err, "4 million")
}

func TestForestCoverHeedsWaterRoadsAndMasks(t *testing.T) {
	r := living(129, false)
	r.Ensure[*step.Biomes]().Moisture = 0.8
	road := r.Ensure[*step.Road]()
	road.Points, road.Width = [][2]float64{{200, 300}, {1800, 1500}}, 60
	west := step.NewMask("west")
	west.Polygon = [][2]float64{{-10, -10}, {1000, -10}, {1000, 2010}, {-10, 2010}}
	r.Masks = append(r.Masks, west)
	r.Steps[r.Index("trees")].Where = west.Name
	w := buildLife(t, r, world.Region{})
	cover, err := w.ForestCover(t.Context())
	testtool.Must(t, err)
	if !slices.Equal(cover.Heights, w.Rasters["forest"].Heights) || cover.Range() != (terrain.Range{Max: 1}) {
		t.Errorf("the cover spans %v, or is not the raster's", cover.Range())
	}
	for i, share := range cover.Heights {
		x, z := i%cover.Cols, i/cover.Cols
		if share > 0 && (x > 65 || w.WaterDepth(x, z) > 0 || w.RoadCover(x, z) == 1) {
			t.Fatalf("sample %d, %d has a cover of %g", x, z, share)
		}
	}
}

func TestAnEndlessWorldKeepsItsLifeAsTheCameraMoves(t *testing.T) {
	r, leftOut := living(2049, true).Endless()
	if !slices.Equal(leftOut, []string{"spawns", "regions"}) {
		t.Errorf("left out %v", leftOut)
	}
	request := world.Request{Channels: r.Channels(), Rasters: []string{"forest", "patches"}}
	var builder world.Builder
	var seen []scatter.Object
	const far = -30_000_000 // samples
	shared := world.Region{X: far + 300, Z: 120, Cols: 150, Rows: 150}
	for _, corner := range [][2]int{{far, 0}, {far + 256, -200}, {far + 200, 100}} {
		request.Region = world.Region{X: corner[0], Z: corner[1], Cols: 513, Rows: 513}
		w, err := builder.Stream(t.Context(), r, request)
		testtool.Must(t, err)
		want := buildLife(t, r, request.Region)
		for name, isSame := range map[string]bool{
			"heights": slices.Equal(w.Map.Heights, want.Map.Heights),
			"biomes":  slices.Equal(w.Biomes.Index, want.Biomes.Index),
			"forest":  slices.Equal(w.Rasters["forest"].Heights, want.Rasters["forest"].Heights),
			"patches": slices.Equal(w.Rasters["patches"].Heights, want.Rasters["patches"].Heights),
			"trees":   slices.Equal(w.Trees, treesIn(t, want, want.Region)),
		} {
			if !isSame {
				t.Errorf("at %v the %s differ from those of one piece", corner, name)
			}
		}
		checkApart(t, w.Trees, 7, 0)
		trees := treesIn(t, w, shared)
		for i := range trees {
			trees[i].X += float32(float64(corner[0]-far) * w.Map.SpacingX)
			trees[i].Z += float32(float64(corner[1]) * w.Map.SpacingZ)
		}
		if len(trees) < 10 || seen != nil && !sameObjects(trees, seen, 0.001) {
			t.Errorf("at %v, the %d trees are not those seen before", corner, len(trees))
		}
		seen = trees
		w.Release()
	}
}

func TestPatchesThatCannotWrapAreRefusedAtOnce(t *testing.T) {
	rule := biome.DefaultRule()
	rule.Patches, rule.Noise.Kind = true, noise.Pnoise2
	r := living(65, false)
	r.Wrap = true
	r.Ensure[*step.Biomes]().Rules = []biome.Rule{rule}
	testtool.WantError(t, r.Check(world.Request{Channels: step.BiomeChannel}), "pnoise2")
}

func BenchmarkTreesIn(b *testing.B) {
	r := living(1025, false)
	r.TileSize, r.SeaLevel = new(1250.0), new(0.0)
	w := buildLife(b, r, world.Region{})
	for b.Loop() {
		treesIn(b, w, world.Region{X: 500, Z: 500, Cols: 42, Rows: 42}) // a square kilometre
	}
}
