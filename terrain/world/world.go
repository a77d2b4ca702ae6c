package world

import (
	"crypto/sha256"
	"fmt"
	"time"

	"terrainview/terrain"
	"terrainview/terrain/step"
)

// A World is what a recipe makes. What was not asked for is nil.
// It must not be changed, and any number of goroutines may read it.
type World struct {
	Recipe Recipe
	// Region is the part of the whole map that Map covers.
	Region Region
	step.Land
	// Rasters holds the masks and rasters that were asked for by name.
	Rasters map[string]*terrain.Raster
	// Timings has all that ran, rather than coming from a cache.
	Timings []Timing

	// Relief and Reports are there in worlds from a [Builder].
	// Reports has one for each step, which is nil if the step has no effect or has not run.
	Relief  *terrain.Relief
	Reports []*Report
	// MaskReports has one for each mask that is in use or was asked for, by name.
	MaskReports map[string]Report

	plan   *plan
	grid   *lease[terrain.Heightmap]
	relief *lease[terrain.Relief]
	basis  *basis
}

// A Timing is how long one piece of work took.
type Timing struct {
	// Name is that of a kind of step, or of work that steps need, such as "mask".
	Name string
	Took time.Duration
}

// Key stands for some of the world's channels, and for the rasters that are named.
// Whatever is made from those alone can be kept for as long as the key stays the same.
func (w *World) Key(channels step.Channels, rasters ...string) Key {
	bytes := fmt.Append(nil, w.Region, channels)
	for i, channel := range channels.All() {
		bytes = w.plan.appendInput(bytes, channel, w.plan.outputs[i])
	}
	for _, name := range rasters {
		bytes = w.plan.appendInput(bytes, step.RasterChannel, w.plan.rasters[name])
	}
	return sha256.Sum256(bytes)
}

// RoadCover returns the share of a sample of the Map that is road, also in a part of the whole map.
func (w *World) RoadCover(x, z int) float32 {
	return w.Roads.Cover(w.Recipe.opSite(w.Region).Place(x, z))
}

// Share returns a copy of w whose grids stay valid until it, too, is released.
func (w *World) Share() *World {
	w.grid.hold()
	w.relief.hold()
	for _, grid := range w.basis.grids() {
		grid.hold()
	}
	return new(*w)
}

// Release lets the builder reuse w's grids, after which w must not be read.
// It is optional, and does nothing to a nil World.
func (w *World) Release() {
	if w != nil {
		w.grid.release()
		w.relief.release()
		for _, grid := range w.basis.grids() {
			grid.release()
		}
		*w = World{}
	}
}

// locate works out the place on the Earth from the whole map's, so that it does not depend on the margins.
func (w *World) locate() {
	if source := w.Recipe.Source(); source != nil && w.Map.Georeference != nil {
		w.Map = new(*w.Map)
		w.Map.Georeference = source.Place(w.Recipe.Site(w.Region))
	}
}

// crop cuts land and some rasters, which cover a frame, down to a part of it.
// Heights that are shared, as an import's may be, are left as they are.
func crop(land *step.Land, sharesHeights bool, rasters []*terrain.Raster, f terrain.Frame, part Region) {
	if part == f.Region() {
		return
	}
	if sharesHeights && land.Map != nil {
		land.Map = land.Map.Clone()
	}
	land.Crop(f, part)
	cropped := map[*terrain.Raster]bool{nil: true}
	for _, raster := range rasters {
		if !cropped[raster] {
			f.Crop(raster, part)
		}
		cropped[raster] = true
	}
}
