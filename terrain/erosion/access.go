package erosion

import "terrainview/terrain/internal/num"

// rowOr returns a row of a field, or if that is nil, some other row.
func (l *land) rowOr(field []float32, z int, otherwise []float32) []float32 {
	if field == nil {
		return otherwise
	}
	return l.Row(field, z)
}

// seaRow returns the level of the sea along a row, which is noSea where it cannot reach.
func (l *land) seaRow(z int) []float32 {
	if l.sea.Marks == nil {
		return l.openSea
	}
	row := make([]float32, l.Cols)
	for x := range row {
		row[x] = max(l.sea.At(z*l.Cols+x), noSea)
	}
	return row
}

func (l *land) stencil(field []float32, z int) stencil {
	north, here, south := l.RowsAround(field, z)
	return stencil{north, here, south}
}

// share returns how far a process acts at a sample, given its mask, which may be nil.
func (l *land) share(mask []float32, i int) float32 {
	if mask == nil {
		return 1
	}
	return min(max(mask[i], 0), 1)
}

// eachWithin calls body on each inner sample within some metres of one, with how far east and south of that it lies.
func (l *land) eachWithin(centre int32, radius float32, body func(i int32, x, z float32)) {
	col, row := int(centre)%l.Cols, int(centre)/l.Cols
	reachX, reachZ := int(min(radius/l.DX, float32(l.CellsX/2))), int(min(radius/l.DZ, float32(l.CellsZ/2)))
	for z := row - reachZ; z <= row+reachZ; z++ {
		for x := col - reachX; x <= col+reachX; x++ {
			east, south := num.Mul(float32(x-col), l.DX), num.Mul(float32(z-row), l.DZ)
			isInner := l.Wraps || min(x, z) > 0 && x < l.CellsX && z < l.CellsZ
			if isInner && num.Hypot(east, south) < radius {
				body(int32(l.Index(x, z)), east, south)
			}
		}
	}
}
