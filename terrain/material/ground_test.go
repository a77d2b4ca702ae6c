package material

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/internal/lanes"
)

// landOf returns land with samples 10 m apart, a sea at 0 and a summit at 1000 m.
func landOf(side int, height func(x, z float64) float64) Land {
	axis := noise.Axis{Span: 64, Steps: side - 1, Count: side}
	land := Land{
		Map: terrain.NewHeightmap(side, side, 10, 10), Levels: Levels{Top: 1000},
		Frame: terrain.Frame{X: axis, Z: axis, SpacingX: 10, SpacingZ: 10},
	}
	for i := range land.Map.Heights {
		land.Map.Heights[i] = float32(height(float64(10*(i%side)), float64(10*(i/side))))
	}
	return land
}

// mountains reach from under the sea to over the summit.
func mountains(t testing.TB, side int) Land {
	land := landOf(side, func(_, _ float64) float64 { return 0 })
	params := noise.Defaults()
	params.Scale, params.Octaves, params.Persistence, params.Lacunarity = 30, 7, 0.5, 2
	field, err := land.Frame.Field(params, 0)
	testtool.Must(t, err)
	f := land.Frame
	testtool.Must(t, field.Fill2(t.Context(), land.Map.Heights, f.X, f.Z, noise.Output{Bias: 0.2, Gain: 2000}))
	return land
}

func layersOf(p Palette) (layers []Layer) {
	for _, m := range p.Materials() {
		layers = append(layers, Layer{Material: m})
	}
	return layers
}

func groundOf(t testing.TB, land Land, layers []Layer) *Ground {
	g, err := NewGround(t.Context(), land, layers, image.Rect(0, 0, land.Map.Cols, land.Map.Rows))
	testtool.Must(t, err)
	return g
}

func weightAt(g *Ground, layer, x, z int) byte {
	var weight [1]byte
	g.Weight(layer, x, z, weight[:])
	return weight[0]
}

func rasterOf(land Land, value float32) *terrain.Raster {
	r := land.Map.Clone()
	r.Heights = slices.Repeat([]float32{value}, len(r.Heights))
	return r
}

func TestEachRuleHasItsPlace(t *testing.T) {
	const side, middle, half = 65, 32, 320
	// plane is so high in the middle, and rises by so much for each metre south.
	plane := func(height, rise float64) Land {
		return landOf(side, func(_, z float64) float64 { return height + rise*(z-half) })
	}
	fold := func(height, rise float64) Land {
		return landOf(side, func(x, _ float64) float64 { return height + rise*math.Abs(x-half) })
	}
	with := func(land Land, edit func(*Land)) Land {
		edit(&land)
		return land
	}
	soil := func(land Land, depth float32) Land {
		return with(land, func(l *Land) { l.Soil = rasterOf(land, depth) })
	}
	biome := func(land Land, b Biome) Land {
		b.IsColored = true
		return with(land, func(l *Land) { l.Biomes, l.Legend = make([]uint8, side*side), []Biome{b} })
	}
	dry := func(l *Land) { l.Map.Marks = slices.Repeat([]terrain.Mark{terrain.Dry}, side*side) }
	wooded := func(l *Land) { l.Forest = rasterOf(*l, 1).At }
	flooded := func(l *Land) { l.Water = rasterOf(*l, 301).Heights }
	for name, c := range map[string]struct {
		land  Land
		layer int
		lies  bool
	}{
		"a cliff is rock":             {plane(400, 3), Rock, true},
		"a hillside is not":           {plane(400, 0.75), Rock, false},
		"unless it is worn":           {soil(plane(400, 1), -1), Rock, true},
		"or then covered with scree":  {soil(plane(400, 0.65), 1), Scree, true},
		"silt settles on flats":       {soil(plane(200, 0), 1), Silt, true},
		"and in deep water":           {plane(-400, 0), Silt, true},
		"a gentle shore is sand":      {plane(1, 0.03), Sand, true},
		"a steep one is not":          {plane(2, 0.9), Sand, false},
		"nor is low land inland":      {plane(1, 0), Sand, false},
		"nor a dry basin":             {with(plane(-50, 0), dry), Sand, false},
		"gullies are lush":            {fold(200, 0.2), Meadow, true},
		"ridges are not":              {fold(200, -0.2), Meadow, false},
		"snow lies on a high plain":   {plane(850, 0), Snow, true},
		"but slides off a wall":       {plane(950, 3), Snow, false},
		"it lasts in the shade":       {plane(745, 0.5), Snow, true},
		"but not in the sun":          {plane(745, -0.5), Snow, false},
		"which may be in the north":   {with(plane(745, -0.5), func(l *Land) { l.IsSouthern = true }), Snow, true},
		"it fills a gully":            {fold(720, 0.6), Snow, true},
		"and leaves a crest":          {fold(820, -0.8), Snow, false},
		"a pale biome is sand":        {biome(plane(300, 0), Biome{Color: Color{208, 176, 122}}), Sand, true},
		"a white one is snow":         {biome(plane(300, 0), Biome{Color: Color{250, 250, 250}}), Snow, true},
		"a green one keeps snow away": {biome(plane(900, 0), Biome{Color: Color{120, 160, 80}}), Snow, false},
		"a wooded one has its floor":  {biome(plane(300, 0), Biome{IsWooded: true}), ForestFloor, true},
		"as any forest does":          {with(plane(300, 0), wooded), ForestFloor, true},
		"a river runs over gravel":    {with(plane(300, 0), flooded), Gravel, true},
	} {
		weight := weightAt(groundOf(t, c.land, layersOf(Temperate)), c.layer, middle, middle)
		if c.lies && weight < 110 || !c.lies && weight > 25 {
			t.Errorf("%s: %s weighs %d", name, standard[c.layer].Name, weight)
		}
	}
}

