package erosion

import (
	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// A sheet is one level's input over a region. Past that its edge repeats, unless it is all of a map that wraps.
type sheet struct {
	Land
	region terrain.Region
	// originals has the rows of the heights that may have been overwritten.
	originals map[int][]float32
}

// place returns which of count samples from first on stands for sample i of an axis of so many cells.
func place(i, first, count, cells int, wraps bool) int {
	if wraps && first == 0 && count == cells+1 {
		return num.Wrap(i, cells)
	}
	return min(max(i-first, 0), count-1)
}

// load returns, on a layer's strip, the field whose rows over the sheet's region a function gives.
func (s sheet) load(l *layer, rows func(z int) []float32) field {
	r := s.region
	// From start to end, the columns are the sheet's own, in their order.
	start := min(max(r.X-l.first, 0), l.count)
	end := max(min(r.X+r.Cols-1-l.first, l.count), start)
	if l.first-r.X >= lead && l.first-r.X+l.count+trail <= r.Cols {
		return func(z int) []float32 { return rows(place(z, r.Z, r.Rows, l.CellsZ, l.Wraps))[l.first-r.X-lead:] }
	}
	return l.field(longest, func(z int, out []float32) {
		from := rows(place(z, r.Z, r.Rows, l.CellsZ, l.Wraps))
		out = out[lead:][:l.count]
		if end > start {
			copy(out[start:end], from[l.first+start-r.X:])
		}
		for _, rest := range [2][2]int{{0, start}, {end, l.count}} {
			for x := rest[0]; x < rest[1]; x++ {
				out[x] = from[place(l.first+x, r.X, r.Cols, l.CellsX, l.Wraps)]
			}
		}
	})
}

func (s sheet) heights(l *layer) field {
	return s.load(l, func(z int) []float32 {
		if row, ok := s.originals[z]; ok {
			return row
		}
		return s.Map.Row(z)
	})
}

// field returns one of the sheet's rasters, or if that is nil, one value everywhere.
func (s sheet) field(l *layer, raster *terrain.Raster, otherwise float32) field {
	if raster == nil {
		return l.constant(otherwise)
	}
	return s.load(l, raster.Row)
}

// sea returns the level of the sea at each sample, which is noSea where it cannot reach.
func (s sheet) sea(l *layer, level float32) field {
	if s.Map.Marks == nil {
		return l.constant(level)
	}
	r := s.region
	return l.field(longest, func(z int, out []float32) {
		marks := s.Map.Marks[place(z, r.Z, r.Rows, l.CellsZ, l.Wraps)*r.Cols:]
		for x := range l.count {
			out[lead+x] = level
			if marks[place(l.first+x, r.X, r.Cols, l.CellsX, l.Wraps)]&terrain.Dry != 0 {
				out[lead+x] = noSea
			}
		}
	})
}
