package document

// ExportSettings say what an export makes of a document.
type ExportSettings struct {
	Map      string      `key:"map" default:"height" allowed:"height, normal, slope, color, relief, splat, materials, biome, flow, water, trees, spawns, rivers, roads, regions, or the name of a mask, a material or a raster" help:"What to write: the heights, a picture of the land, a list of what is on it, or a mask, material or raster as grey."`
	For      Engine      `key:"for" label:"Engine" help:"Fills a folder with all that this engine needs, at a size that it accepts."`
	Range    *[2]float64 `key:"range" range:"-1e12..1e12" unit:"m" label:"Height range" help:"The heights, or a raster's values, that black and white stand for in a 16-bit file, as MIN,MAX. Auto is the map's own lowest and highest points, or a little more for tiles of a large map. A height outside it is an error."`
	MaxError *float64    `key:"max-error" range:"0..1e6" slider:"0.01..10,log" unit:"m" label:"Mesh error" help:"Makes a mesh of fewer triangles that is within this distance of every sample. Auto keeps every sample, or with a print size, all that a printer could show."`
	Scene
	Print Print
	Split int `key:"split" default:"1" range:"1..256" slider:"1..16" help:"Cuts the map into N×N tiles that share their edges. A large map is then made a few tiles at a time, and a stopped export goes on where it was."`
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

// Scene holds the settings of a .glb of land.
type Scene struct {
	VertexColors bool `key:"vertex-colors" label:"Vertex colours" help:"Colours a .glb's land by its vertices, with no textures."`
	TreeNodes    bool `key:"tree-nodes" label:"Tree nodes" help:"Makes each tree in a .glb a node that shares a mesh. The file is smaller and the trees finer, but the scene's tree is long."`
}

// Print holds the settings of a solid for printing.
type Print struct {
	Size       *float64 `key:"print-size" range:"1..1e5" slider:"30..400" unit:"mm" label:"Print size" help:"The longer side of an .stl, since slicers read its units as millimetres. Auto makes one unit a metre."`
	Exaggerate float64  `key:"exaggerate" default:"1" range:"0.01..1000" slider:"1..20,log" help:"Makes an .stl's relief this many times as tall."`
	Sea        Sea      `key:"print-sea" label:"Sea" help:"Whether an .stl has the surface of the sea, lakes and rivers, or their beds. Auto is the surface, as the view shows it."`
}

// A Sea is what a print has where the land is under water.
type Sea uint8

// The ways to print the sea.
const (
	AutoSea Sea = iota
	SeaSurface
	SeaBed
)

// Choices returns the names of the ways.
func (Sea) Choices() []string { return []string{"auto", "surface", "bed"} }

// ShowsWater reports whether a print has the water's surface.
func (p Print) ShowsWater() bool { return p.Sea != SeaBed }
