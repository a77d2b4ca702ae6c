package export

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"terrainview/internal/picture"
	"terrainview/terrain/format"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// unityScript builds the terrain that a unityTerrain describes. Its namespace and its menu item are placeholders.
//
//go:embed TerrainviewImporter.cs
var unityScript string

// unityProject returns the files that Unity gets beyond those of all engines.
func unityProject(j *Job) []product {
	products := unitySheets(j.recipe.GroundMaterials())
	description := plainOutput(".json", nil)
	description.write = func(_ context.Context, to io.Writer, p *piece, _ Request) error {
		return json.NewEncoder(to).Encode(j.unityTerrain(p))
	}
	script := plainOutput(".cs", nil)
	script.write = func(_ context.Context, to io.Writer, p *piece, _ Request) error {
		// Several exports may share a project, which has each class once.
		sum := format.NewChecksum()
		fmt.Fprint(sum, projectTitle(j), j.recipe.Seed, j.unityTerrain(p).Tiles)
		names := strings.NewReplacer("FOLDER_ID", "Folder"+sum.String(), "FOLDER_NAME", plainName(projectTitle(j)))
		_, err := names.WriteString(to, unityScript)
		return err
	}
	return slices.Concat(products, j.maskProducts(), unitySplines.products(j.recipe),
		[]product{{description, "terrain"}, {script, "TerrainviewImporter"}})
}

var unitySplines = splineFile{
	unit:  1,
	point: func(x, y, z, depth float64) enginePoint { return enginePoint{x, y, depth - z} },
	wrap:  func(splines []spline) any { return map[string]any{"splines": splines} },
	note:  "the roads and rivers in Unity's axes, for JsonUtility",
}

func unitySheetName(sheet int) string { return fmt.Sprint("materials", sheet+1) }

// unitySheets returns the weights of the materials, four to a file.
func unitySheets(materials []material.Material) (products []product) {
	var names []string
	for _, m := range materials {
		names = append(names, plainName(m.Name))
	}
	for layers := range slices.Chunk(names, 4) {
		sheet := len(products)
		o := unityWeights(func(g *material.Ground, x, z int, pixels []byte) { g.Weights(sheet, x, z, pixels) })
		o.note = "the weights of " + strings.Join(layers, ", ")
		products = append(products, texture(o, unitySheetName(sheet)))
	}
	return products
}

// unityWeights returns a picture of four weights, whose side is a power of two as that of a terrain's alphamap is.
func unityWeights(paint func(g *material.Ground, x, z int, pixels []byte)) output {
	return mapPicture{
		layout: picture.RGBA, isTexture: true,
		paintGround: func(_ *world.World, g *material.Ground, x, z int, pixels []byte) { paint(g, x, z, pixels) },
	}.output()
}

// A unityTerrain is all that the script needs to know, in Unity's axes, and in shapes that JsonUtility reads.
type unityTerrain struct {
	Resolution int         `json:"resolution"`
	Size       enginePoint `json:"size"`
	// Depth is the whole map's, from which a list's z is taken to give Unity's.
	Depth  float64      `json:"depth"`
	Tiles  []unityTile  `json:"tiles"`
	Layers []unityLayer `json:"layers"`
	Models []unityModel `json:"models"`
}

type unityTile struct {
	Name     string      `json:"name"`
	Position enginePoint `json:"position"`
	Heights  string      `json:"heights"`
	Weights  []string    `json:"weights"`
	Trees    string      `json:"trees"`
}

type unityLayer struct {
	Name      string         `json:"name"`
	Color     material.Color `json:"color"`
	Roughness float32        `json:"roughness"`
}

// A unityModel is a kind of tree. Each triangle has three corners of its own, and a colour.
type unityModel struct {
	Kind    string           `json:"kind"`
	Corners []enginePoint    `json:"corners"`
	Colors  []material.Color `json:"colors"`
}

func (j *Job) unityTerrain(p *piece) unityTerrain {
	l := j.landscape(p.span)
	cols, _, width, length := l.tileSize()
	t := unityTerrain{Resolution: cols, Size: enginePoint{width, l.high - l.low, length}, Models: []unityModel{}}
	_, t.Depth = j.recipe.Extent()
	materials := j.recipe.GroundMaterials()
	for i, name := range materialFiles(j.recipe) {
		t.Layers = append(t.Layers, unityLayer{name, materials[i].Color, materials[i].Roughness})
	}
	for tile := range l.count() {
		own := unityTile{
			Name: "terrain" + engineTileName(l.tiling, tile), Position: unityPosition(l, tile),
			Heights: j.fileOf("heights", tile), Trees: j.fileOf(Trees, tile),
		}
		for sheet := range material.Sheets(len(materials)) {
			own.Weights = append(own.Weights, j.fileOf(unitySheetName(sheet), tile))
		}
		t.Tiles = append(t.Tiles, own)
	}
	for _, kind := range scatter.Kinds() {
		if kind != scatter.Spawn && j.recipe.Channels().Has(step.TreeChannel) {
			t.Models = append(t.Models, newUnityModel(kind))
		}
	}
	return t
}

// fileOf returns the name of the file that holds a tile's part of a product, or "" if the job has no such product.
func (j *Job) fileOf(stem string, tile int) string {
	for _, p := range j.products {
		if filepath.Base(p.stem) == stem {
			return filepath.Base(j.path(p, tile))
		}
	}
	return ""
}

func newUnityModel(kind scatter.Kind) unityModel {
	model, shape := unityModel{Kind: kind.String()}, kind.Model()
	for _, triangle := range shape.Triangles {
		// Unity's Z runs the other way, and its faces clockwise.
		for _, vertex := range slices.Backward(triangle[:]) {
			v := shape.Positions[vertex]
			corner := enginePoint{round(float64(v[0])), round(float64(v[1])), round(float64(-v[2]))}
			model.Corners = append(model.Corners, corner)
		}
		model.Colors = append(model.Colors, shape.Colors[triangle[0]])
	}
	return model
}