// busy returns the ground of land that has some of everything.
func busy(t testing.TB) *Ground {
	land := mountains(t, 301)
	land.Soil = rasterOf(land, 0)
	land.Forest = func(x, z int) float32 { return float32((x+z)%70) / 90 }
	land.Biomes = make([]uint8, len(land.Map.Heights))
	land.Legend = []Biome{
		{}, {Color: Color{240, 240, 240}, IsColored: true}, {Color: Color{90, 140, 60}, IsColored: true},
	}
	mask := rasterOf(land, 0)
	for i := range mask.Heights {
		land.Soil.Heights[i] = float32(i%23-11) / 11
		land.Biomes[i] = uint8(i / 40 % 3)
		mask.Heights[i] = float32(i%11) / 10
	}
	own := Material{Color: Color{9, 99, 199}, Splat: SnowSplat}
	layers := append(layersOf(Redrock), Layer{Material: own, Where: mask})
	layers[Grass].Except = mask
	return groundOf(t, land, layers)
}

func TestAllViewsOfTheWeightsAgree(t *testing.T) {
	g := busy(t)
	all, err := g.Atlas(t.Context(), math.MaxInt)
	testtool.Must(t, err)
	const west = 3
	n := g.Bounds.Dx() - west
	splat, sheet, colors, one := make([]byte, 4*n), make([]byte, 4*n), make([]byte, 3*n), make([]byte, n)
	for z := 0; z < g.Bounds.Dy(); z += 7 {
		sums := make([]int, 4*n)
		for layer, m := range g.Layers {
			g.Weight(layer, west, z, one)
			g.Weights(layer/4, west, z, sheet)
			for i, weight := range one {
				sums[4*i+int(m.Splat)] += int(weight)
				pictured := all.Weights[layer/4].Pix[all.Color.PixOffset(west+i, z)+layer%4]
				if sheet[4*i+layer%4] != weight || pictured != weight {
					t.Fatalf("%d, %d has %d, %d and %d of %s", west+i, z, weight, sheet[4*i+layer%4], pictured, m.Name)
				}
			}
		}
		g.Splat(west, z, splat)
		g.SplatChannel(RockSplat, west, z, one)
		g.Colors(west, z, colors)
		for i := range n {
			s := splat[4*i:]
			if got := []int{int(s[0]), int(s[1]), int(s[2]), int(s[3])}; !slices.Equal(got, sums[4*i:][:4]) ||
				got[0]+got[1]+got[2]+got[3] != 255 || one[i] != s[RockSplat] {
				t.Fatalf("%d, %d has the splat %v, and the weights %v", west+i, z, got, sums[4*i:][:4])
			}
			c := g.Color(west+i, z)
			if Color(colors[3*i:]) != c || Color(all.Color.Pix[all.Color.PixOffset(west+i, z):]) != c {
				t.Fatalf("%d, %d is %v alone, and %v in a row", west+i, z, c, colors[3*i:][:3])
			}
		}
	}
}

