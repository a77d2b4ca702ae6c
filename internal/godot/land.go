package godot

import (
	"fmt"
	"image"
	"io"
	"strings"

	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
	"terrainview/terrain/world"
)

// The stems of the resource that all tiles share, and of each tile's scene and resource.
const (
	AssetsStem = Stem + "_assets"
	TileStem   = Stem + "_tile"
)

// WriteLand writes the scene of a whole map, given any part of it and what follows the TileStem in each tile's name.
func WriteLand(to io.Writer, w *world.World, tiles []string) error {
	var s scene
	width, depth := w.Recipe.Extent()
	s.root("Terrain", "Node3D", "script = "+s.file("Script", Stem+".gd"),
		fmt.Sprintf("extent = Vector2(%g, %g)", width, depth), fmt.Sprintf("sea_level = %g", w.Levels.Sea))
	s.member(startGroup, ".", "Start", "Marker3D")
	s.node(".", "Tiles", "Node3D")
	for _, tile := range tiles {
		s.instance("Tiles", "Tile"+tile, TileStem+tile+".tscn")
	}
	s.node(".", "Roads", "Node3D")
	for i, road := range w.Roads.All() {
		s.node("Roads", fmt.Sprint("Road", i+1), "Path3D",
			"curve = "+s.curve(road.Points), fmt.Sprintf("metadata/width = %g", road.Width))
	}
	s.node(".", "Rivers", "Node3D")
	if w.Water != nil {
		for i, river := range w.Water.Rivers {
			s.node("Rivers", fmt.Sprint("River", i+1), "Path3D",
				"curve = "+s.curve(river.Points), "metadata/widths = "+packed("Float32", river.Widths))
		}
	}
	return s.write(to)
}

// curve adds a Curve3D that runs straight from each point to the next.
func (s *scene) curve(points [][3]float32) string {
	numbers := make([]float32, 0, 9*len(points))
	for _, p := range points {
		numbers = append(numbers, 0, 0, 0, 0, 0, 0, p[0], p[1], p[2]) // after its two handles
	}
	data := fmt.Sprintf(`_data = {"points": %s, "tilts": %s}`,
		packed("Vector3", numbers), packed("Float32", make([]float32, len(points))))
	// Godot's own interval, of 0.2 m, would take long to bake over kilometres.
	return s.resource("Curve3D", "bake_interval = 2.0", data, fmt.Sprint("point_count = ", len(points)))
}

func packed(element string, numbers []float32) string {
	list := strings.Trim(fmt.Sprint(numbers), "[]")
	return "Packed" + element + "Array(" + strings.ReplaceAll(list, " ", ", ") + ")"
}

// WriteAssets writes the resource of the materials and the models.
func WriteAssets(to io.Writer, materials []material.Material) error {
	var looks []any
	for _, m := range materials {
		look := dictionary{
			"name": m.Name, "color": [][3]uint8{m.Color}, "roughness": float64(m.Roughness), "surface": int(m.Surface),
		}
		if m.Texture != nil {
			look["texture"] = textureOf(m)
		}
		looks = append(looks, look)
	}
	models := dictionary{}
	for _, kind := range scatter.Kinds() {
		models[kind.String()] = dictionary{"near": meshArrays(kind.Model()), "far": meshArrays(kind.Sketch())}
	}
	return writeResource(to, dictionary{"materials": looks, "models": models})
}

func textureOf(m material.Material) dictionary {
	size := m.Texture.Rect.Size()
	return dictionary{
		"width": size.X, "height": size.Y, "pixels": pixelsOf(m.Texture.RGBA),
		"metres": m.TextureSize,
	}
}

// pixelsOf returns a picture's rows with nothing between them.
func pixelsOf(picture *image.RGBA) (pixels []byte) {
	for y := range picture.Rect.Dy() {
		pixels = append(pixels, picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]...)
	}
	return pixels
}

// WriteTileScene writes the scene of the tile with a name, such as "_0_1" or "". It has the tile's spawn points.
func WriteTileScene(to io.Writer, name string, w *world.World, spawns []scatter.Object) error {
	var s scene
	s.root("Tile"+name, "Node3D", "script = "+s.file("Script", TileStem+".gd"),
		"data = "+s.file("Resource", TileStem+name+".res"), "assets = "+s.file("Resource", AssetsStem+".res"))
	s.node(".", "Spawns", "Node3D")
	for i, o := range spawns {
		s.member(spawnGroup, "Spawns", fmt.Sprint("Spawn", i+1), "Marker3D", at([3]float32{o.X, o.Y, o.Z}),
			fmt.Sprintf("rotation = Vector3(0, %g, 0)", o.Rotation),
			"metadata/biome = "+quote(w.Biomes.Legend[o.Biome].Name))
	}
	return s.write(to)
}
