package export

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"terrainview/internal/picture"
	"terrainview/terrain/world"
)

// fileNames returns a name for the file of each of a recipe's masks or materials: a prefix, and then
// lower-case ASCII letters, digits and underscores. They differ, and Unreal takes none for a tile's.
func fileNames(prefix string, names []string) (files []string) {
	taken := map[string]bool{}
	for _, name := range names {
		plain := prefix + plainName(name)
		file := plain
		for n := 2; taken[file]; n++ {
			file = fmt.Sprint(plain, "_", n)
		}
		taken[file] = true
		files = append(files, file)
	}
	return files
}

// plainName returns the start of a name, in characters that mean nothing to a file system, a script or an engine.
func plainName(name string) string {
	const longest = 40
	var plain strings.Builder
	last := '_'
	for _, c := range strings.ToLower(name) {
		isDigit := c >= '0' && c <= '9'
		if !isDigit && (c < 'a' || c > 'z') {
			c = '_'
		}
		// To Unreal, x1 is a column of tiles, and 9x9 a size.
		if isDigit && strings.ContainsRune("uvxy", last) {
			plain.WriteByte('_')
		}
		if c != '_' || last != '_' {
			plain.WriteRune(c)
		}
		last = c
		if plain.Len() >= longest {
			break
		}
	}
	if plain.Len() == 0 {
		return "unnamed"
	}
	return strings.TrimSuffix(plain.String(), "_")
}

// A landMask is a raster that an engine gets as weights.
type landMask struct {
	raster, meaning string
	// scale returns what turns the raster's values into shares from 0 to 1, alike in every tile.
	scale func(*world.World) func(float32) float32
}

var landMasks = []landMask{
	{"wear", "white on bare, worn rock", asItIs},
	{"deposit", "white under deep sand, silt or scree", asItIs},
	{"flow", "the area that drains through a place, on a logarithmic scale", flowScale},
	{"wetness", "white where water gathers", asItIs},
	{"curvature", "white on ridges, grey on flats and black in hollows", curvatureScale},
	{"occlusion", "the share of the sky that the land hides", asItIs},
}

func asItIs(*world.World) func(float32) float32 { return func(share float32) float32 { return share } }

// curvatureScale has no limits. A bend that changes the grade by a tenth from one sample to the next goes half way.
func curvatureScale(w *world.World) func(float32) float32 {
	half := float32(0.1 / max(w.Map.SpacingX, w.Map.SpacingZ))
	return func(bend float32) float32 { return 0.5 + bend/(2*(max(bend, -bend)+half)) }
}

// product returns the mask as 8-bit grey, in a file of a name.
func (m landMask) product(name string) product {
	o := mapPicture{layout: picture.Gray8}.output()
	o.raster, o.note = m.raster, m.meaning
	o.write = func(ctx context.Context, to io.Writer, p *piece, r Request) error {
		values, share := p.world.Rasters[m.raster], m.scale(p.world)
		paint := func(_ *world.World, west, z int, pixels []byte) {
			for i, value := range values.Row(z)[west:][:len(pixels)] {
				pixels[i] = toByte(min(max(share(value), 0), 1)) // resampling overshoots
			}
		}
		return mapPicture{layout: picture.Gray8, paint: paint}.write(ctx, to, p, r)
	}
	return texture(o, name)
}

// maskProducts returns the land's masks, and then the recipe's. It leaves out any that
// needs the whole of a map which is to be made a few tiles at a time.
func (j *Job) maskProducts() (products []product) {
	for _, m := range landMasks {
		if j.recipe.Mask(m.raster) == nil {
			products = append(products, m.product(m.raster))
		}
	}
	names := j.recipe.MaskNames()
	for i, file := range fileNames("mask_", names) {
		products = append(products, landMask{names[i], "one of the recipe's masks", asItIs}.product(file))
	}
	if j.tiling.n == 1 || !j.isLarge() {
		return products
	}
	recipe := j.recipe.Resized(j.tiling.cols, j.tiling.rows)
	needsWhole := func(rasters ...string) bool {
		_, needs := recipe.NeedsWhole(world.Request{Rasters: rasters})
		return needs
	}
	if needsWhole() {
		return products
	}
	return slices.DeleteFunc(products, func(p product) bool { return needsWhole(p.raster) })
}

// materialFiles returns the name of a file for each of the ground's materials.
func materialFiles(recipe world.Recipe) []string {
	var names []string
	for _, m := range recipe.GroundMaterials() {
		names = append(names, m.Name)
	}
	return fileNames("material_", names)
}

// round returns metres or centimetres to a thousandth, which reads well as text.
func round(length float64) float64 { return math.Round(length*1000)/1000 + 0 }
