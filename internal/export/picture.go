package export

import (
	"context"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"terrainview/internal/picture"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// A mapPicture is a PNG with one pixel for each sample.
type mapPicture struct {
	layout picture.Layout
	// pixels says in words what the pixels stand for.
	pixels string
	// traits are those beyond the ones that all pictures have.
	traits   traits
	channels step.Channels
	paint    painter
	// paintGround takes the place of paint in a picture of the materials.
	paintGround func(w *world.World, g *material.Ground, west, z int, pixels []byte)
	// isTexture gives it its [textureSize].
	isTexture bool
	// materials, if any, are those whose weights the channels hold.
	materials []materialNote
	// legend, if not nil, lists the colours.
	legend func(*world.World) []swatch
}

// A painter fills pixels with those of row z of a world, from column west on.
type painter func(w *world.World, west, z int, pixels []byte)

type swatch struct {
	Name  string         `json:"name"`
	Color material.Color `json:"color"`
}

// A pictureSidecar has no min and max, so that a picture is never imported as heights.
type pictureSidecar struct {
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	Spacing [2]float64 `json:"spacing"`
	*place
	Pixels    string         `json:"pixels"`
	Legend    []swatch       `json:"legend,omitempty"`
	Materials []materialNote `json:"materials,omitempty"`
}

func (pic mapPicture) output() output {
	if pic.paintGround != nil {
		pic.traits |= colored
	}
	return output{
		extension: ".png", traits: tiled | sloped | pic.traits, channels: pic.channels,
		sampleBytes: 1, write: pic.write, sidecar: pic.sidecar,
	}
}

func (pic mapPicture) write(ctx context.Context, to io.Writer, p *piece, r Request) error {
	if pic.paintGround != nil {
		ground, err := p.world.Ground(ctx, p.region)
		if err != nil {
			return err
		}
		pic.paint = func(w *world.World, west, z int, pixels []byte) { pic.paintGround(w, ground, west, z, pixels) }
	}
	// An engine has ground everywhere, and its own uses for alpha.
	if r.For == NoEngine && leavesGroundOut(p.world.Recipe) {
		pic = pic.cutOut(p.region.Cols)
	}
	rows := picture.Rows{
		Width: p.region.Cols, Height: p.region.Rows, Layout: pic.layout,
		Row: func(y int, pixels []byte) {
			west, z := p.inWorld(0, y)
			pic.paint(p.world, west, z, pixels)
		},
	}
	if pic.isTexture {
		rows = stretched(rows, textureSize(rows.Width, rows.Height))
	}
	return picture.WriteRows(to, rows)
}

// leavesGroundOut reports whether any of a recipe's map is left out, so that all its tiles have the same layout.
func leavesGroundOut(recipe world.Recipe) bool {
	source := recipe.Source()
	return source != nil && slices.Contains(source.Data().Map.Marks, terrain.Outside|terrain.Dry)
}

// cutOut returns the picture with all of a pixel at 0 where the ground is left out, which in colour is transparent.
// Its rows have n pixels.
func (pic mapPicture) cutOut(n int) mapPicture {
	paint, addsAlpha := pic.paint, pic.layout == picture.RGB
	if addsAlpha {
		pic.layout = picture.RGBA
	}
	pic.paint = func(w *world.World, west, z int, pixels []byte) {
		size := len(pixels) / n
		if addsAlpha {
			paint(w, west, z, pixels[:3*n])
			addAlpha(pixels, math.MaxUint8)
		} else {
			paint(w, west, z, pixels)
		}
		for i := range n {
			if w.Map.IsLeftOut(z*w.Map.Cols + west + i) {
				clear(pixels[i*size:][:size])
			}
		}
	}
	return pic
}

func newPictureSidecar(p *piece, pixels string) pictureSidecar {
	return pictureSidecar{
		Width: p.region.Cols, Height: p.region.Rows, Spacing: [2]float64{p.world.Map.SpacingX, p.world.Map.SpacingZ},
		place: p.place(), Pixels: pixels,
	}
}

func (pic mapPicture) sidecar(p *piece) any {
	sidecar := newPictureSidecar(p, pic.pixels)
	sidecar.Materials = pic.materials
	if pic.legend != nil {
		sidecar.Legend = pic.legend(p.world)
	}
	return sidecar
}

// addAlpha spreads the RGB pixels at the start of a row over all of it, as RGBA.
func addAlpha(pixels []byte, alpha byte) {
	for i := len(pixels)/4 - 1; i >= 0; i-- {
		copy(pixels[4*i:], pixels[3*i:][:3])
		pixels[4*i+3] = alpha
	}
}

// grey16 paints the shares from 0 to 1 that share returns.
func grey16(share func(w *world.World, x, z int) float32) painter {
	return func(w *world.World, west, z int, pixels []byte) {
		for i := range len(pixels) / 2 {
			putGrey16(pixels[2*i:], share(w, west+i, z))
		}
	}
}

func putGrey16(pixel []byte, share float32) {
	binary.BigEndian.PutUint16(pixel, uint16(float32(share*math.MaxUint16)+0.5))
}

func toByte(share float32) byte { return byte(float32(share*math.MaxUint8) + 0.5) }

// A green is the way that a normal map's green points.
type green struct {
	name  string
	south float32
}

var (
	greenNorth = green{"north (OpenGL)", -1}
	greenSouth = green{"south (DirectX)", 1}
)

func normalMap(g green) output {
	return mapPicture{
		layout: picture.RGB,
		pixels: "the unit normal, from -1 at 0 to 1 at 255: red is east, green is " + g.name + ", blue is up",
		paint: func(w *world.World, west, z int, pixels []byte) {
			for i := range len(pixels) / 3 {
				n, pixel := w.Map.Normal(west+i, z), pixels[3*i:][:3]
				pixel[0], pixel[1], pixel[2] = toByte((1+n[0])/2), toByte((1+g.south*n[2])/2), toByte((1+n[1])/2)
			}
		},
	}.output()
}

var (
	slopeMap = mapPicture{
		layout: picture.Gray16, pixels: "the slope: degrees = 90 * level / 65535",
		paint: func(w *world.World, west, z int, pixels []byte) {
			for i, slope := range w.Map.Slopes(west, z, len(pixels)/2) {
				putGrey16(pixels[2*i:], slope/90)
			}
		},
	}.output()

	flowMap = mapPicture{
		layout:   picture.Gray16,
		pixels:   "the land that drains through a sample: samples = (all samples of the map) ^ (level / 65535)",
		channels: step.FlowChannel,
		paint: func(w *world.World, west, z int, pixels []byte) {
			share := flowScale(w)
			for i, area := range w.Flow[z*w.Map.Cols+west:][:len(pixels)/2] {
				putGrey16(pixels[2*i:], share(area))
			}
		},
	}.output()

	waterMap = mapPicture{
		layout: picture.Gray8, pixels: "255 for sea, lakes and rivers, 0 for dry land",
		channels: step.WaterChannel,
		paint: func(w *world.World, west, z int, pixels []byte) {
			for i := range pixels {
				pixels[i] = 0
				if w.WaterDepth(west+i, z) > 0 {
					pixels[i] = math.MaxUint8
				}
			}
		},
	}.output()

	biomeMap = mapPicture{
		layout: picture.RGB, pixels: "the colour that the legend gives the biome",
		channels: step.BiomeChannel,
		paint: func(w *world.World, west, z int, pixels []byte) {
			for i := range len(pixels) / 3 {
				*(*material.Color)(pixels[3*i:]) = w.BiomeColor(west+i, z)
			}
		},
		legend: func(w *world.World) (legend []swatch) {
			for _, rule := range w.Biomes.Legend {
				legend = append(legend, swatch{rule.Name, rule.Color})
			}
			return legend
		},
	}.output()
)

// flowScale returns the scale of the whole map's drained areas, of which w may be a part.
func flowScale(w *world.World) func(area float32) float32 {
	return material.FlowScale(w.Recipe.Site(w.Region).Footprint())
}

// reliefColor shades the ground's colour as a printed map does.
func reliefColor(w *world.World, x, z int, ground material.Color) material.Color {
	if depth := w.WaterDepth(x, z); depth > 0 {
		return waterColor(depth / w.Levels.Span())
	}
	// The light is 45° up, and level ground keeps its colour.
	const level, ambient = math.Sqrt2 / 2, 0.4
	n := w.Map.Normal(x, z)
	light := max(float32(n[1]*level)-(n[0]+n[2])/2, 0) / level
	if light > 1 {
		return ground.Mix(material.Color{255, 250, 235}, 0.6*(light-1))
	}
	return ground.Mix(material.Color{0, 4, 16}, (1-ambient)*(1-light))
}

// waterColor takes a depth as a share of the span from the sea to the summit.
func waterColor(depth float32) material.Color {
	const shore = 0.05 // clear of the ramp's blend into sand
	return material.HeightRamp.At(-shore - depth)
}
