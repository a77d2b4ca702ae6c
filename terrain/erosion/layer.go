package erosion

import (
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A layer is the eroded land of one level, on a strip.
type layer struct {
	strip
	grid.Grid
	heights, input, soil field
	// hardness and beds are those of a rock.
	hardness, beds field
}

// The streams of random numbers that a level draws on.
const (
	shiftXStream = iota
	shiftZStream
	hardnessStream
	foldStream
	bedStream
	routeStream // and one more for each later round
)

// dice returns the random bits of each row, for one of a level's streams.
func (l *layer) dice(seed uint64, stream int) func(z int) dice {
	seed = num.Hash(seed + uint64(stream))
	place := func(i, cells int) uint64 {
		if l.Wraps {
			i = num.Wrap(i, cells)
		}
		return uint64(i)
	}
	columns := make([]uint32, lead+l.count)
	for x := range l.count {
		columns[lead+x] = uint32(num.Hash(seed + place(l.first+x, l.CellsX)))
	}
	return func(z int) dice { return dice{columns, uint32(num.Hash(^seed + place(z, l.CellsZ)))} }
}

// withNoise returns a share of a field, with a random number within ±gain added to each value.
func (l *layer) withNoise(from field, kept, gain float32, roll func(z int) dice) field {
	return l.field(brief, func(z int, out []float32) {
		k := addNoise{from: from(z), out: out, dice: roll(z), kept: kept, gain: gain}
		k.run(lead, l.count)
	})
}

func cellOf(g grid.Grid) cell {
	diagonal := num.Hypot(g.DX, g.DZ)
	return cell{g.DX, g.DZ, diagonal, 1 / g.DX, 1 / g.DZ, 1 / diagonal}
}
