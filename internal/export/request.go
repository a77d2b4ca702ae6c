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

	document.ExportSettings
	Shard Shard `key:"shard" advanced:"true" allowed:"I/N, with I from 1 to N" help:"Makes only share I of N of the tiles, as I/N, without building the whole map."`

	// Inputs are the files that the command read, which are never overwritten.
	Inputs []string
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
	"map":           "an engine gets all the maps that it needs",
	"range":         "it is for 16-bit heights and rasters, .stl, and heights split into tiles",
	"max-error":     "it is for .glb, .obj and .stl",
	"vertex-colors": "it is for a .glb of land",
	"tree-nodes":    "it is for a .glb of land",
	"print-size":    "it is for .stl",
	"exaggerate":    "it is for .stl",
	"print-sea":     "it is for .stl",
	"split":         "it is for heights, pictures, meshes, lists but for regions, and engines",
	"shard":         "it shares out the tiles that split makes",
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
type Engine = document.Engine

// The engines.
const (
	NoEngine = document.NoEngine
	Unreal   = document.Unreal
	Unity    = document.Unity
	Godot    = document.Godot
)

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
