package export

import (
	"image/color"
	"math"
	"testing"

	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

func TestPicturesShowTheWorld(t *testing.T) {
	recipe := recipeOf(t, alive)
	w, err := world.BuildPart(t.Context(), recipe, world.Request{Channels: recipe.Channels() | step.FlowChannel}, nil)
	must(t, err)
	m, ground := w.Map, groundOf(t, recipe)
	rgb := func(c color.Color) material.Color {
		pixel := color.NRGBAModel.Convert(c).(color.NRGBA)
		return material.Color{pixel.R, pixel.G, pixel.B}
	}
	share := func(c color.Color) float64 { return float64(c.(color.Gray16).Y) / math.MaxUint16 }
	for name, right := range map[string]func(c color.Color, x, z int) bool{
		"color": func(c color.Color, x, z int) bool { return rgb(c) == ground.Color(x, z) },
		"biome": func(c color.Color, x, z int) bool { return rgb(c) == w.BiomeColor(x, z) },
		"normal": func(c color.Color, x, z int) bool {
			n, got := m.Normal(x, z), rgb(c)
			for i, want := range []float32{n[0], -n[2], n[1]} {
				if !near(float64(got[i])/127.5-1, float64(want), 0.004) {
					return false
				}
			}
			return true
		},
		"slope": func(c color.Color, x, z int) bool {
			return near(math.Cos(share(c)*math.Pi/2), float64(m.Normal(x, z)[1]), 2e-5)
		},
		"flow": func(c color.Color, x, z int) bool {
			area := math.Pow(float64(len(m.Heights)), share(c)) * m.SpacingX * m.SpacingZ
			return near(area/float64(w.Flow[z*m.Cols+x]), 1, 1e-3)
		},
		"water": func(c color.Color, x, z int) bool {
			return (c == color.Gray{255}) == isWet(w, x, z) && (c == color.Gray{0}) != isWet(w, x, z)
		},
		"splat": func(c color.Color, x, z int) bool {
			var want [4]byte
			ground.Splat(x, z, want[:])
			return c == color.NRGBA{want[0], want[1], want[2], want[3]}
		},
		"relief": func(c color.Color, x, z int) bool {
			got, unlit := rgb(c), ground.Color(x, z)
			east, south := m.Gradient(x, z)
			switch {
			case isWet(w, x, z):
				return got[2] > got[0]
			case east+south < -0.1: // it faces away from the light
				return got[1] < unlit[1]
			case min(east, south) > 0.1 && max(east, south) < 0.8:
				return got[1] >= unlit[1]
			}
			return true
		},
	} {
		t.Run(name, func(t *testing.T) {
			path, _ := exported(t, recipe, "a.png", "map="+name)
			img := readPNG(t, path)
			if size := img.Bounds().Size(); size.X != m.Cols || size.Y != m.Rows {
				t.Fatalf("the size is %v", size)
			}
			for z := range m.Rows {
				for x := range m.Cols {
					if !right(img.At(x, z), x, z) {
						t.Fatalf("pixel %d,%d is %v", x, z, img.At(x, z))
					}
				}
			}
			wantError(t, tryOpen(t, path), "not a heightmap's sidecar")
		})
	}
}

func isWet(w *world.World, x, z int) bool {
	return w.Map.At(x, z) < max(w.Levels.Sea, w.Water.Surface[z*w.Map.Cols+x])
}

func TestBiomeMapHasItsLegend(t *testing.T) {
	path, _ := exported(t, world.Default(), "a.png", "map=biome")
	legend := readJSON[struct{ Legend []swatch }](t, path+".json").Legend
	want := build(t, recipeOf(t, "biomes=true")).Biomes.Legend
	if len(legend) != len(want) {
		t.Fatalf("the legend is %v", legend)
	}
	for i, rule := range want {
		if legend[i] != (swatch{rule.Name, rule.Color}) {
			t.Errorf("entry %d is %v, want %s", i, legend[i], rule.Name)
		}
	}
}
