package step

import "terrainview/terrain"

// A Paste copies the samples of a Part from land that covers one region of a map to land on another frame.
type Paste struct {
	To         terrain.Frame
	From, Part terrain.Region
}

// Land copies all that has a value for each sample, and makes what is not there yet.
// Lists are left behind, and [Land.SketchTrees] must follow the last part.
func (p Paste) Land(to, from *Land) {
	to.Map = p.Raster(to.Map, from.Map)
	to.Map.Marks = p.samples(to.Map.Marks, from.Map.Marks)
	to.Hold = p.Raster(to.Hold, from.Hold)
	to.Soil = p.Raster(to.Soil, from.Soil)
	to.Flow = p.samples(to.Flow, from.Flow)
	if from.Biomes != nil {
		if to.Biomes == nil {
			to.Biomes = &BiomeMap{Map: from.Biomes.With(nil), Colored: from.Biomes.Colored}
		}
		to.Biomes.Index = p.samples(to.Biomes.Index, from.Biomes.Index)
	}
	if to.Woods == nil {
		to.Woods = from.Woods.movedTo(p.To)
		for _, weights := range to.Woods.masks() {
			*weights = Site{Frame: p.To}.newRaster()
		}
	}
	masks := to.Woods.masks()
	for i, weights := range from.Woods.masks() {
		p.Raster(*masks[i], *weights)
	}
}

// Raster copies to a raster, which it makes if that is nil, and returns it. From may be nil too.
func (p Paste) Raster(to, from *terrain.Raster) *terrain.Raster {
	if from == nil {
		return to
	}
	if to == nil {
		to = Site{Frame: p.To}.newRaster()
	}
	p.samples(to.Heights, from.Heights)
	return to
}

// samples is Raster for any values.
func (p Paste) samples[T any](to, from []T) []T {
	if from == nil {
		return to
	}
	if to == nil {
		to = make([]T, p.To.X.Count*p.To.Z.Count)
	}
	rowIn := func(values []T, r terrain.Region, row int) []T {
		return values[(p.Part.Z+row-r.Z)*r.Cols+p.Part.X-r.X:][:p.Part.Cols]
	}
	for row := range p.Part.Rows {
		copy(rowIn(to, p.To.Region(), row), rowIn(from, p.From, row))
	}
	return to
}
