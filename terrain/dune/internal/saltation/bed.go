package main

import (
	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// Lengths and heights are in cells, and the wind blows east.
const (
	// rest is the slope of a slip face, 33°, and shadow that of the top of the still air behind it.
	rest, shadow = 0.65, 0.33
	// carried is the sand that the wind carries over level ground in one step.
	carried = 0.25
	// It carries these shares more for each cell above the ground around, and for a rise of 1 in 1.
	overHeight, upSlope = 0.4, 3.5
	// ramp is the slope beyond which it gains no more. This keeps windward sides gentle.
	ramp = 0.065
	// In one cell, the wind makes up these shares of what its load is off by: in the open, and in a shadow.
	uptake, settling = 0.3, 0.6
	// scatter is the share of the flying sand that goes to each side in one cell.
	scatter = 0.25
	// creep is the sand that rolls down a slope of 1 in one step.
	creep = 0.028
)

// A bed is loose sand on hard, level ground. It tiles.
type bed struct {
	side int
	// north and south hold the cells beside each of a column.
	north, south []int
	// sand and the other grids hold one column after another, as the wind meets them.
	sand []float32
	// lid is the surface that the wind feels: the sand, or the top of a shadow.
	lid []float32
	// around is the mean of the lid near by.
	around *terrain.Raster
	change []float32
	// flying is the sand in the air over each cell of the column that the wind has reached.
	flying []float32
}

// newBed returns random heaps of sand, about so deep on average.
func newBed(side int, depth float32, seed uint64) *bed {
	grid := func() []float32 { return make([]float32, side*side) }
	b := &bed{
		side: side, north: coarse.Shifted(side+1, -1, true), south: coarse.Shifted(side+1, 1, true),
		sand: grid(), lid: grid(), change: grid(), flying: make([]float32, side),
		around: terrain.NewHeightmap(side+1, side+1, 1, 1),
	}
	b.around.Wraps = true
	for i := range b.around.Heights {
		b.around.Heights[i] = num.Fraction(num.Hash(num.Hash(seed)+uint64(i))) - 0.5
	}
	coarse.Blur(b.around, 3)
	for i := range b.sand {
		b.sand[i] = max(depth+num.Mul(50, b.around.At(i%side, i/side)), 0)
	}
	return b
}

// shape lets the wind work for so many steps, and then the sand come to rest.
func (b *bed) shape(steps int) {
	for step := range steps {
		b.castShadows()
		if step%8 == 0 {
			b.findSurroundings()
		}
		b.blow()
		b.avalanche(creep)
		b.avalanche(0)
		b.avalanche(0)
	}
	for range 60 {
		b.avalanche(0)
	}
}

func (b *bed) column(grid []float32, x int) []float32 {
	return grid[num.Wrap(x, b.side)*b.side:][:b.side]
}

// castShadows sets the lid.
func (b *bed) castShadows() {
	copy(b.lid, b.sand)
	for x := range b.side + b.side/4 {
		lid := b.column(b.lid, x)
		for z, upwind := range b.column(b.lid, x-1) {
			lid[z] = max(lid[z], upwind-shadow)
		}
	}
}

// findSurroundings sets around.
func (b *bed) findSurroundings() {
	for x := range b.side + 1 {
		row := b.around.Row(x)
		copy(row, b.column(b.lid, x))
		row[b.side] = row[0]
	}
	coarse.Blur(b.around, 9)
}

// blow has the wind cross the bed once. It takes up sand where it can carry more, and drops all in a shadow.
func (b *bed) blow() {
	arriving := make([]float32, b.side)
	for x := range b.side {
		sand, lid, around := b.column(b.sand, x), b.column(b.lid, x), b.around.Row(x)
		upwind, downwind := b.column(b.lid, x-1), b.column(b.lid, x+1)
		for z := range sand {
			north, south := b.flying[b.north[z]], b.flying[b.south[z]]
			arriving[z] = b.flying[z] + num.Mul(scatter, north+south-num.Mul(2, b.flying[z]))
		}
		for z, load := range arriving {
			speed := 1 + num.Mul(overHeight, lid[z]-around[z]) + num.Mul(upSlope/2, min(downwind[z]-upwind[z], 2*ramp))
			exposure := min(max(1-num.Mul(3, lid[z]-sand[z]), 0), 1)
			capacity := num.Mul(carried*max(speed, 0), exposure)
			taken := min(num.Mul(capacity-load, num.Lerp(settling, uptake, exposure)), sand[z])
			sand[z] -= taken
			b.flying[z] = load + taken
		}
	}
}

// avalanche lets sand slide down where it is steeper than it can rest, and roll a little down any slope.
func (b *bed) avalanche(rolling float32) {
	// slide returns what goes down one edge, given the fall along it and the fall across it.
	slide := func(along, across float32) float32 {
		share := rolling
		if square := num.Mul(along, along) + num.Mul(across, across); square > rest*rest {
			share += num.Mul(0.22, 1-rest/num.Sqrt(square))
		}
		return num.Mul(share, along)
	}
	clear(b.change)
	for x := range b.side {
		west, here, east := b.column(b.sand, x-1), b.column(b.sand, x), b.column(b.sand, x+1)
		change, eastChange := b.column(b.change, x), b.column(b.change, x+1)
		for z, h := range here {
			north, south := b.north[z], b.south[z]
			eastward := slide(h-east[z], num.Mul(here[north]+east[north]-here[south]-east[south], 0.25))
			southward := slide(h-here[south], num.Mul(west[z]+west[south]-east[z]-east[south], 0.25))
			change[z] -= eastward + southward
			eastChange[z] += eastward
			change[south] += southward
		}
	}
	for i, change := range b.change {
		b.sand[i] += change
	}
}
