package export

import (
	"encoding/binary"
	"image"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terrainview/terrain"
	"terrainview/terrain/material"
)

var numberPattern = regexp.MustCompile(`-?[0-9][0-9.]*`)

// numbersAfter returns the numbers on the first line of notes with the label,
// or with a label that follows an earlier one.
func numbersAfter(t testing.TB, notes string, labels ...string) (numbers []float64) {
	t.Helper()
	for _, label := range labels {
		var found bool
		_, notes, found = strings.Cut(notes, "  "+label)
		if !found {
			t.Fatalf("the notes have no %q", label)
		}
	}
	line, _, _ := strings.Cut(notes, "\n")
	for _, text := range numberPattern.FindAllString(line, -1) {
		numbers = append(numbers, number(t, text))
	}
	return numbers
}

// A loader does what an engine does with a tile and the notes, and returns each vertex in our axes.
type loader func(t *testing.T, dir, notes, tile string, depth float64) [][3]float64

func loadUnreal(t *testing.T, dir, notes, tile string, _ float64) (all [][3]float64) {
	img := readPNG(t, filepath.Join(dir, "heights"+tile+".png")).(*image.Gray16)
	scale, centre := numbersAfter(
		t,
		notes,
		"Scale",
	), numbersAfter(
		t,
		notes,
		"Heightmap File          heights"+tile,
		"Location",
	)
	component, count := 2*numbersAfter(t, notes, "Section Size")[0], numbersAfter(t, notes, "Number of Components")
	cellsX, cellsY := component*count[0], component*count[1]
	if size := img.Rect.Size(); float64(size.X) != cellsX+1 || float64(size.Y) != cellsY+1 {
		t.Fatalf("%v pixels do not fill %v components", size, count)
	}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			up := (float64(img.Gray16At(x, y).Y) - 32768) / 128
			all = append(all, [3]float64{
				(centre[0] + (float64(x)-cellsX/2)*scale[0]) / 100,
				(centre[2] + up*scale[2]) / 100,
				(centre[1] + (float64(y)-cellsY/2)*scale[1]) / 100,
			})
		}
	}
	return all
}

func eachLevel(t *testing.T, path string, cols, rows float64, do func(x, y, level float64)) {
	data := read(t, path)
	if len(data) != int(2*cols*rows) {
		t.Fatalf("%d bytes are not %g×%g samples", len(data), cols, rows)
	}
	for i := range len(data) / 2 {
		do(float64(i%int(cols)), float64(i/int(cols)), float64(binary.LittleEndian.Uint16(data[2*i:])))
	}
}

func loadUnity(t *testing.T, dir, notes, tile string, depth float64) (all [][3]float64) {
	side, size := numbersAfter(t, notes, "Resolution")[0], numbersAfter(t, notes, "Terrain Size")
	at := numbersAfter(t, notes, "File             heights"+tile, "Position")
	eachLevel(t, filepath.Join(dir, "heights"+tile+".raw"), side, side, func(x, y, level float64) {
		all = append(
			all,
			[3]float64{at[0] + size[0]*x/(side-1), at[1] + size[1]*level/65536, depth - (at[2] + size[2]*y/(side-1))},
		)
	})
	return all
}

func loadGodot(t *testing.T, dir, notes, _ string, _ float64) (all [][3]float64) {
	spacing, span, size := numbersAfter(t, notes, "Vertex Spacing")[0], numbersAfter(
		t,
		notes,
		"R16 Range",
	), numbersAfter(
		t,
		notes,
		"R16 Size",
	)
	eachLevel(t, filepath.Join(dir, "heights.r16"), size[0], size[1], func(x, y, level float64) {
		all = append(all, [3]float64{x * spacing, span[0] + (span[1]-span[0])*level/65535, y * spacing})
	})
	return all
}