func TestPinnedToThePlainKernels(t *testing.T) {
	sum := func() (sum uint32) {
		p, err := busy(t).Atlas(t.Context(), math.MaxInt)
		testtool.Must(t, err)
		for _, sheet := range p.Weights {
			sum = crc32.Update(sum, crc32.IEEETable, sheet.Pix)
		}
		return crc32.Update(sum, crc32.IEEETable, p.Color.Pix)
	}
	wide, widest := sum(), lanes.Count
	defer func() { lanes.Count = widest }()
	lanes.Count = 1
	if plain := sum(); plain != wide {
		t.Errorf("%d lanes give %#x, and one gives %#x", widest, wide, plain)
	}
}

func TestMasksPlaceMaterials(t *testing.T) {
	land := mountains(t, 65)
	all, blue := rasterOf(land, 1), Color{10, 20, 200}
	layers := append(layersOf(Temperate),
		Layer{Color: Color{200, 0, 0}}, Layer{Color: blue, Where: all},
		Layer{Except: all}, Layer{IsAbsent: true})
	pixels := make([]byte, 3*65)
	groundOf(t, land, layers).Colors(0, 30, pixels)
	if !bytes.Equal(pixels, bytes.Repeat(blue[:], 65)) {
		t.Errorf("the top material gives %v", pixels)
	}

	land.Biomes = make([]uint8, 65*65)
	for layer, m := range Temperate.Materials() {
		land.Legend = []Biome{{Color: m.Color, IsColored: true}}
		layers = layersOf(Temperate)
		layers[layer].Except = all
		g := groundOf(t, land, layers)
		for z := range 65 {
			g.Weight(layer, 0, z, pixels[:65])
			if slices.Max(pixels[:65]) > 0 {
				t.Fatalf("%s lies where its mask keeps it from", m.Name)
			}
		}
	}
}

func TestKernelsElevationIsThatOfTheLevels(t *testing.T) {
	land := mountains(t, 65)
	for _, zones := range []Zones{{}, {Shore: 3, Tree: 500, Snow: 700}, {Shore: -20, Tree: 0, Snow: 0}} {
		land.Levels.Zones = zones
		w := newWorker(groundOf(t, land, layersOf(Temperate)))
		for z := range 65 {
			w.cover(0, z, 65)
			for x, got := range w.input(elevationRow) {
				if want := land.Levels.Elevation(land.Map.At(x, z)); math.Abs(float64(got-want)) > 1e-4 {
					t.Fatalf("with %v, %v m is at %v, want %v", zones, land.Map.At(x, z), got, want)
				}
			}
		}
	}
}

func BenchmarkGround(b *testing.B) {
	for _, side := range []int{513, 4097} {
		land, row := mountains(b, side), make([]byte, 4*side)
		for name, paint := range map[string]func(g *Ground, z int){
			"colors": func(g *Ground, z int) { g.Colors(0, z, row[:3*side]) },
			"splat":  func(g *Ground, z int) { g.Splat(0, z, row) },
		} {
			b.Run(fmt.Sprint(name, side), func(b *testing.B) {
				for b.Loop() {
					g := groundOf(b, land, layersOf(Temperate))
					for z := range side {
						paint(g, z)
					}
				}
			})
		}
	}
}
