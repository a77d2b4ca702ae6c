package scene

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"terrainview/terrain"
	"terrainview/terrain/geom"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// thumbnails keeps the picture of each step for as long as it would be the same.
type thumbnails map[thumbnailKey]*image.RGBA

type thumbnailKey struct {
	ground *terrain.Heightmap
	levels material.Levels
	// cover stands for what is drawn over the ground.
	cover world.Key
}

// of returns a picture for each step, or nil for one that has no effect.
func (t *thumbnails) of(w *world.World) []*image.RGBA {
	var finished *terrain.Heightmap
	for _, report := range w.Reports {
		if report != nil && report.Thumbnail != nil {
			finished = report.Thumbnail
		}
	}
	kept, pictures := thumbnails{}, make([]*image.RGBA, len(w.Reports))
	for i, report := range w.Reports {
		if report == nil || finished == nil {
			continue
		}
		cover := w.Recipe.Steps[i].Op.Ports().Writes &^ (step.HeightChannel | step.SoilChannel)
		key := thumbnailKey{report.Thumbnail, w.Levels, w.Key(cover)}
		if key.ground == nil {
			key.ground = finished
		}
		pictures[i] = (*t)[key]
		if pictures[i] == nil {
			pictures[i] = thumbnail(key.ground, &w.Land, cover)
		}
		kept[key] = pictures[i]
	}
	*t = kept
	return pictures
}

// tintColor is that of a mask's full weight.
var tintColor = material.Color{255, 96, 200}

// maskThumbnails returns a picture of each mask that the world has the weights of.
func maskThumbnails(w *world.World) map[string]*image.RGBA {
	pictures := map[string]*image.RGBA{}
	for name, report := range w.MaskReports {
		weights := report.Thumbnail
		pictures[name] = image.NewRGBA(image.Rect(0, 0, weights.Cols, weights.Rows))
		for i, weight := range weights.Heights {
			c := material.Color{20, 23, 28}.Mix(tintColor, weight)
			*(*[4]uint8)(pictures[name].Pix[4*i:]) = [4]uint8{c[0], c[1], c[2], math.MaxUint8}
		}
	}
	return pictures
}

// thumbnail shades some small ground from the north-west, and draws some channels of the land over it.
func thumbnail(ground *terrain.Heightmap, land *step.Land, cover step.Channels) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, ground.Cols, ground.Rows))
	over := step.Land{Map: land.Map, Levels: land.Levels}
	over.Take(land, cover)
	width, _ := ground.Extent()
	// Relief shows as well as it would if the land were a sixth as high as it is wide.
	steepen := float32(width) / 6 / land.Levels.Span()
	for i := range ground.Heights {
		x, z := i%ground.Cols, i/ground.Cols
		color := coverColor(&over, float64(x)*ground.SpacingX, float64(z)*ground.SpacingZ, ground.SpacingX,
			material.HeightRamp.At(land.Levels.ElevationAt(ground, i)))
		if !ground.UnderSea(i, land.Levels.Sea) {
			east, south := ground.Gradient(x, z)
			color = lit(color, steepen*(east+south))
		}
		if !ground.IsLeftOut(i) {
			*(*[4]uint8)(picture.Pix[4*i:]) = [4]uint8{color[0], color[1], color[2], math.MaxUint8}
		}
	}
	dot(picture, ground, over.Trees, material.Color{18, 58, 30}, 1, len(ground.Heights)/5)
	dot(picture, ground, over.Spawns, material.Color{244, 84, 60}, 1+ground.Cols/48, len(ground.Heights)/40)
	return picture
}

// lit lightens ground that rises away from the light, and darkens the rest.
func lit(color material.Color, rise float32) material.Color {
	share := rise / (1 + max(rise, -rise))
	if share > 0 {
		return color.Mix(material.Color{255, 250, 235}, 0.45*share)
	}
	return color.Mix(material.Color{0, 4, 16}, -0.6*share)
}

var roadColor = material.Color{226, 204, 160}

var regionColors = [...]material.Color{
	{232, 98, 84}, {240, 190, 70}, {110, 200, 120}, {80, 190, 220}, {150, 130, 240}, {230, 130, 200}, {245, 150, 70},
}

// coverColor returns the colour of a pixel so many metres wide, at a place whose ground has the given one.
func coverColor(l *step.Land, east, south, pixel float64, color material.Color) material.Color {
	m := l.Map
	x, z := min(int(east/m.SpacingX+0.5), m.Cols-1), min(int(south/m.SpacingZ+0.5), m.Rows-1)
	if l.Biomes != nil {
		color = l.BiomeColor(x, z)
	}
	if l.Regions != nil && len(l.Regions.Sites) > 0 {
		color = color.Mix(regionColors[l.Regions.Find(geom.Point{X: east, Y: south})%len(regionColors)], 0.6)
	}
	color = color.Mix(roadColor, l.Roads.Cover(east, south))
	if l.Water == nil {
		return color
	}
	// A river is narrower than a pixel, but crosses one of these two lines through it.
	for k := range int(math.Ceil(pixel / m.SpacingX)) {
		for _, i := range [...]int{z*m.Cols + min(x+k, m.Cols-1), min(z+k, m.Rows-1)*m.Cols + x} {
			if l.Water.Surface[i] > m.Heights[i] {
				return material.Color{70, 150, 235}
			}
		}
	}
	return color
}

// dot marks at most so many of the objects, with squares of a side in pixels.
func dot(to *image.RGBA, ground *terrain.Heightmap, objects []scatter.Object, ink material.Color, side, most int) {
	fill := image.NewUniform(color.RGBA{ink[0], ink[1], ink[2], math.MaxUint8})
	for i := 0; i < len(objects); i += len(objects)/max(most, 1) + 1 {
		at := image.Pt(int(float64(objects[i].X)/ground.SpacingX+0.5), int(float64(objects[i].Z)/ground.SpacingZ+0.5))
		draw.Draw(to, image.Rect(0, 0, side, side).Add(at), fill, image.Point{}, draw.Src)
	}
}
