//go:build formulas

package erosion

import "terrainview/terrain/internal/num"

func (k *stretchRow) sample(i, x int) {
	start := k.starts[x]
	weights := cubic{k.first[x], k.third[x], k.fourth[x]}
	k.out[i] = weights.of(k.from[start], k.from[start+1], k.from[start+2], k.from[start+3])
}

func (k *blendRows) sample(i, _ int) { k.out[i] = k.weights.of(k.a[i], k.b[i], k.c[i], k.d[i]) }

func (k *findCreases) sample(i, _ int) {
	var patch [4][4]float32
	var middles [4]float32
	halfway := cubic{-1.0 / 16, 9.0 / 16, -1.0 / 16}
	for z, row := range [4][]float32{k.heights.north, k.heights.here, k.heights.south, k.beyond} {
		patch[z] = [4]float32{row[i-1], row[i], row[i+1], row[i+2]}
		middles[z] = halfway.of(patch[z][0], patch[z][1], patch[z][2], patch[z][3])
	}
	smooth := halfway.of(middles[0], middles[1], middles[2], middles[3])
	k.falling[i] = k.crease(cornerOf(patch, 1, 1, &k.cell), cornerOf(patch, 2, 2, &k.cell), smooth)
	k.rising[i] = k.crease(cornerOf(patch, 1, 2, &k.cell), cornerOf(patch, 2, 1, &k.cell), smooth)
	k.descents[i] = k.heights.descent(i, &k.cell)
}

// A corner is a sample's height, and its steepest slopes down and up to a neighbour.
type corner struct{ height, down, up float32 }

func cornerOf(patch [4][4]float32, x, z int, c *cell) corner {
	north, here, south := patch[z-1], patch[z], patch[z+1]
	h := here[x]
	down := max((h-min(here[x-1], here[x+1]))*c.perX, (h-min(north[x], south[x]))*c.perZ,
		(h-min(north[x-1], north[x+1], south[x-1], south[x+1]))*c.perDiagonal)
	up := max((max(here[x-1], here[x+1])-h)*c.perX, (max(north[x], south[x])-h)*c.perZ,
		(max(north[x-1], north[x+1], south[x-1], south[x+1])-h)*c.perDiagonal)
	return corner{h, down, up}
}

// crease returns how far the middle of a diagonal moves from its smooth height: down to
// a straight line if that is the steepest way down, and up to it if it is the steepest way up.
func (k *findCreases) crease(high, low corner, smooth float32) float32 {
	if high.height < low.height {
		high, low = low, high
	}
	const nearly = 1.05
	slope := (high.height - low.height) * k.cell.perDiagonal * nearly
	straight := (high.height+low.height)*0.5 - smooth
	var move float32
	if slope > high.down {
		move = min(straight, 0)
	}
	if slope > low.up {
		move += max(straight, 0)
	}
	return move
}

func (k *addCreases) sample(i, x int) {

	u, v, start := k.east[x], k.south, k.starts[x]
	k.heights[i] += k.gain * (k.falling[start+1]*tent(u, v) + k.rising[start+1]*tent(u, 1-v))
}

// tent is 1 in the middle of a cell and 0 on its sides, with a ridge from the north-west corner.
func tent(u, v float32) float32 { return 4 * (min(u, v) - u*v) }

func (k *addNoise) sample(i, _ int) {
	k.out[i] = k.kept*k.from[i] + k.gain*(2*fraction(k.dice.bits(i))-1)
}

func (k *warpRow) sample(i, _ int) {
	x, z := k.shiftX[i]*k.gain, k.shiftZ[i]*k.gain
	// A shift up or down an even slope only roughens it, so little of that is kept, and least on scree
	// and silt. Beside a stream or a crest, it is what makes the line wander.
	s := &k.heights
	east, south := s.here[i+1]-s.here[i-1], s.south[i]-s.north[i]
	bend := num.Abs(s.here[i+1]+s.here[i-1]-2*s.here[i]) + num.Abs(s.south[i]+s.north[i]-2*s.here[i])
	dropped := 0.4 + 0.45*clamp(2*k.soil[i], 0, 1)
	uphill := dropped * (x*east + z*south) / (east*east + south*south + 40*bend*bend + 1e-30)
	x, z = clamp(x-uphill*east, -1.25, 1.25), clamp(z-uphill*south, -1.25, 1.25)
	var rows [3]float32
	for j, row := range [3][]float32{k.heights.north, k.heights.here, k.heights.south} {
		rows[j] = parabola(row[i-1], row[i], row[i+1], x)
	}
	k.out[i] = parabola(rows[0], rows[1], rows[2], z)
}

// parabola reads the curve through three values, at t from -1 to 1.
func parabola(before, here, after, t float32) float32 {
	return here + 0.5*t*(after-before+t*(after-here+(before-here)))
}

func (k *keepDetail) sample(i, _ int) {
	h := k.heights[i]
	kept := (1 - k.wear*(1-ease(2*k.hold[i]))) * (1 - k.burial*clamp(k.soil[i], 0, 1))
	deep := clamp((k.sea[i]-h)*k.perShallows, 0, 1) // past the shallows, the sea bed does not erode
	k.out[i] = h + (k.input[i]-k.coarseInput[i])*num.Lerp(kept, 1, deep)
}

func (k *blurRow) sample(i, _ int) {
	var rows [3]float32
	for j, row := range [3][]float32{k.from.north, k.from.here, k.from.south} {
		rows[j] = row[i-1] + 2*row[i] + row[i+1]
	}
	k.out[i] = (rows[0] + 2*rows[1] + rows[2]) * (1.0 / 16)
}
