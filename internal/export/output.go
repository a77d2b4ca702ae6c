package export

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"terrainview/internal/document"
	"terrainview/terrain/format"
	"terrainview/terrain/format/vector"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// An output is one kind of file.
type output struct {
	extension string
	traits
	// channels are those that the file shows, besides the heights.
	channels step.Channels
	// raster, unless empty, names the mask or raster that the file shows in place of the heights.
	raster string
	// ensure, if not nil, gives a recipe the step that writes them.
	ensure func(*world.Recipe)
	write  writer
	// sidecar, if not nil, returns what goes into the JSON file beside this one.
	sidecar func(*piece) any
	// companion, if not nil, is another file that this one names.
	companion *output
	// sequels are files that carry on from this one. Their stems follow its own.
	sequels []product
	// isNeeded, if not nil, says whether a piece needs the file. One that is
	// not needed is written only over an old one, which would mislead.
	isNeeded func(*piece) bool
	// isEmpty, if not nil, says whether a piece has nothing to put in the file. Such a tile has none.
	isEmpty func(*piece) bool
	// note, unless empty, is what an engine's notes say of the file.
	note string
	// sampleBytes is about how large the file is for each sample. Only progress depends on it.
	sampleBytes int
}

type writer func(ctx context.Context, to io.Writer, p *piece, r Request) error

// traits say how an output is made, and so which settings apply to it.
type traits uint16

const (
	// A tiled output can be split and sharded.
	tiled traits = 1 << iota
	// A sloped output reads the samples just beyond its tile.
	sloped
	// A spanned output depends on a range of heights or values, which all its tiles share.
	spanned
	// A ranged output only states a range: its own, unless its tiles are given one to share.
	ranged
	// A meshed output is made of triangles.
	meshed
	// A printed output is a solid, which the settings of Print shape.
	printed
	// A colored output shows the ground's materials or their colours.
	colored
	// A staged output is a scene of land, which the settings of Scene shape.
	staged
	// An unbuilt output needs no land.
	unbuilt
	// A scenic output is a tile of an engine's scene, with its materials and the ribbons of its rivers and roads.
	scenic
	// A given output is the user's once it is written. No manifest lists it, so no later export removes it.
	given

	// A cut output has one of the traits that need its tile's heights by themselves.
	cut = spanned | ranged | meshed
)

func (t traits) has(some traits) bool { return t&some != 0 }

// outputs lists the files that each map can be, the usual one first.
var outputs = map[string][]output{
	Height: {
		png16, r16(".r16", format.NorthFirst), r16(".raw", format.NorthFirst),
		floats(".r32", 4, format.WriteR32), floats(".exr", 12, format.WriteEXR),
		placedFloats(".tif", 4, format.WriteTIFF), placedFloats(".tiff", 4, format.WriteTIFF),
		asc(), floats(".csv", 10, format.WriteCSV),
		glb, obj, stl,
		recipeFile,
	},
	Normal: {normalMap(greenNorth)},
	Slope:  {slopeMap},
	Color:  {colorMap},
	Relief: {reliefMap},
	Splat:  {splatMap},
	Biome:  {biomeMap},
	Flow:   {flowMap},
	Water:  {waterMap},
	Trees: {list[*step.Trees](".csv", step.TreeChannel, func(to io.Writer, w *world.World) error {
		return vector.WriteObjects(to, w.Trees, w.Biomes.Legend)
	})},
	Spawns: {list[*step.Spawns](".csv", step.SpawnChannel, func(to io.Writer, w *world.World) error {
		return vector.WriteObjects(to, w.Spawns, w.Biomes.Legend)
	})},
	Roads: {list[*step.Road](".json", step.RoadChannel, func(to io.Writer, w *world.World) error {
		return vector.WriteRoads(to, w.Roads.All())
	})},
	Rivers: {list[*step.Rivers](".json", step.WaterChannel, func(to io.Writer, w *world.World) error {
		return vector.WriteRivers(to, w.Water)
	})},
	Regions: {regions(".json", vector.WriteRegionsJSON), regions(".svg", vector.WriteRegionsSVG)},
}

var recipeFile = output{
	extension: ".toml", traits: unbuilt,
	write: func(_ context.Context, to io.Writer, p *piece, r Request) error {
		text, err := p.doc.Encode(document.Folder(r.Output))
		if err != nil {
			return err
		}
		_, err = to.Write(text)
		return err
	},
}

// pick returns the output that a file's name asks for, or nil.
func pick(outputs []output, name string) *output {
	for _, o := range outputs {
		if strings.EqualFold(filepath.Ext(name), o.extension) {
			return &o
		}
	}
	return nil
}

// list returns the output of things on the whole map, which a step of the type T makes.
func list[T step.Op](extension string, channels step.Channels, write func(io.Writer, *world.World) error) output {
	return output{
		extension: extension, channels: channels,
		ensure: func(r *world.Recipe) { r.Ensure[T]() },
		write:  func(_ context.Context, to io.Writer, p *piece, _ Request) error { return write(to, p.world) },
	}
}

// usualRegions is how many regions are exported from a recipe that has none.
const usualRegions = 24

func regions(extension string, write func(io.Writer, vector.RegionMap) error) output {
	return output{
		extension: extension, channels: step.RegionChannel | step.BiomeChannel,
		ensure: func(r *world.Recipe) {
			regions := r.Ensure[*step.Regions]()
			regions.Count = cmp.Or(regions.Count, usualRegions)
		},
		write: func(_ context.Context, to io.Writer, p *piece, _ Request) error {
			return write(to, vector.RegionMap{Regions: p.world.Regions, Land: p.world.Map, Biomes: p.world.Biomes.Map})
		},
	}
}
