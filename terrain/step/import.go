package step

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"terrainview/terrain"
	"terrainview/terrain/format"
)

// Import takes the heights from elevation files. At the start of a stack it also gives
// the map its size and spacing. Anywhere else it is stretched over the map.
type Import struct {
	Paths    []string `key:"import" label:"File" refers:"file" count:"0..1024" help:"An elevation file to take the heights from, or a list of neighbouring tiles. A recipe names it relative to itself."`
	Checksum string   `key:"import-checksum" label:"Checksum" advanced:"true" help:"Lets a recipe notice that its import has changed. It is filled in on saving."`
	Scale    float64  `key:"import-scale" label:"Scale" default:"1" range:"1e-9..1e9" slider:"0.01..100,log" unit:"×" advanced:"true" help:"Multiplies the heights and the spacing that the file gives, as for a model of the land. Unless it is 1, the map has no place on the Earth."`
	format.Hints

	loaded *loadedImport
}

// A loadedImport is what some files held. It is never changed, so copies of the step share it.
type loadedImport struct {
	*format.Dataset
	paths   []string
	hints   format.Hints
	heights terrain.Range
	// hasOutside says that some samples have no data.
	hasOutside bool
	// flooded is the map without its dry ground. inland is the map with its InlandMarks, or nil if nothing is dry.
	flooded, inland func() *terrain.Heightmap
}

// ErrImportChanged says that an elevation file is not the one that its recipe was saved with.
var ErrImportChanged = errors.New("it has changed since the recipe was saved")

// Kind implements Op.
func (*Import) Kind() Kind {
	return Kind{
		Name: "import", Title: "Import",
		Summary: "Takes the heights from an elevation file or a grey picture.",
	}
}

// Ports implements Op.
func (i *Import) Ports() Ports {
	if len(i.Paths) == 0 {
		return Ports{}
	}
	return Ports{Writes: HeightChannel, BringsMap: true, NeedsEdges: true}
}

// Files implements Loader.
func (i *Import) Files() []string {
	if data := i.Data(); data != nil {
		return data.Files
	}
	return i.Paths
}

// Load implements Loader. It refuses files that do not match the Checksum, or fills that in if it is empty.
func (i *Import) Load(ctx context.Context) error {
	i.loaded = nil
	if len(i.Paths) == 0 {
		return nil
	}
	data, err := format.Load(ctx, i.Paths, i.Hints)
	if err != nil {
		return err
	}
	if i.Checksum != "" && !data.Matches(i.Checksum) {
		return fmt.Errorf("%s: %w (to use it as it is now, set import-checksum to %s)",
			strings.Join(i.Paths, ", "), ErrImportChanged, data.Checksum)
	}
	i.Checksum = data.Checksum
	i.loaded = &loadedImport{
		Dataset: data, paths: slices.Clone(i.Paths), hints: i.Hints,
		heights: data.Map.DataRange(), hasOutside: data.Map.HasOutside(),
		flooded: sync.OnceValue(data.Map.WithoutDry),
		inland:  sync.OnceValue(func() *terrain.Heightmap { return withInlandMarks(data.Map) }),
	}
	return nil
}

// withInlandMarks returns a map that shares m's heights and has its InlandMarks, or nil if it has no dry ground.
func withInlandMarks(m *terrain.Heightmap) *terrain.Heightmap {
	if !slices.Contains(m.Marks, terrain.Dry) {
		return nil
	}
	inland := new(*m)
	inland.Marks = m.InlandMarks(terrain.RealSeaLevel)
	return inland
}

// Loaded implements Loader.
func (i *Import) Loaded() (digest string, ok bool) {
	if data := i.Data(); data != nil {
		return data.Version, true
	}
	return "", len(i.Paths) == 0
}

// Data returns what the files hold, or nil if they have not been loaded with the present settings.
func (i *Import) Data() *format.Dataset {
	if i.loaded == nil || i.loaded.hints != i.Hints || !slices.Equal(i.loaded.paths, i.Paths) {
		return nil
	}
	return i.loaded.Dataset
}

// Heights returns the range of the loaded heights, in metres, in a recipe of the given height.
func (i *Import) Heights(mapHeight float32) terrain.Range {
	return i.loaded.heights.Times(i.Gain(mapHeight))
}

