package water

import (
	"context"

	"terrainview/terrain"
)

// cells are some of the samples of the grid that water was found on, outside which finer maps have nothing to do.
type cells struct {
	// grid has the shape of that grid, and no heights.
	grid   *terrain.Raster
	isNear []bool
}

// shapeOf returns a grid like m, with no heights.
func shapeOf(m *terrain.Heightmap) *terrain.Raster {
	return &terrain.Raster{Cols: m.Cols, Rows: m.Rows, SpacingX: m.SpacingX, SpacingZ: m.SpacingZ, Wraps: m.Wraps}
}

func newCells(m *terrain.Heightmap) cells { return cells{shapeOf(m), make([]bool, m.Cols*m.Rows)} }

// markAround adds the vicinity of sample i.
func (c cells) markAround(i int) {
	for _, next := range vicinity(c.grid, i) {
		c.isNear[next] = true
	}
}

// vicinity returns the samples within two columns and rows of sample i, which is as far as a lake's sill can lie.
func vicinity(m *terrain.Heightmap, i int) (around [25]int) {
	x, z := i%m.Cols, i/m.Cols
	isInner := x >= 2 && z >= 2 && x < m.Cols-3 && z < m.Rows-3
	for row := range 5 {
		for col := range 5 {
			around[5*row+col] = i + (row-2)*m.Cols + col - 2
			if !isInner {
				around[5*row+col] = index(m, x+col-2, z+row-2)
			}
		}
	}
	return around
}

// eachRun calls visit, from all cores, for each run of columns in row z of a canvas that lies on one of the cells.
func (c cells) eachRun(ctx context.Context, on *Canvas, visit func(z, start, end, cell int)) error {
	east, south := on.Frame.Metres()
	type run struct{ start, end, col int }
	var runs []run
	for x, metres := range east {
		if col := nearest(c.grid, metres, 0); x == 0 || col != runs[len(runs)-1].col {
			runs = append(runs, run{x, x, col})
		}
		runs[len(runs)-1].end++
	}
	return on.Map.EachRow(ctx, func(z int, _ []float32) {
		first := nearest(c.grid, 0, south[z])
		for _, r := range runs {
			if c.isNear[first+r.col] {
				visit(z, r.start, r.end, first+r.col)
			}
		}
	})
}
