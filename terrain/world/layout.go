package world

import (
	"math"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/step"
)

// A Layout is a map's size and its place over the noise.
type Layout struct {
	Height     float64    `key:"height" default:"80" range:"0.001..1e6" slider:"1..10000,log" unit:"m" help:"Height in metres is (noise + 0.5) × this, never clamped. A picture with no scale of its own runs from 0 to this."`
	Tiles      *[2]int    `key:"tiles" label:"Map size" range:"1..1048576" slider:"2..1024,log" unit:"tiles" help:"Extent of the map, as N or WxH. 20×20 tiles have 21×21 corners. Auto is 20."`
	TileSize   *float64   `key:"tile-size" range:"0.001..1e6" slider:"0.5..1000,log" unit:"m" help:"Metres per tile. Auto is 10."`
	Resolution *int       `key:"resolution" range:"2..1048577" slider:"9..8193,log" unit:"samples" allowed:"a whole number from 2 to 16385 (to 1048577 in a split export), or auto" help:"Samples along the longer side. More samples show the same land in more detail. Auto is tiles + 1."`
	Offset     [2]float64 `key:"offset" range:"-1e10..1e10" slider:"-100..100" unit:"tiles" help:"Moves the map over the noise, east and south."`
	Wrap       bool       `key:"wrap" label:"Seamless" help:"Makes the map tile: opposite edges agree in height and slope."`

	ErosionGrid *int `key:"erosion-grid" default:"513" format1:"map" unset:"map" range:"17..16385" slider:"129..4097,log" unit:"samples" advanced:"true" help:"Samples along the grid on which main valleys, rivers and lakes are worked out. A finer map has the same ones in more detail, and can be made one part at a time. With map, that work runs on the map's own samples."`

	// size, unless zero, overrides Resolution.
	size [2]int
	// endless says that the land goes on past the map's edges.
	endless bool
	// moved is how many tiles east and south the map has been recentred on such land.
	moved [2]float64
}

// A Region is a rectangle of the whole map's samples, from column X and row Z on.
type Region = terrain.Region

// TileCount returns the map's extent, with auto worked out. An import has one tile for each of its cells.
func (r Recipe) TileCount() [2]int {
	if source := r.Source(); source != nil {
		m := source.Data().Map
		return [2]int{m.Cols - 1, m.Rows - 1}
	}
	if r.Tiles != nil {
		return *r.Tiles
	}
	return [2]int{20, 20}
}

// TileMetres returns the size of a tile, with auto worked out.
func (r Recipe) TileMetres() float64 {
	if r.TileSize != nil {
		return *r.TileSize
	}
	return 10
}

// Size returns the whole map's columns and rows of samples.
func (r Recipe) Size() (cols, rows int) {
	if r.size != [2]int{} {
		return r.size[0], r.size[1]
	}
	tiles := r.TileCount()
	if r.Resolution == nil {
		return tiles[0] + 1, tiles[1] + 1
	}
	samples := func(along int) int {
		cells := float64(*r.Resolution-1) * float64(along) / float64(max(tiles[0], tiles[1]))
		return max(int(math.Round(cells)), 1) + 1
	}
	return samples(tiles[0]), samples(tiles[1])
}

// Side returns the samples along the whole map's longer side.
func (r Recipe) Side() int {
	cols, rows := r.Size()
	return max(cols, rows)
}

// Spacing returns the metres between columns and between rows.
func (r Recipe) Spacing() (x, z float64) {
	x, z = r.TileMetres(), r.TileMetres()
	if source := r.Source(); source != nil && source.Data().Map.SpacingX > 0 {
		x, z = source.Data().Map.SpacingX*source.Scale, source.Data().Map.SpacingZ*source.Scale
	}
	tiles := r.TileCount()
	cols, rows := r.Size()
	return x * (float64(tiles[0]) / float64(cols-1)), z * (float64(tiles[1]) / float64(rows-1))
}

// Extent returns the whole map's size in metres, west to east and north to south.
func (r Recipe) Extent() (width, depth float64) { return r.opSite(r.Whole()).Footprint().Extent() }

