package step

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	return Ports{Writes: HeightChannel, Reach: WholeMap, BringsMap: true, Scratch: NoScratch}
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
	i.loaded = &loadedImport{data, slices.Clone(i.Paths), i.Hints, data.Map.DataRange(), data.Map.HasOutside()}
	return nil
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
	if data != nil && !data.Unscaled && data.Map.Cols == site.X.Count && data.Map.Rows == site.Z.Count {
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

// withSeaBed returns the range that a step makes of an earlier one, with room for the sea bed that it leaves alone.
func (s Site) withSeaBed(made, earlier terrain.Range) terrain.Range {
	if s.HasOutside {
		return made.Union(earlier)
	}
	return made
}

// Run implements Op. Where it can, it shares the heights that were loaded.
func (i *Import) Run(ctx context.Context, site Site, land *Land) (err error) {
	m := new(*i.loaded.Map)
	resized := m.Cols != site.X.Count || m.Rows != site.Z.Count
	if resized {
		m, err = terrain.Resample(ctx, m, site.X.Count, site.Z.Count)
		if err != nil {
			return err
		}
	}
	m.SpacingX, m.SpacingZ = site.SpacingX, site.SpacingZ
	if site.HasRealSea {
		m.Marks = m.InlandMarks(terrain.RealSeaLevel)
	} else {
		m = m.WithoutDry() // a sea level that someone chose floods all low ground
	}
	land.Map = m
	if i.Scale != 1 {
		m.Georeference = nil
	}
	gain := i.Gain(site.MapHeight)
	if gain == 1 {
		return nil
	}
	if !resized {
		m.Heights = slices.Clone(m.Heights)
	}
	return m.EachRun(ctx, func(heights []float32) {
		for i := range heights {
			heights[i] *= gain
		}
	})
}
