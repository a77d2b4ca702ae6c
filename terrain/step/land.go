package step

import (
	"iter"
	"math/bits"
	"unsafe"

	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/geom"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/water"
)

// Channels is a set of the things that steps read and write.
type Channels uint16

// Each channel is the field of [Land] that has its name.
const (
	HeightChannel Channels = 1 << iota
	WaterChannel
	FlowChannel
	BiomeChannel
	TreeChannel
	SpawnChannel
	RegionChannel
	RoadChannel
	RasterChannel
	HoldChannel
	SoilChannel
	// The recipe sets these two, and steps only read them.
	SeaChannel
	SummitChannel

	// ChannelCount is how many there are.
	ChannelCount = iota
)

// Has reports whether any of the given channels is in the set.
func (c Channels) Has(some Channels) bool { return c&some != 0 }

// Index returns the number of a single channel, from 0 up to ChannelCount.
func (c Channels) Index() int { return bits.TrailingZeros16(uint16(c)) }

// All yields each channel in the set, with its Index.
func (c Channels) All() iter.Seq2[int, Channels] {
	return func(yield func(int, Channels) bool) {
		for i := range ChannelCount {
			if c.Has(1<<i) && !yield(i, 1<<i) {
				return
			}
		}
	}
}

// Land is what steps have made so far. What none has written is nil.
//
// On a part of a map, places are still in metres from the whole map's corner. Trees and
// spawn points are those on the part, but rivers, lakes, roads and regions are all the map's.
type Land struct {
	// Map is the HeightChannel.
	Map   *terrain.Heightmap
	Water *water.Water
	// Flow is the area that drains through each sample, in m².
	Flow          []float32
	Biomes        *BiomeMap
	Trees, Spawns []scatter.Object
	// Woods is in the TreeChannel too. It has all the trees, where Trees may list only some.
	Woods   *Woods
	Regions *geom.Regions
	Roads   *sculpt.Roads
	// Raster is a mask's weights, or another raster that was asked for by name.
	Raster *terrain.Raster
	// Hold is how firmly erosion must keep each sample as it was drawn, from 0 to 1.
	Hold *terrain.Raster
	// Soil runs from -1, where the ground is worn to bare rock, to 1, where it lies deep under what was put down.
	Soil *terrain.Raster
	// Levels holds the SeaChannel and the SummitChannel.
	Levels material.Levels

	// Mask is how far the running step acts at each sample, or nil if it acts in full everywhere.
	// The step need not heed it: what it writes is limited afterwards.
	Mask *terrain.Raster
	// MaskPoints, in a survey, are those that the step's mask is drawn through. The grid may miss a small one.
	MaskPoints [][2]float64
	// Masks holds the weights of the masks that the running Op's own settings name.
	Masks map[string]*terrain.Raster
	// Carved holds what the step of a running Op that Recalls it wrote.
	Carved *Land
	// Survey is what a [Surveyor] has found on the erosion grid.
	Survey any
}

// A channel is how one field of Land is handled.
type channel struct {
	take func(to, from *Land)
	// sampleBytes is its memory for each sample.
	sampleBytes int
	// objects counts its objects. It is nil if it has none.
	objects func(*Land) int
	// limit is nil for a channel that no step writes under a mask.
	limit limiter
	// resample lays it on the heights of another grid. It is nil for a channel that does not lie on the heights.
	resample func(to, from *Land)
	// crop cuts it down to a part of the samples of a frame. It is nil if there is nothing to cut.
	crop func(l *Land, f terrain.Frame, part terrain.Region)
	// implicit, if not nil, returns the Op that writes the channel when no step does.
	implicit func() Op
}

func takeRegions(to, from *Land) { to.Regions = from.Regions }

