// Package export works out which files a request needs, and writes them safely.
package export

import (
	"fmt"
	"strconv"
	"strings"

	"terrainview/internal/document"
)

// A Request says what to export. Its zero value, with an Output, is the whole map's heights.
type Request struct {
	// Output is a file whose extension picks the format, or with For, a folder.
	Output string

	Map      string      `key:"map" default:"height" allowed:"height, normal, slope, color, relief, splat, materials, biome, flow, water, trees, spawns, rivers, roads, regions, or the name of a mask, a material or a raster" help:"What to write: the heights, a picture of the land, a list of what is on it, or a mask, material or raster as grey."`
	For      Engine      `key:"for" label:"Engine" help:"Fills a folder with all that this engine needs, at a size that it accepts."`
	Range    *[2]float64 `key:"range" range:"-1e12..1e12" unit:"m" label:"Height range" help:"The heights, or a raster's values, that black and white stand for in a 16-bit file, as MIN,MAX. Auto is the map's own lowest and highest points, or a little more for tiles of a large map. A height outside it is an error."`
	MaxError *float64    `key:"max-error" range:"0..1e6" slider:"0.01..10,log" unit:"m" label:"Mesh error" help:"Makes a mesh of fewer triangles that is within this distance of every sample. Auto keeps every sample, or with a print size, all that a printer could show."`
	Scene
	Print Print
	Split int   `key:"split" default:"1" range:"1..256" slider:"1..16" help:"Cuts the map into N×N tiles that share their edges. A large map is then made a few tiles at a time, and a stopped export goes on where it was."`
	Shard Shard `key:"shard" advanced:"true" allowed:"I/N, with I from 1 to N" help:"Makes only share I of N of the tiles, as I/N, without building the whole map."`

	// Inputs are the files that the command read, which are never overwritten.
	Inputs []string
}

// Scene holds the settings of a .glb of land.
type Scene struct {
	// VertexColors takes the place of the land's textures.
	VertexColors bool
	// TreeNodes makes each tree a node that shares a mesh.
	TreeNodes bool
}

// Extensions returns the extensions that suit the request's Map, the usual one
// first. It returns none when Output is a folder.
func (r Request) Extensions(doc document.Document) (extensions []string) {
	for _, o := range subjectOf(doc).outputs(r) {
		extensions = append(extensions, o.extension)
	}
	return extensions
}

// Uses reports whether the setting with this key applies, given the request's
// Map, engine and extension. [Plan] refuses a setting that does not.
func (r Request) Uses(doc document.Document, key string) bool { return subjectOf(doc).uses(r, key) }

// purposes says what each setting is for, when it is given for something else.
var purposes = map[string]string{
	"map":        "an engine gets all the maps that it needs",
	"range":      "it is for 16-bit heights and rasters, .stl, and heights split into tiles",
	"max-error":  "it is for .glb, .obj and .stl",
	"print-size": "it is for .stl",
	"exaggerate": "it is for .stl",
	"print-sea":  "it is for .stl",
	"split":      "it is for heights, pictures, meshes, lists but for regions, and engines",
	"shard":      "it shares out the tiles that split makes",
}

// The maps that all land has.
const (
	Height    = "height"
	Normal    = "normal"
	Slope     = "slope"
	Color     = "color"
	Relief    = "relief"
	Splat     = "splat"
	Materials = "materials"
	Biome     = "biome"
	Flow      = "flow"
	Water     = "water"
	Trees     = "trees"
	Spawns    = "spawns"
	Rivers    = "rivers"
	Roads     = "roads"
	Regions   = "regions"
)

var mapNames = []string{
	Height, Normal, Slope, Color, Relief, Splat, Materials, Biome, Flow, Water, Trees, Spawns, Rivers, Roads, Regions,
}

// An Engine is a game engine to export for.
type Engine uint8

// The engines.
const (
	NoEngine Engine = iota
	Unreal
	Unity
	Godot
)

// Choices returns the names of the engines.
func (Engine) Choices() []string { return []string{"none", "unreal", "unity", "godot"} }

func (e Engine) String() string { return e.Choices()[e] }

// A Shard is share Index, from 1, of Count shares of the tiles. The zero value is no sharding.
type Shard struct{ Index, Count int }

// Validate reports whether the shard is one of its Count.
func (s Shard) Validate() error {
	if s != (Shard{}) && (s.Index < 1 || s.Index > s.Count) {
		return fmt.Errorf("shards count from 1, so %d/%d is not one", s.Index, s.Count)
	}
	return nil
}

// MarshalText implements encoding.TextMarshaler.
func (s Shard) MarshalText() ([]byte, error) {
	if s == (Shard{}) {
		return nil, nil
	}
	return fmt.Appendf(nil, "%d/%d", s.Index, s.Count), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Shard) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*s = Shard{}
		return nil
	}
	before, after, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || count < 1 || (Shard{index, count}).Validate() != nil {
		return fmt.Errorf("a shard is I/N, with I from 1 to N, not %q", text)
	}
	*s = Shard{index, count}
	return nil
}
