package step

import (
	"context"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
)

// A Raster is a quantity of the land that masks and exports know by name.
type Raster struct {
	Name, Unit, Summary string
	// Usual is the range in which most of its values lie.
	Usual [2]float64

	reads Channels
	reach int
	at    func(l *Land, x, z int) float32
}

var rasters = []Raster{
	{
		Name: "height", Unit: "m", Summary: "The ground's height.", Usual: [2]float64{0, 1000},
		reads: HeightChannel,
		at:    func(l *Land, x, z int) float32 { return l.Map.At(x, z) },
	},
	{
		Name: "slope", Unit: "°", Summary: "The ground's angle.", Usual: [2]float64{0, 90},
		reads: HeightChannel, reach: 1,
		at: func(l *Land, x, z int) float32 { return l.Map.Slope(x, z) },
	},
	{
		Name: "aspect", Unit: "°",
		Summary: "The way that the ground faces, clockwise from north, or -1 if it is level.",
		Usual:   [2]float64{0, 360}, reads: HeightChannel, reach: 1,
		at: func(l *Land, x, z int) float32 { return l.Map.Aspect(x, z) },
	},
	{
		Name: "curvature", Unit: "1/m", Summary: "How fast the ground bends: above 0 on ridges, below 0 in hollows.",
		Usual: [2]float64{-0.05, 0.05}, reads: HeightChannel, reach: 1,
		at: func(l *Land, x, z int) float32 { return l.Map.Curvature(x, z) },
	},
	{
		Name: "flow", Unit: "m²", Summary: "The area that drains through each place.", Usual: [2]float64{0, 1e6},
		reads: HeightChannel | FlowChannel,
		at:    func(l *Land, x, z int) float32 { return l.Flow[z*l.Map.Cols+x] },
	},
	{
		Name: "water", Unit: "m", Summary: "The depth of the sea, a lake or a river, which on dry land is below 0.",
		Usual: [2]float64{-20, 20}, reads: HeightChannel | WaterChannel | SeaChannel,
		at: (*Land).WaterDepth,
	},
	{
		Name: "road", Summary: "1 on a road, and 0 off it.", Usual: [2]float64{0, 1},
		reads: HeightChannel | RoadChannel,
		at:    (*Land).RoadCover,
	},
}

// RoadCover returns the share of a sample that is road.
func (l *Land) RoadCover(x, z int) float32 {
	return l.Roads.Cover(float64(x)*l.Map.SpacingX, float64(z)*l.Map.SpacingZ)
}

// Rasters returns all the named rasters.
func Rasters() []Raster { return slices.Clone(rasters) }

// RasterNames returns the names of all the rasters.
func RasterNames() []string {
	names := make([]string, len(rasters))
	for i, r := range rasters {
		names[i] = r.Name
	}
	return names
}

// Measure returns the Op that writes the raster of a name to the RasterChannel.
func Measure(name string) (Op, error) {
	if !slices.Contains(RasterNames(), name) {
		return nil, setting.Unknown("raster", name, RasterNames())
	}
	return &measure{name}, nil
}

type measure struct {
	Name string `key:"raster"`
}

func (m *measure) raster() *Raster { return &rasters[slices.Index(RasterNames(), m.Name)] }

func (m *measure) Kind() Kind { return Kind{Name: m.Name} }

func (m *measure) Ports() Ports {
	return Ports{Reads: m.raster().reads, Writes: RasterChannel, Reach: m.raster().reach}
}

func (m *measure) Run(ctx context.Context, site Site, land *Land) error {
	at := m.raster().at
	land.Raster = site.newRaster()
	return land.Raster.EachRow(ctx, func(z int, row []float32) {
		for x := range row {
			row[x] = at(land, x, z)
		}
	})
}

func (s Site) newRaster() *terrain.Raster {
	return terrain.NewHeightmap(s.X.Count, s.Z.Count, s.SpacingX, s.SpacingZ)
}