// Whole returns the region of the whole map.
func (r Recipe) Whole() Region {
	cols, rows := r.Size()
	return Region{Cols: cols, Rows: rows}
}

// Site places a region of the map.
func (r Recipe) Site(region Region) step.Site {
	site := r.opSite(region)
	site.SeaLevel = r.Levels().Sea
	return site
}

// opSite is the Site that Ops run on, which lacks the sea, so that only those that read it depend on it.
func (r Recipe) opSite(region Region) step.Site {
	cols, rows := r.Size()
	tiles := r.TileCount()
	frame := terrain.Frame{
		X: noise.Axis{
			Origin: r.Offset[0], Span: float64(tiles[0]), Steps: cols - 1,
			First: region.X, Count: region.Cols,
		},
		Z: noise.Axis{
			Origin: r.Offset[1], Span: float64(tiles[1]), Steps: rows - 1,
			First: region.Z, Count: region.Rows,
		},
		Seed:   r.Seed,
		Height: float32(r.Height),
	}
	frame.SpacingX, frame.SpacingZ = r.Spacing()
	if r.Wrap {
		frame.Period = noise.Period{X: frame.X.Span, Y: frame.Z.Span}
	}
	site := step.Site{Frame: frame, MapHeight: frame.Height, SeaLevel: float32(math.NaN())}
	if r.ErosionGrid != nil {
		site.ErosionGrid = *r.ErosionGrid
	}
	if source := r.Source(); source != nil {
		heights := source.Heights(site.MapHeight)
		site.Height = max(heights.Max, heights.Max-heights.Min, 1)
		site.HasOutside = source.HasOutside()
		site.IsImport = true
		site.HasRealSea = r.SeaLevel == nil && !r.isNormalized()
	}
	return site
}

// Resized returns the recipe of the same land on a grid of cols×rows samples,
// each at least 2, whatever shape that gives a cell. A recipe file does not keep the size.
func (r Recipe) Resized(cols, rows int) Recipe {
	r.Resolution = new(max(cols, rows))
	r.size = [2]int{cols, rows}
	return r
}

// Coarsened returns the recipe of the same land with at most side samples along a side.
func (r Recipe) Coarsened(side int) Recipe {
	if r.Side() <= side {
		return r
	}
	r.Resolution = &side
	r.size = [2]int{}
	// A mean of coarse samples would blur far more than a mean of fine ones.
	return r.without(func(s *step.Step) bool {
		_, smooths := s.Op.(*step.Smooth)
		return smooths
	})
}

// CentredOffset returns the offset that keeps a noise still at the map's centre, as its scale changes.
func (r Recipe) CentredOffset(fromScale, toScale float64) (offset [2]float64) {
	for axis, tiles := range r.TileCount() {
		half := float64(tiles) / 2
		offset[axis] = (r.Offset[axis]+half)*toScale/fromScale - half
	}
	return offset
}

// Resolved returns a copy of the recipe with its automatic settings worked out, for showing.
func (r Recipe) Resolved() Recipe {
	resolved := r.Clone()
	levels := r.Levels()
	site := r.Site(r.Whole())
	toCentimetres := func(metres float32) *float64 { return new(math.Round(float64(metres)*100) / 100) }
	resolved.Tiles = new(r.TileCount())
	resolved.TileSize = new(r.TileMetres())
	resolved.Resolution = new(r.Side())
	resolved.SeaLevel = toCentimetres(levels.Sea)
	resolved.Summit = toCentimetres(levels.Top)
	for _, s := range resolved.Steps {
		if resolver, ok := s.Op.(step.Resolver); ok {
			resolver.Resolve(site)
		}
	}
	return resolved
}

// pad adds a margin to a part of the map, as far as there is land to give it.
func (r Recipe) pad(region Region, margin int) Region {
	whole := r.Whole()
	if region == whole && !r.endless {
		return region
	}
	if r.Wrap || r.endless {
		return region.Padded(margin)
	}
	return region.Padded(margin).Within(whole)
}
