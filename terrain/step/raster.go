package step

import (
	"context"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
)

// A Raster is a quantity of the land that masks and exports know by name.
type Raster struct {
	Name, Unit, Summary string
	// Usual is the range in which most of its values lie.
	Usual [2]float64

	reads Channels
	reach int
	// survey, unless nil, finds what the raster needs of the whole map, given that map with few samples as m.
	survey func(ctx context.Context, site Site, land *Land, m *terrain.Heightmap) (overview, error)
	fill   filler
}

// A filler sets the values of land.Raster, which are 0 at first.
type filler func(ctx context.Context, site Site, land *Land, found overview) error

// overviewSide is the most samples along a side of an overview.
const overviewSide = 257

// An overview is what a raster knows of the whole map. It is empty on land without end.
type overview struct {
	// share runs from 0 to 1, and level is in metres.
	share, level *terrain.Raster
}

func (o overview) reader(site Site) coarse.Reader {
	if o.share == nil {
		return coarse.Reader{}
	}
	return coarse.NewReader(o.share, site.Frame)
}

var rasters = []Raster{
	{
		Name: "height", Unit: "m", Summary: "The ground's height.", Usual: [2]float64{0, 1000},
		reads: HeightChannel,
		fill:  eachSample(func(l *Land, x, z int) float32 { return l.Map.At(x, z) }),
	},
	{
		Name: "slope", Unit: "°", Summary: "The ground's angle.", Usual: [2]float64{0, 90},
		reads: HeightChannel, reach: 1,
		fill: eachSample(func(l *Land, x, z int) float32 { return l.Map.Slope(x, z) }),
	},
	{
		Name: "aspect", Unit: "°",
		Summary: "The way that the ground faces, clockwise from north, or -1 if it is level.",
		Usual:   [2]float64{0, 360}, reads: HeightChannel, reach: 1,
		fill: eachSample(func(l *Land, x, z int) float32 { return l.Map.Aspect(x, z) }),
	},
	{
		Name: "curvature", Unit: "1/m", Summary: "How fast the ground bends: above 0 on ridges, below 0 in hollows.",
		Usual: [2]float64{-0.05, 0.05}, reads: HeightChannel, reach: 1,
		fill: eachSample(func(l *Land, x, z int) float32 { return l.Map.Curvature(x, z) }),
	},
	{
		Name: "flow", Unit: "m²", Summary: "The area that drains through each place.", Usual: [2]float64{0, 1e6},
		reads: HeightChannel | FlowChannel,
		fill:  eachSample(func(l *Land, x, z int) float32 { return l.Flow[z*l.Map.Cols+x] }),
	},
	{
		Name: "water", Unit: "m", Summary: "The depth of the sea, a lake or a river, which on dry land is below 0.",
		Usual: [2]float64{-20, 20}, reads: HeightChannel | WaterChannel | SeaChannel,
		fill: eachSample((*Land).WaterDepth),
	},
	{
		Name: "road", Summary: "1 on a road, and 0 off it.", Usual: [2]float64{0, 1},
		reads: HeightChannel | RoadChannel,
		fill:  fillRoad,
	},
	{
		Name: "wear", Summary: "How far the ground is worn down: 1 on bare rock.", Usual: [2]float64{0, 1},
		reads: HeightChannel | SoilChannel, fill: soilTimes(-1),
	},
	{
		Name: "deposit", Summary: "How deep the ground lies under sand, silt or scree, from 0 to 1.",
		Usual: [2]float64{0, 1}, reads: HeightChannel | SoilChannel, fill: soilTimes(1),
	},
	{
		Name: "wetness", Summary: "How much water gathers, from 0 on ridges to 1 on valley floors and beside water.",
		Usual: [2]float64{0, 1}, reads: HeightChannel | WaterChannel | SeaChannel,
		survey: surveyWetness, fill: fillWetness,
	},
	{
		Name: "shore", Summary: "1 at the edge of the sea or a lake, falling to 0 above and below it.",
		Usual: [2]float64{0, 1}, reads: HeightChannel | WaterChannel | SeaChannel,
		survey: surveyShore, fill: fillShore,
	},
	{
		Name: "occlusion", Summary: "The share of the sky that the land hides, from 0 to 1.",
		Usual: [2]float64{0, 0.6}, reads: HeightChannel, reach: farHollow,
		survey: surveyOcclusion, fill: fillOcclusion,
	},
	{
		Name: "forest", Summary: "The share of the ground that lies under trees, from 0 to 1.",
		Usual: [2]float64{0, 1}, reads: ForestChannels, reach: 1, fill: fillForest,
	},
}

func eachSample(at func(l *Land, x, z int) float32) filler {
	return func(ctx context.Context, _ Site, land *Land, _ overview) error {
		return land.Raster.EachRow(ctx, func(z int, row []float32) {
			for x := range row {
				row[x] = at(land, x, z)
			}
		})
	}
}

func fillRoad(ctx context.Context, site Site, land *Land, _ overview) error {
	east, south := site.Metres()
	return land.Raster.EachRow(ctx, func(z int, row []float32) {
		for x := range row {
			row[x] = land.Roads.Cover(east[x], south[z])
		}
	})
}

// soilTimes fills a raster with the part of the soil that has a sign.
func soilTimes(sign float32) filler {
	return func(ctx context.Context, _ Site, land *Land, _ overview) error {
		if land.Soil == nil {
			return ctx.Err()
		}
		return land.Raster.EachRow(ctx, func(z int, row []float32) {
			for x, soil := range land.Soil.Row(z) {
				row[x] = min(max(sign*soil, 0), 1)
			}
		})
	}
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
	if m.raster().survey != nil {
		return surveying(refinedMeasure{m})
	}
	return refinedMeasure{m}.Ports()
}

func (m *measure) Run(ctx context.Context, site Site, land *Land) error {
	if survey := m.raster().survey; survey != nil {
		small, err := coarse.Of(ctx, land.Map, overviewSide)
		if err != nil {
			return err
		}
		land.Survey, err = survey(ctx, site, land, small)
		if err != nil {
			return err
		}
	}
	return refinedMeasure{m}.Run(ctx, site, land)
}

// Refined implements Surveyor.
func (m *measure) Refined() Op { return &refinedMeasure{m} }

// A refinedMeasure fills a raster from the samples near by, and any overview.
type refinedMeasure struct{ of *measure }

func (m refinedMeasure) Kind() Kind { return m.of.Kind() }

func (m refinedMeasure) Ports() Ports {
	return Ports{Reads: m.of.raster().reads, Writes: RasterChannel, Reach: m.of.raster().reach}
}

func (m refinedMeasure) Run(ctx context.Context, site Site, land *Land) error {
	found, _ := land.Survey.(overview)
	land.Raster = site.newRaster()
	return m.of.raster().fill(ctx, site, land, found)
}

func (s Site) newRaster() *terrain.Raster {
	return terrain.NewHeightmap(s.X.Count, s.Z.Count, s.SpacingX, s.SpacingZ)
}
