package terrain

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// ScannedSide is the most samples along a side for which a pass over all of a map is a small cost.
const ScannedSide = 4097

// Extremes finds the lowest and highest values of a map that is never in memory as a whole.
// If no sample counts, the range that it finds has its Min above its Max.
type Extremes struct {
	Cols, Rows int
	// Part makes a part of the same map, at any number of samples.
	Part func(ctx context.Context, cols, rows int, part Region) (*Raster, error)
	// Skip, unless 0, leaves out the samples that have all these marks.
	Skip Mark
}

// noRange is the range of no values, which adds nothing to a union.
var noRange = Range{Min: math.MaxFloat32, Max: -math.MaxFloat32}

// RangeOf returns the range of a part of the map, without the samples that have all the marks of skip, unless that
// is 0. If that leaves none, its Min is above its Max.
func (m *Heightmap) RangeOf(part Region, skip Mark) Range {
	skips := skip != 0 && m.Marks != nil
	if !skips && part == (Region{Cols: m.Cols, Rows: m.Rows}) {
		return m.Range()
	}
	r := noRange
	for z := part.Z; z < part.Z+part.Rows; z++ {
		first := z*m.Cols + part.X
		for i, v := range m.Heights[first:][:part.Cols] {
			if !skips || m.Marks[first+i]&skip != skip {
				r = r.Union(Range{v, v})
			}
		}
	}
	return r
}

// Scan returns the exact range, from one pass over the map in bands.
func (e Extremes) Scan(ctx context.Context) (Range, error) {
	const bandSamples = 1 << 22
	bands := min(e.Cols*e.Rows/bandSamples+1, e.Rows-1)
	r := noRange
	for i := range bands {
		north, south := i*(e.Rows-1)/bands, (i+1)*(e.Rows-1)/bands
		m, err := e.Part(ctx, e.Cols, e.Rows, Region{Z: north, Cols: e.Cols, Rows: south - north + 1})
		if err != nil {
			return r, err
		}
		r = r.Union(m.RangeOf(Region{Cols: m.Cols, Rows: m.Rows}, e.Skip))
	}
	return r, nil
}

// The shape of a search.
const (
	overviewSide = 1025 // the most samples along the grid that it starts from
	blockCells   = 16   // along each side of a place that it weighs
	beam         = 8    // places that it follows toward each end
	zoomShift    = 2    // it goes on to 1<<zoomShift times as many cells
)

// A block is a part of a grid, with the range of its values.
type block struct {
	Region
	Range
	// roughness is about how far a finer grid could go beyond that range.
	roughness float32
}

// Search returns the lowest and highest of the map's own samples that it finds by zooming in on the most promising
// places of a coarse grid. It can miss what is too narrow to show there. The doubt is how far the ends moved on the
// way, which is about how far others could lie beyond them. Its time grows with the logarithm of the map's size.
func (e Extremes) Search(ctx context.Context) (found Range, doubt float32, err error) {
	shift := 0
	for max(e.gridAt(shift).Cols, e.gridAt(shift).Rows) > overviewSide {
		shift++
	}
	blocks, err := e.blocksOf(ctx, e.gridAt(shift), e.gridAt(shift))
	if err != nil || len(blocks) == 0 {
		return noRange, 0, err
	}
	overview := rangeOfBlocks(blocks)
	for shift > 0 {
		coarse := e.gridAt(shift)
		shift = max(shift-zoomShift, 0)
		fine, places := e.gridAt(shift), promising(blocks)
		blocks = nil
		for _, place := range places {
			more, err := e.blocksOf(ctx, fine, zoom(place, coarse, fine))
			if err != nil {
				return noRange, 0, err
			}
			blocks = append(blocks, more...)
		}
	}
	found = rangeOfBlocks(blocks)
	return found, max(found.Max-overview.Max, overview.Min-found.Min, 0), nil
}

// gridAt returns all the samples of a grid with the map's cells halved so many times.
func (e Extremes) gridAt(shift int) Region {
	return Region{Cols: (e.Cols-2)>>shift + 2, Rows: (e.Rows-2)>>shift + 2}
}

// zoom returns the samples of a fine grid that cover a part of a coarse one, and the cells around it.
func zoom(part, coarse, fine Region) Region {
	part = part.Padded(1).Within(coarse)
	along := func(first, count, from, to int) (int, int) {
		start := first * (to - 1) / (from - 1)
		end := ((first+count-1)*(to-1) + from - 2) / (from - 1)
		return start, end - start + 1
	}
	part.X, part.Cols = along(part.X, part.Cols, coarse.Cols, fine.Cols)
	part.Z, part.Rows = along(part.Z, part.Rows, coarse.Rows, fine.Rows)
	return part
}

// blocksOf makes a part of a grid, and cuts it into the blocks in which any sample counts.
func (e Extremes) blocksOf(ctx context.Context, grid, part Region) (blocks []block, err error) {
	m, err := e.Part(ctx, grid.Cols, grid.Rows, part)
	if err != nil {
		return nil, err
	}
	for z := 0; z < m.Rows; z += blockCells {
		for x := 0; x < m.Cols; x += blockCells {
			place := Region{x, z, min(blockCells, m.Cols-x), min(blockCells, m.Rows-z)}
			b := block{Region: place, Range: m.RangeOf(place, e.Skip), roughness: m.roughness(place)}
			b.X += part.X
			b.Z += part.Z
			if b.Min <= b.Max {
				blocks = append(blocks, b)
			}
		}
	}
	return blocks, nil
}

// roughness returns how far any sample of a part lies from the mean of the four around it.
func (m *Heightmap) roughness(part Region) (most float32) {
	for z := max(part.Z, 1); z < min(part.Z+part.Rows, m.Rows-1); z++ {
		north, row, south := m.Row(z-1), m.Row(z), m.Row(z+1)
		for x := max(part.X, 1); x < min(part.X+part.Cols, m.Cols-1); x++ {
			bump := row[x] - float32((row[x-1]+row[x+1]+north[x]+south[x])/4)
			most = max(most, bump, -bump)
		}
	}
	return most
}

func rangeOfBlocks(blocks []block) Range {
	r := noRange
	for _, b := range blocks {
		r = r.Union(b.Range)
	}
	return r
}

// promising returns the places with the highest and lowest samples, and those that could hide any beyond them.
func promising(blocks []block) (places []Region) {
	follow := func(count int, reach func(block) float32, needed float32) {
		slices.SortStableFunc(blocks, func(a, b block) int { return cmp.Compare(reach(b), reach(a)) })
		for _, b := range blocks[:min(count, len(blocks))] {
			if reach(b) >= needed && !slices.Contains(places, b.Region) {
				places = append(places, b.Region)
			}
		}
	}
	// Doubling the roughness allows for all the finer grids together.
	best := rangeOfBlocks(blocks)
	follow(1, func(b block) float32 { return b.Max }, best.Max)
	follow(1, func(b block) float32 { return -b.Min }, -best.Min)
	follow(beam, func(b block) float32 { return b.Max + b.roughness + b.roughness }, best.Max)
	follow(beam, func(b block) float32 { return b.roughness + b.roughness - b.Min }, -best.Min)
	return places
}
