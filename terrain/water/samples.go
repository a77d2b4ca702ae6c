package water

import (
	"math"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// nearest returns the sample that is nearest to a place in metres.
func nearest(m *terrain.Heightmap, x, z float64) int {
	return index(m, int(math.Round(x/m.SpacingX)), int(math.Round(z/m.SpacingZ)))
}

// index returns the sample that stands for a column and row, which may be off the map.
func index(m *terrain.Heightmap, x, z int) int {
	if m.Wraps {
		return num.Wrap(z, m.Rows-1)*m.Cols + num.Wrap(x, m.Cols-1)
	}
	return min(max(z, 0), m.Rows-1)*m.Cols + min(max(x, 0), m.Cols-1)
}

// neighbours returns a sample and the eight around it.
func neighbours(m *terrain.Heightmap, i int) (around [9]int) {
	x, z := i%m.Cols, i/m.Cols
	for k := range around {
		around[k] = index(m, x+k%3-1, z+k/3-1)
	}
	return around
}

// closeSeam makes the last column and row of a field repeat the first, if the map wraps.
func closeSeam[T any](m *terrain.Heightmap, field []T) {
	if !m.Wraps {
		return
	}
	for z := range m.Rows {
		field[(z+1)*m.Cols-1] = field[z*m.Cols]
	}
	copy(field[(m.Rows-1)*m.Cols:], field[:m.Cols])
}