func TestEnginesPutEveryHeightInItsPlace(t *testing.T) {
	quarters := []string{"_0_0", "_1_0", "_0_1", "_1_1"}
	for _, c := range []struct {
		land, settings string
		load           loader
		tiles          []string
		cols, rows     int
	}{
		{"tiles=40x19 resolution=257", "for=unreal", loadUnreal, []string{""}, 253, 127},
		{oblong, "for=unreal split=2", loadUnreal, quarters, 253, 253},
		{oblong, "for=unity", loadUnity, []string{""}, 65, 65},
		{oblong, "for=unity split=2 range=-20,120", loadUnity, quarters, 65, 65},
		{"tiles=21x63", "for=godot", loadGodot, []string{""}, 22, 64},
	} {
		t.Run(c.settings, func(t *testing.T) {
			recipe := recipeOf(t, c.land)
			dir, notes := exported(t, recipe, "my game", c.settings)
			if text := string(read(t, filepath.Join(dir, "import.txt"))); text != notes {
				t.Errorf("the file says\n%s\nand the notes\n%s", text, notes)
			}
			want := build(t, recipe.Resized(c.cols, c.rows)).Map
			width, depth := want.Extent()
			if width := float64(
				recipe.Resolved().Tiles[0],
			) * recipe.TileMetres(); !near(
				width,
				float64(c.cols-1)*want.SpacingX,
				1e-9,
			) {
				t.Fatalf("resizing changed the width of %g m", width)
			}
			covered := map[[2]int]bool{}
			for _, tile := range c.tiles {
				for _, v := range c.load(t, dir, notes, tile, depth) {
					covered[[2]int{int(v[0]/want.SpacingX + 0.5), int(v[2]/want.SpacingZ + 0.5)}] = true
					if !near(v[1], want.Surface(v[0], v[2]), 0.004) || min(v[0], v[2], width-v[0], depth-v[2]) < -1e-4 {
						t.Fatalf("the engine has %v, where the height is %g", v, want.Surface(v[0], v[2]))
					}
				}
			}
			if len(covered) != len(want.Heights) {
				t.Errorf("the engine has %d of %d samples", len(covered), len(want.Heights))
			}
		})
	}
}

func TestEngineHeightsComeBack(t *testing.T) {
	recipe := recipeOf(t, "tiles=64x32")
	dir, _ := exported(t, recipe, "out", "for=unity")
	want := build(t, recipe.Resized(65, 65)).Map
	wantSameLand(t, build(t, opened(t, filepath.Join(dir, "heights.raw"))).Map, want, 0.51*level(want))
}

func TestEngineSizes(t *testing.T) {
	for land, want := range map[string][3][2]int{ // Unreal, Unity, Godot
		"":                                      {{127, 127}, {33, 33}, {64, 64}},
		"tiles=1024":                            {{1009, 1009}, {1025, 1025}, {1024, 1024}},
		"tiles=600x1200":                        {{1009, 2017}, {2049, 2049}, {641, 1280}},
		"tiles=16384x2":                         {{8129, 255}, {4097, 4097}, {16384, 3}},
		"tile-size=1000":                        {{127, 127}, {33, 33}, {256, 256}},
		"tiles=30 tile-size=10 resolution=4097": {{4033, 4033}, {4097, 4097}, {1024, 1024}},
	} {
		for i, e := range engines[Unreal:] {
			fitted, ok := e.fit(recipeOf(t, land), 1)
			if cols, rows := fitted.cols, fitted.rows; !ok || [2]int{cols, rows} != want[i] {
				t.Errorf("%q for %s is %d×%d, want %v", land, Unreal+Engine(i), cols, rows, want[i])
			}
		}
	}
	for _, side := range godotSides() {
		if region := godotRegion(side); side%region != 0 || side/region > 16 || side > terrain.MaxSide {
			t.Errorf("a side of %d has regions of %d", side, region)
		}
	}
}

func TestUnrealGetsLayersListsAndGreenDown(t *testing.T) {
	recipe := recipeOf(t, alive+" tiles=22 resolution=127")
	dir, _ := exported(t, recipe, "out/", "for=unreal")
	want := strings.Fields(`biome.png biome.png.json color.png grass.png heights.png heights.png.json
		import.txt normal.png regions.json rivers.json rock.png sand.png snow.png spawns.csv trees.csv water.png
		wear.png deposit.png flow.png wetness.png curvature.png occlusion.png splines.json`)
	for _, m := range recipe.GroundMaterials() {
		want = append(want, "material_"+strings.ReplaceAll(m.Name, "-", "_")+".png")
	}
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(contents(t, dir))); !slices.Equal(got, want) {
		t.Errorf("the folder has %v", got)
	}
	path, _ := exported(t, recipe, "a.png", "map=splat")
	splat := readPNG(t, path).(*image.NRGBA).Pix
	for channel, name := range material.SandSplat.Choices() {
		for i, weight := range readPNG(t, filepath.Join(dir, name+".png")).(*image.Gray).Pix {
			if weight != splat[4*i+channel] {
				t.Fatalf("%s has the weight %d at %d", name, weight, i)
			}
		}
	}
	path, _ = exported(t, recipe, "a.png", "map=normal")
	up, down := readPNG(t, path).(*image.RGBA).Pix, readPNG(t, filepath.Join(dir, "normal.png")).(*image.RGBA).Pix
	for i := 0; i < len(up); i += 4 {
		if up[i] != down[i] || !near(float64(up[i+1]), float64(255-down[i+1]), 1) {
			t.Fatalf("%v is not %v with green flipped", down[i:i+3], up[i:i+3])
		}
	}
}
