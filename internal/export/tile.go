package export

import (
	"fmt"
	"sort"

	"terrainview/internal/document"
	"terrainview/terrain"
	"terrainview/terrain/world"
)

// A tiling cuts a map into n×n tiles, numbered row by row from the north-west.
// Neighbours share the samples on their common edge. Where n does not divide
// the cells, tiles differ in size by one.
type tiling struct{ cols, rows, n int }

func (t tiling) count() int { return t.n * t.n }

// edge returns the first sample of tile i, along a side of so many samples.
func (t tiling) edge(i, samples int) int { return i * (samples - 1) / t.n }

func (t tiling) region(tile int) world.Region {
	column, row := tile%t.n, tile/t.n
	x, z := t.edge(column, t.cols), t.edge(row, t.rows)
	return world.Region{X: x, Z: z, Cols: t.edge(column+1, t.cols) - x + 1, Rows: t.edge(row+1, t.rows) - z + 1}
}

// largest returns a tile that no other exceeds along either side.
func (t tiling) largest() world.Region { return t.region(t.count() - 1) }

// at returns the one tile that owns a position, which is in samples.
func (t tiling) at(x, z float64) int {
	along := func(position float64, samples int) int {
		return sort.Search(t.n-1, func(i int) bool { return position < float64(t.edge(i+1, samples)) })
	}
	return along(z, t.rows)*t.n + along(x, t.cols)
}

// share returns the tiles of one shard, or with the zero Shard, all of them.
func (t tiling) share(s Shard) (tiles []int) {
	for tile := max(s.Index-1, 0); tile < t.count(); tile += max(s.Count, 1) {
		tiles = append(tiles, tile)
	}
	return tiles
}

// check refuses a split or a shard that the map does not allow.
func (t tiling) check(s Shard) error {
	largest := t.largest()
	switch side := max(largest.Cols, largest.Rows); {
	case t.n > min(t.cols, t.rows)-1:
		return fmt.Errorf("split must be at most %d for a map of %d×%d samples, not %d",
			min(t.cols, t.rows)-1, t.cols, t.rows, t.n)
	case s.Count > t.count():
		return fmt.Errorf("%d shards are more than the %d tiles that split %d makes", s.Count, t.count(), t.n)
	case (t.n > 1 || s.Count > 0) && side > terrain.MaxSide:
		least := (max(t.cols, t.rows)-2)/(terrain.MaxSide-1) + 1
		return fmt.Errorf("a tile would have %d samples a side and the most is %d, so split must be at least %d",
			side, terrain.MaxSide, least)
	}
	return nil
}

// A piece is what one file shows: a tile of a world, or all of it.
type piece struct {
	doc *document.Document
	// world covers the region and, for outputs that ask for it, a margin.
	world  *world.World
	region world.Region
	tiling tiling
	tile   int
	// span is the range of heights that the file is made over.
	span terrain.Range
	// heights are the region's. Pictures and lists read the world, and have none.
	heights *terrain.Heightmap
	// land is the world, with its objects by tile.
	land *land
	// lineMargin is how many samples around the region the world has, for the sake of rivers and roads.
	lineMargin int
}

// inWorld returns the sample of the world's map that is sample x, z of the piece.
func (p *piece) inWorld(x, z int) (int, int) {
	return p.region.X - p.world.Region.X + x, p.region.Z - p.world.Region.Z + z
}

// corner returns the metres from the whole map's north-west corner to sample x, z of the piece.
func (p *piece) corner(x, z int) (east, south float64) {
	return float64(p.region.X+x) * p.world.Map.SpacingX, float64(p.region.Z+z) * p.world.Map.SpacingZ
}

// cut sets the piece's heights, copying them into spare if they are not all of the world's.
func (p *piece) cut(spare *terrain.Heightmap) {
	m := p.world.Map
	if p.region == p.world.Region {
		p.heights = m
		return
	}
	if spare.Heights == nil {
		largest := p.tiling.largest()
		*spare = *terrain.NewHeightmap(largest.Cols, largest.Rows, m.SpacingX, m.SpacingZ)
	}
	west, north := p.inWorld(0, 0)
	m.CopyPart(spare, west, north, p.region.Cols, p.region.Rows)
	p.heights = spare
}
