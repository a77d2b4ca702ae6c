package scene

import (
	"context"
	"image"
	"math"

	"terrainview/internal/parallel"
	"terrainview/render"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// maxPaintSide bounds the upload that a change of colours costs.
const maxPaintSide = 2049

// eachPixel calls visit, from all cores, for each pixel of a picture of m, with the sample that it shows.
func eachPixel(m *terrain.Heightmap, size image.Point, visit func(pixel, x, z int)) {
	_ = parallel.Rows(context.Background(), size.Y, size.X, func(lo, hi int) { // it fails only when cancelled
		for y := lo; y < hi; y++ {
			for x := range size.X {
				visit(y*size.X+x, x*(m.Cols-1)/(size.X-1), y*(m.Rows-1)/(size.Y-1))
			}
		}
	})
}

func paintSize(m *terrain.Heightmap) image.Point {
	return image.Pt(min(m.Cols, maxPaintSide), min(m.Rows, maxPaintSide))
}

func paint(m *terrain.Heightmap, color func(x, z int) material.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: paintSize(m)})
	eachPixel(m, picture.Rect.Max, func(pixel, x, z int) { *(*material.Color)(picture.Pix[4*pixel:]) = color(x, z) })
	return picture
}

func paintBiomes(l *step.Land, _ nothing) *image.RGBA {
	if l.Biomes == nil {
		return nil
	}
	return paint(l.Map, l.BiomeColor)
}

// tint returns a mask's weights as a picture.
func tint(weights *terrain.Raster) *image.Alpha {
	picture := image.NewAlpha(image.Rectangle{Max: paintSize(weights)})
	eachPixel(weights, picture.Rect.Max, func(pixel, x, z int) {
		picture.Pix[pixel] = uint8(weights.At(x, z)*math.MaxUint8 + 0.5)
	})
	return picture
}

// atlas returns the materials of a world that was built with its ground.
func atlas(w *world.World) *material.Atlas {
	ground, err := w.Ground(context.Background(), world.Region{})
	if err != nil {
		return nil
	}
	all, _ := ground.Atlas(context.Background(), maxPaintSide) // it fails only when cancelled
	return all
}

// isPlain reports whether a world is a few facets with nothing on them, which are coloured by height alone.
func isPlain(w *world.World) bool {
	r := w.Recipe
	return r.Side() <= render.FacetedSide && r.Resolution == nil && len(r.Materials) == 0 &&
		r.GroundPalette() == material.Temperate && r.ColorChannels() == 0 && r.Source() == nil
}

// paintFlow colours by the most flow near each sample, so that streams stay whole in a smaller picture.
func paintFlow(l *step.Land, _ nothing) *image.RGBA {
	if l.Flow == nil {
		return nil
	}
	m := l.Map
	scale := material.FlowScale(m)
	reach := (max(m.Cols, m.Rows) - 2) / (maxPaintSide - 1)
	return paint(m, func(x, z int) material.Color {
		var most float32
		for row := z; row <= min(z+reach, m.Rows-1); row++ {
			for col := x; col <= min(x+reach, m.Cols-1); col++ {
				most = max(most, l.Flow[row*m.Cols+col])
			}
		}
		return material.FlowRamp.At(scale(most))
	})
}
