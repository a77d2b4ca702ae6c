package scatter

import (
	"context"
	"math"
	"slices"
	"sort"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/geom"
)

const (
	// tileSpacings is the most spacings across a pattern that repeats. What stands on each
	// place does not repeat, and at this size the eye cannot tell that the places do.
	tileSpacings = 160
	// tileCount is about the geom.Poisson.MaxCount of such a pattern.
	tileCount = 2 * tileSpacings * tileSpacings
	// pointsPerRun outweighs the cost of handing work to a goroutine.
	pointsPerRun = 1 << 13
)

// A pattern is the places where objects can stand: one Poisson-disk sample, which covers the map
// or else wraps and is laid over it again and again. So any part of a map can find its own.
type pattern struct {
	tile   geom.Poisson
	points []geom.Point
	// seed picks what stands on them.
	seed int64
}

// newPattern returns places that are spacing metres apart. They repeat
// on endless land, and on a map whose geom.Poisson.MaxCount is above most.
func newPattern(ctx context.Context, land biome.Land, spacing, most float64, stream int64) (*pattern, error) {
	tile := poissonOver(land.Footprint(), spacing)
	tile.Seed = noise.SubSeed(land.Seed, stream)
	side := tileSpacings * tile.Radius
	switch {
	case land.Endless:
		tile.Width, tile.Height, tile.Wraps = side, side, true
	case tile.MaxCount() > most:
		// A whole number of tiles go into the map, in case it wraps.
		tile.Width /= math.Ceil(tile.Width / side)
		tile.Height /= math.Ceil(tile.Height / side)
		tile.Wraps = true
	}
	points, err := tile.Sample(ctx)
	return &pattern{tile, points, noise.SubSeed(tile.Seed, objectStream)}, err
}

// A span is the columns or rows of a whole map's cells from first up to end.
type span struct{ first, end int }

// spans are in order, and apart.
type spans []span

// spansOf returns so many cells from first on, each once, and brought onto the map if that wraps.
func spansOf(first, cells int, a noise.Axis, wraps bool) spans {
	if !wraps {
		return spans{{first, first + cells}}
	}
	if cells >= a.Steps {
		return spans{{0, a.Steps}}
	}
	first = modulo(first, a.Steps)
	if past := first + cells - a.Steps; past > 0 {
		return spans{{0, past}, {first, a.Steps}}
	}
	return spans{{first, first + cells}}
}

// holds reports whether a position, in samples, is on one of the cells.
func (all spans) holds(position float64) bool {
	for _, s := range all {
		if position >= float64(s.first) && position < float64(s.end) {
			return true
		}
	}
	return false
}

// A run is some of the points of one tile. Those of them count that are within its spans both ways.
type run struct {
	points []geom.Point
	// corner is the tile's, in metres.
	corner geom.Point
	// number tells the first point from all others on the map. The rest count on from it.
	number       int64
	across, down spans
}

// runsOver returns the runs that hold all the places on the cells of a region of a frame's map, tile by tile.
func (p *pattern) runsOver(f terrain.Frame, region terrain.Region) (runs []run) {
	if region.Cols < 2 || region.Rows < 2 {
		return nil
	}
	across, down := spansOf(region.X, region.Cols-1, f.X, f.Wraps()), spansOf(region.Z, region.Rows-1, f.Z, f.Wraps())
	cols, rows := []int{0}, []int{0}
	if p.tile.Wraps {
		cols, rows = across.tiles(f.SpacingX, p.tile.Width), down.tiles(f.SpacingZ, p.tile.Height)
	}
	// The points are in rows less than a radius deep, and rounding to float32 moves them by less than another.
	slack := 2 * p.tile.Radius
	north, south := float64(down[0].first)*f.SpacingZ-slack, float64(down[len(down)-1].end)*f.SpacingZ+slack
	for _, row := range rows {
		top := float64(float64(row) * p.tile.Height)
		first := sort.Search(len(p.points), func(i int) bool { return top+p.points[i].Y >= north })
		end := sort.Search(len(p.points), func(i int) bool { return top+p.points[i].Y > south })
		for _, col := range cols {
			corner := geom.Point{X: float64(float64(col) * p.tile.Width), Y: top}
			for i := first; i < end; i += pointsPerRun {
				number := int64(row)<<44 + int64(col)<<24 + int64(i)
				runs = append(runs, run{p.points[i:min(i+pointsPerRun, end)], corner, number, across, down})
			}
		}
	}
	return runs
}

// tiles returns in order the tiles whose places may be on the spans once they are rounded
// to float32, given the metres along a cell and along a tile.
func (all spans) tiles(cell, tile float64) (tiles []int) {
	const rounding = 0x1p-23
	for _, s := range all {
		from, to := float64(s.first)*cell/tile, float64(s.end)*cell/tile
		for i := math.Floor(from - math.Abs(from)*rounding); i <= to+math.Abs(to)*rounding; i++ {
			tiles = append(tiles, int(i))
		}
	}
	slices.Sort(tiles)
	return slices.Compact(tiles)
}
