package export

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"terrainview/internal/parallel"
	"terrainview/internal/picture"
	"terrainview/terrain/material"
	"terrainview/terrain/mesh"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

var (
	colorMap = mapPicture{
		layout: picture.RGB, pixels: "the ground's colour in sRGB, unlit and with no water over it",
		paintGround: func(_ *world.World, g *material.Ground, west, z int, pixels []byte) { g.Colors(west, z, pixels) },
	}.output()

	reliefMap = mapPicture{
		layout: picture.RGB, pixels: "the land and its water in sRGB, lit from the north-west",
		channels: step.WaterChannel, paintGround: paintRelief,
	}.output()

	splatMap = mapPicture{
		layout:      picture.RGBA,
		pixels:      "weights that add up to 255: red is sand, green is grass, blue is rock, alpha is snow",
		paintGround: func(_ *world.World, g *material.Ground, west, z int, pixels []byte) { g.Splat(west, z, pixels) },
	}.output()
)

func paintRelief(w *world.World, g *material.Ground, west, z int, pixels []byte) {
	g.Colors(west, z, pixels)
	for i := range len(pixels) / 3 {
		pixel := (*material.Color)(pixels[3*i:])
		*pixel = reliefColor(w, west+i, z, *pixel)
	}
}

// splatChannel returns one channel of the splat map, for an engine's folder.
func splatChannel(channel material.Splat) product {
	return texture(mapPicture{
		layout: picture.Gray8,
		paintGround: func(_ *world.World, g *material.Ground, west, z int, pixels []byte) {
			g.SplatChannel(channel, west, z, pixels)
		},
	}.output(), channel.String())
}

// A materialNote is what a sidecar says of a material.
type materialNote struct {
	Name        string         `json:"name"`
	Color       material.Color `json:"color"`
	Roughness   float32        `json:"roughness"`
	Surface     string         `json:"surface"`
	Splat       string         `json:"splat"`
	Texture     string         `json:"texture,omitempty"`
	TextureSize float64        `json:"textureSize,omitzero"`
	// File, from 1, and Channel say where its weights are among those of all the materials.
	File    int    `json:"file,omitzero"`
	Channel string `json:"channel,omitempty"`
}

func noteOf(m material.Material) materialNote {
	note := materialNote{
		Name: m.Name, Color: m.Color, Roughness: m.Roughness, Surface: m.Surface.String(), Splat: m.Splat.String(),
	}
	if m.Texture != nil {
		note.Texture, note.TextureSize = filepath.Base(m.Texture.Path), m.TextureSize
	}
	return note
}

// materialPrefix goes before the name of a material that another map's would hide.
const materialPrefix = "material:"

// materialMapNames returns what a request calls each of the ground's materials, given the names of all other maps.
func materialMapNames(recipe world.Recipe, others []string) (names []string) {
	for _, m := range recipe.GroundMaterials() {
		name := m.Name
		for slices.Contains(others, name) || name != m.Name && recipe.Material(name) != nil {
			name = materialPrefix + name
		}
		names = append(names, name)
	}
	return names
}

// materialOutput returns that of a map of one material or of all, given the names of all maps, which end in theirs.
func materialOutput(recipe world.Recipe, maps []string, name string) (o output, found bool) {
	materials := recipe.GroundMaterials()
	if name == Materials {
		return sheets(materials), true
	}
	layer := slices.Index(maps[len(maps)-len(materials):], name)
	if layer < 0 {
		return output{}, false
	}
	return mapPicture{
		layout: picture.Gray8, pixels: "the material's weight, from 0 to 255",
		materials: []materialNote{noteOf(materials[layer])},
		paintGround: func(_ *world.World, g *material.Ground, west, z int, pixels []byte) {
			g.Weight(layer, west, z, pixels)
		},
	}.output(), true
}

// sheets returns the weights of all materials, four to a file. The files after the first end in _2, _3 and so on.
func sheets(materials []material.Material) output {
	notes := make([]materialNote, len(materials))
	for i, m := range materials {
		notes[i] = noteOf(m)
		notes[i].File, notes[i].Channel = i/4+1, [...]string{"red", "green", "blue", "alpha"}[i%4]
	}
	count := material.Sheets(len(materials))
	sheet := func(i int) output {
		return mapPicture{
			layout: picture.RGBA, materials: notes,
			pixels: fmt.Sprintf("file %d of %d of the materials' weights, which together add up to 255", i+1, count),
			paintGround: func(_ *world.World, g *material.Ground, west, z int, pixels []byte) {
				g.Weights(i, west, z, pixels)
			},
		}.output()
	}
	first := sheet(0)
	for i := 1; i < count; i++ {
		first.sequels = append(first.sequels, product{sheet(i), fmt.Sprint("_", i+1)})
	}
	return first
}

// paint gives the mesh of a piece, before it is moved to its place, the ground's colours.
func (p *piece) paint(ctx context.Context, land *mesh.Mesh) error {
	ground, err := p.world.Ground(ctx, p.region)
	if err != nil {
		return err
	}
	stride := 3 * p.region.Cols
	pixels := make([]byte, stride*p.region.Rows)
	err = parallel.Rows(ctx, p.region.Rows, p.region.Cols, func(lo, hi int) {
		for row := lo; row < hi; row++ {
			west, z := p.inWorld(0, row)
			ground.Colors(west, z, pixels[row*stride:][:stride])
		}
	})
	if err != nil {
		return err
	}
	return land.Paint(ctx, p.heights, func(x, z int) [3]uint8 { return [3]uint8(pixels[z*stride+3*x:]) })
}