// channels is in the order of the constants.
var channels = [ChannelCount]channel{
	{
		take:        func(to, from *Land) { to.Map = from.Map },
		sampleBytes: 4,
		limit:       limitHeights,
		crop:        cropRaster(func(l *Land) *terrain.Raster { return l.Map }),
		implicit:    func() Op { return new(flat) },
	},
	{
		take:        func(to, from *Land) { to.Water = from.Water },
		sampleBytes: 4,
		limit:       limitWater,
		crop:        cropWater,
		resample:    func(to, from *Land) { to.Water = waterOn(to.Map, from) },
	},
	{
		take:        func(to, from *Land) { to.Flow = from.Flow },
		sampleBytes: 4,
		crop:        func(l *Land, f terrain.Frame, part terrain.Region) { l.Flow = f.Cropped(l.Flow, part) },
		implicit:    func() Op { return new(flow) },
	},
	{
		take:        func(to, from *Land) { to.Biomes = from.Biomes },
		sampleBytes: 1,
		limit:       limitBiomes,
		crop:        cropBiomes,
		resample:    func(to, from *Land) { to.Biomes = biomesOn(to.Map, from) },
		implicit:    func() Op { return &Biomes{Params: biome.Default()} },
	},
	{
		take:     func(to, from *Land) { to.Trees, to.Woods = from.Trees, from.Woods },
		objects:  func(l *Land) int { return len(l.Trees) },
		limit:    limitTrees,
		crop:     cropTrees,
		resample: func(to, from *Land) { to.Trees = standOn(to.Map, from.Trees) },
	},
	{
		take:     func(to, from *Land) { to.Spawns = from.Spawns },
		objects:  func(l *Land) int { return len(l.Spawns) },
		limit:    limitObjects(func(l *Land) *[]scatter.Object { return &l.Spawns }),
		crop:     cropObjects(func(l *Land) *[]scatter.Object { return &l.Spawns }),
		resample: func(to, from *Land) { to.Spawns = standOn(to.Map, from.Spawns) },
	},
	{
		take:     takeRegions,
		limit:    limitRegions,
		resample: takeRegions,
	},
	{
		take:     func(to, from *Land) { to.Roads = from.Roads },
		limit:    limitRoads,
		resample: func(to, from *Land) { to.Roads = roadsOn(to.Map, from.Roads) },
	},
	{
		take:        func(to, from *Land) { to.Raster = from.Raster },
		sampleBytes: 4,
		limit:       limitRaster,
	},
	{
		take:        func(to, from *Land) { to.Hold = from.Hold },
		sampleBytes: 4,
		limit:       limitHold,
		crop:        cropRaster(func(l *Land) *terrain.Raster { return l.Hold }),
	},
	{
		take:        func(to, from *Land) { to.Soil = from.Soil },
		sampleBytes: 4,
		limit:       limitSoil,
		crop:        cropRaster(func(l *Land) *terrain.Raster { return l.Soil }),
	},
	{take: func(to, from *Land) { to.Levels.Sea = from.Levels.Sea }},
	{take: func(to, from *Land) { to.Levels.Top, to.Levels.Zones = from.Levels.Top, from.Levels.Zones }},
}

// Take sets some channels to those of another land, whose memory they then share.
func (l *Land) Take(from *Land, some Channels) {
	for i := range some.All() {
		channels[i].take(l, from)
	}
}

// SurveyedLists are the channels that a finer map takes as they are from its survey, masks and all.
const SurveyedLists = RoadChannel | RegionChannel

// TakeSurveyed is Take from the land of a survey, for some of the SurveyedLists.
func (l *Land) TakeSurveyed(from *Land, some Channels, site Site) {
	l.Take(from, some)
	if some.Has(RoadChannel) {
		l.Roads = sculpt.NewRoads(site.Footprint(), l.Roads.All())
	}
}

// SampleBytes returns the bytes that the channels take for each sample.
func (c Channels) SampleBytes() (bytes int) {
	for i := range c.All() {
		bytes += channels[i].sampleBytes
	}
	return bytes
}

// Bytes returns about how much memory some channels hold, on a map of so many samples.
func (l *Land) Bytes(some Channels, samples int) int {
	const objectBytes = int(unsafe.Sizeof(scatter.Object{}))
	bytes := some.SampleBytes() * samples
	for i := range some.All() {
		if channels[i].objects != nil {
			bytes += objectBytes * channels[i].objects(l)
		}
	}
	return bytes
}

// Implicit returns the Op that writes one channel when it is read and no step
// has written it. It returns nil for a channel that is then simply empty.
func Implicit(c Channels) Op {
	if implicit := channels[c.Index()].implicit; implicit != nil {
		return implicit()
	}
	return nil
}

// Seed streams, which must never change.
const (
	erosionStream   = 1
	biomeStream     = 2
	regionStream    = 3
	outlineStream   = 4
	layerStream     = 101
	layerMaskStream = 102
	cliffStream     = 103
)
