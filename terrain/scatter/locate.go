package scatter

import (
	"math"

	"terrainview/terrain"
)

// A Place is a point on one of the cells of a frame. A cell has its north and west sides, so
// parts of a map that share a row or column of samples share no place.
type Place struct {
	// X and Z are in metres from the whole map's corner.
	X, Z float64
	// col and row are the cell's among the frame's, and u and v the shares of it to the west and north.
	col, row int
	u, v     float64
}

// Locate moves p to x and z metres, and reports whether that is on the frame. A frame can
// hold a place of a map that wraps more than once, and p is then the one nearest to its middle.
func (p *Place) Locate(f *terrain.Frame, x, z float64) bool {
	col, row := x/f.SpacingX, z/f.SpacingZ
	west, north := math.Floor(col), math.Floor(row)
	*p = Place{X: x, Z: z, col: int(west) - f.X.First, row: int(north) - f.Z.First, u: col - west, v: row - north}
	if f.Wraps() {
		p.col = nearMiddle(p.col, f.X.Count-1, f.X.Steps)
		p.row = nearMiddle(p.row, f.Z.Count-1, f.Z.Steps)
	}
	return p.col >= 0 && p.col < f.X.Count-1 && p.row >= 0 && p.row < f.Z.Count-1
}

// nearMiddle moves a cell by whole periods to the middle of so many cells.
func nearMiddle(cell, cells, period int) int {
	first := (cells - period) >> 1
	return first + modulo(cell-first, period)
}

func modulo(a, b int) int { return (a%b + b) % b }

// On returns the Surface at p of a raster that covers its frame, with the same bits for any frame.
func (p *Place) On(r *terrain.Raster) float64 {
	fromCell := terrain.Raster{Heights: r.Heights[p.row*r.Cols+p.col:], Cols: r.Cols, Rows: 2, SpacingX: 1, SpacingZ: 1}
	return fromCell.Surface(p.u, p.v)
}
