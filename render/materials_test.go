package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/testtool"
	"terrainview/noise"
	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/world"
)

// groundOf returns the ground of the temperate materials, and of some more, on land from landOf.
func groundOf(t *testing.T, land material.Land, more ...material.Layer) *material.Ground {
	var layers []material.Layer
	for _, m := range material.Temperate.Materials() {
		layers = append(layers, material.Layer{Material: m})
	}
	axis := noise.Axis{Span: 100, Steps: 100, Count: 101}
	land.Frame = terrain.Frame{X: axis, Z: axis, SpacingX: 10, SpacingZ: 10}
	ground, err := material.NewGround(t.Context(), land, append(layers, more...), image.Rect(0, 0, 101, 101))
	testtool.Must(t, err)
	return ground
}

func atlasOf(t *testing.T, ground *material.Ground) *material.Atlas {
	atlas, err := ground.Atlas(t.Context(), math.MaxInt)
	testtool.Must(t, err)
	return atlas
}

// cover gives land from landOf its Materials.
func cover(t *testing.T, land *Land, more ...material.Layer) {
	land.Materials = atlasOf(t, groundOf(t, material.Land{Map: land.Map, Levels: land.Levels}, more...))
}

// checked is a material whose texture is red in the west and blue in the east, and repeats after 40 m.
func checked() material.Layer {
	picture := &material.Picture{RGBA: image.NewRGBA(image.Rect(0, 0, 16, 16)), Mean: material.Color{110, 20, 110}}
	for i := range 16 * 16 {
		picture.SetRGBA(i%16, i/16, [2]color.RGBA{{200, 20, 20, 255}, {20, 20, 200, 255}}[i%16/8])
	}
	return material.Layer{Color: picture.Mean, Roughness: 1, Texture: picture, TextureSize: 40}
}

// unlitTop shows so many metres around a point from straight above, in the ground's own colours.
func unlitTop(t *testing.T, r *Renderer, frame Frame, land *Land, x, z, metres float64) *image.RGBA {
	frame.Unlit = true
	frame.Settings.Chart = view.Chart{Contours: view.Never, Grid: view.Never}
	top := view.Camera{Rig: view.Top, Target: mgl64.Vec3{x, 0, z}}
	top.Distance = metres / 2 / math.Tan(top.FieldOfView()/2)
	return show(t, r, frame, land, top)
}

func TestAnUnlitTopViewIsTheColourMap(t *testing.T) {
	r, frame := openRenderer(t)
	recipe := world.Default()
	recipe.Resolution, recipe.SeaLevel, recipe.Summit = new(200), new(-5.0), new(55.0)
	w, err := new(world.Builder).Build(t.Context(), recipe, recipe.WithGround(world.Request{}), nil)
	testtool.Must(t, err)
	ground, err := w.Ground(t.Context(), world.Region{})
	testtool.Must(t, err)
	land := &Land{Map: w.Map, Relief: w.Relief, Levels: w.Levels, Extent: mgl64.Vec2{200, 200}}
	land.Materials = atlasOf(t, ground)
	// A pixel is a sample. Borders and surfaces show from medium on, so there the means of squares are compared.
	for _, c := range []struct {
		quality    view.Quality
		side, most int
	}{{view.Low, 1, 1}, {view.High, 9, 5}} {
		frame.Settings.Quality = c.quality
		picture := unlitTop(t, r, frame, land, 100, 100, 200+w.Map.SpacingX)
		sums := map[[3]int]int{}
		for i := range 198 * 198 {
			x, z := i%198, i/198
			for channel, want := range ground.Color(x+1, z+1) {
				got := picture.Pix[picture.PixOffset(x+1, z+1)+channel]
				sums[[3]int{x / c.side, z / c.side, channel}] += int(got) - int(want)
			}
		}
		off := 0.0
		for _, sum := range sums {
			off += math.Abs(float64(sum)) / (3 * 198 * 198)
		}
		if off > float64(c.most) {
			t.Errorf("at quality %d the colours are off by %.1f levels on average", c.quality, off)
		}
	}
}

func TestBordersAreCrispAndRagged(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.High
	land := landOf(t, plain)
	east := terrain.NewHeightmap(101, 101, 10, 10)
	for i := range east.Heights {
		east.Heights[i] = min(max(float32(i%101-48)/4, 0), 1)
	}
	cover(t, land, material.Layer{Color: material.Color{240, 240, 240}, Surface: material.SnowSurface, Where: east})
	picture := unlitTop(t, r, frame, land, 500, 500, 40)
	between, rows := 0, map[int]bool{}
	for y := range 200 {
		white := 0
		for x := range 200 {
			if blue := picture.RGBAAt(x, y).B; blue > 200 {
				white++
			} else if blue > 110 {
				between++
			}
		}
		rows[white] = true
	}
	// A plain blend would have half of the pixels between the two, and all rows alike.
	if between > 200*200/8 || len(rows) < 20 {
		t.Errorf("%d pixels are neither snow nor grass, and rows have %d widths of snow", between, len(rows))
	}
}

func TestAMaterialsOwnTextureShowsAtItsSize(t *testing.T) {
	r, frame := openRenderer(t)
	land := landOf(t, plain)
	cover(t, land, checked())
	for _, frame.Settings.Quality = range []view.Quality{view.Low, view.High} {
		picture := unlitTop(t, r, frame, land, 500, 500, 200)
		for x := 10; x < 200; x += 20 {
			want := checked().Texture.RGBAAt(x%40*16/40, 0)
			if got := picture.RGBAAt(x, 100); difference(got, want) > 6 {
				t.Fatalf("%d m east is %v, want %v", 400+x, got, want)
			}
		}
	}
}

func TestFarForestIsACanopyOfTheForestsColour(t *testing.T) {
	r, frame := openRenderer(t)
	frame.Settings.Quality = view.High
	land := landOf(t, func(_, _ float64) (float64, terrain.Mark) { return 50, 0 })
	wooded := func(_, _ int) float32 { return 1 }
	ground := groundOf(t, material.Land{Map: land.Map, Levels: land.Levels, Forest: wooded})
	land.Materials = atlasOf(t, ground)
	roughness := func() (sum int) {
		picture := show(t, r, frame, land, view.Camera{Target: mgl64.Vec3{500, 50, 500}, Distance: 400, Pitch: 60})
		for i := range 200 * 198 {
			sum += difference(picture.RGBAAt(i%200, i/200), picture.RGBAAt(i%200, i/200+2))
		}
		return sum
	}
	crowns, from := roughness(), unlitTop(t, r, frame, land, 500, 500, 8000).RGBAAt(100, 100)
	if c := ground.Color(50, 50); difference(from, color.RGBA{c[0], c[1], c[2], 255}) > 12 {
		t.Errorf("from afar it is %v, and in the colour map %v", from, c)
	}
	land.Materials.HasTrees = false
	if floor := roughness(); crowns < 3*floor {
		t.Errorf("neighbours differ by %d with crowns, and by %d without", crowns, floor)
	}
}