// HasOutside reports whether some of the loaded samples have no data.
func (i *Import) HasOutside() bool { return i.loaded.hasOutside }

// Gain returns what the loaded heights are multiplied by, in a recipe of the given height.
func (i *Import) Gain(mapHeight float32) float32 {
	if i.loaded.Unscaled {
		return mapHeight
	}
	return float32(i.Scale)
}

// Check implements Checker.
func (i *Import) Check(site Site) error {
	switch {
	case i.Data() == nil:
		return fmt.Errorf("import %s has not been loaded", strings.Join(i.Paths, ", "))
	case site.Wraps():
		return errors.New("wrap cannot make an imported map tile")
	}
	return nil
}

// Bytes implements Sizer.
func (i *Import) Bytes(site Site) int {
	data := i.Data()
	if data != nil && !data.Unscaled && i.suits(site) && site.isWhole() {
		return 0 // it shares the heights that were loaded
	}
	return HeightChannel.SampleBytes() * site.X.Count * site.Z.Count
}

// Bounds implements Bounder.
func (i *Import) Bounds(site Site, _ terrain.Range) (terrain.Range, error) {
	if m := i.loaded.Map; m.Marks != nil {
		return m.Range().Times(i.Gain(site.MapHeight)), nil // the heights that are made up for the outside count too
	}
	return i.Heights(site.MapHeight), nil
}

// suits reports whether the whole map has the samples that were loaded.
func (i *Import) suits(site Site) bool {
	return i.loaded.Map.Cols == site.X.Steps+1 && i.loaded.Map.Rows == site.Z.Steps+1
}

func (s Site) isWhole() bool {
	return s.Region() == terrain.Region{Cols: s.X.Steps + 1, Rows: s.Z.Steps + 1}
}

// Place returns where a site lies on the Earth, or nil.
func (i *Import) Place(site Site) *terrain.Georeference {
	if i.Scale != 1 {
		return nil
	}
	whole, part := i.loaded.Map.Georeference, site.Region()
	if site.isWhole() {
		return whole
	}
	return whole.Resampled(site.X.Steps+1, site.Z.Steps+1).Part(part.X, part.Z, part.Cols, part.Rows)
}

// spreadsDryGround reports whether it finds what is inland on the map's own samples, in place of the file's.
// That is whole-map work, so it does only if the recipe has no erosion grid.
func (i *Import) spreadsDryGround(site Site) bool {
	return site.HasRealSea && site.ErosionGrid == 0 && i.loaded != nil && !i.suits(site) && i.loaded.inland() != nil
}

// Reach implements Reacher.
func (i *Import) Reach(site Site) int {
	if i.spreadsDryGround(site) {
		return WholeMap
	}
	return 0
}

// markInland marks as Dry the banks of the dry basins of m, which is the loaded map on a site.
func (i *Import) markInland(m *terrain.Heightmap, site Site) {
	inland := i.loaded.inland()
	switch {
	case inland == nil:
	case i.spreadsDryGround(site):
		m.Marks = m.InlandMarks(terrain.RealSeaLevel)
	case i.suits(site) && site.isWhole():
		m.Marks = inland.Marks
	default:
		for k, mark := range inland.ResampleMarks(site.Stretches(inland)) {
			if m.Heights[k] > terrain.RealSeaLevel {
				m.Marks[k] = mark
			}
		}
	}
}

// Run implements Op. Where it can, it shares the heights that were loaded.
func (i *Import) Run(ctx context.Context, site Site, land *Land) error {
	whole := i.loaded.Map
	if !site.HasRealSea {
		whole = i.loaded.flooded() // a sea level that someone chose floods all low ground
	}
	resampled, err := site.Resample(ctx, whole)
	if err != nil {
		return err
	}
	m := new(*resampled)
	m.SpacingX, m.SpacingZ = site.SpacingX, site.SpacingZ
	m.Georeference = i.Place(site)
	if site.HasRealSea {
		i.markInland(m, site)
	}
	land.Map = m
	gain := i.Gain(site.MapHeight)
	if gain == 1 {
		return nil
	}
	if resampled == whole {
		m.Heights = slices.Clone(m.Heights)
	}
	return m.EachRun(ctx, func(heights []float32) {
		for i := range heights {
			heights[i] *= gain
		}
	})
}
