package dune

import (
	"math"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

const (
	// patchCells is about the side of a patch, in the cells of a bed.
	patchCells = 400
	// overlap is how far a patch reaches into the next, and fade over how much it dies away, in patches.
	overlap, fade = 0.12, 0.26
	// sizeSpread is the share by which a patch's dunes may be larger or smaller.
	sizeSpread = 0.18
)

// A quilt covers endless ground with overlapping patches of the beds. Each has
// its own bed, place in that, size and turn, and may be mirrored, so nothing repeats.
type quilt struct {
	seed uint64
	// supply is how much sand there is, from 0 to 1, and cell the metres in a bed's cell.
	supply, cell float32
	// wind is the way that it blows, east and south, with a length of 1.
	wind [2]float32
	// pitch is the metres between patches east and south, and period how many go round a map that wraps, or 0.
	pitch, period [2]float64
}

func newQuilt(f terrain.Frame, seed uint64, supply, size, heading float64) quilt {
	q := quilt{seed: seed, supply: float32(supply), cell: float32(size / duneCells)}
	q.wind[0], q.wind[1] = num.Heading(heading)
	width, depth := f.Footprint().Extent()
	for axis, extent := range [2]float64{width, depth} {
		q.pitch[axis] = size * patchCells / duneCells
		if f.Wraps() {
			q.period[axis] = max(math.Round(extent/q.pitch[axis]), 1)
			q.pitch[axis] = extent / q.period[axis]
		}
	}
	return q
}

// A patch is one piece of a quilt.
type patch struct {
	bed *bed
	// The place in the bed is origin + east × toEast + south × toSouth, in patches from the patch's middle.
	origin, toEast, toSouth [2]float32
	// cell is the metres in a cell, and sunk the cells by which the dunes are lowered where sand is scarcest.
	cell, sunk float32
}

// patchAt returns the patch whose middle is at whole numbers east and south.
func (q *quilt) patchAt(place [2]float64) patch {
	hash := q.seed
	for axis, i := range place {
		if q.period[axis] > 0 {
			i -= float64(math.Floor(i/q.period[axis]) * q.period[axis])
		}
		hash = num.Hash(hash + math.Float64bits(i+0.5))
	}
	// random returns a number from -1 to 1.
	random := func() float32 {
		hash = num.Hash(hash)
		return num.Mul(2, num.Fraction(hash)) - 1
	}
	const scarce, supplySpread, turnSpread = 0.15, 0.1, 0.15
	supply := q.supply + num.Mul(supplySpread, random())
	p := patch{
		bed:  bedOf(min(max(int(supply*bedCount), 0), bedCount-1)),
		cell: q.cell * (1 + num.Mul(sizeSpread, random())),
		sunk: num.Mul(max(1-q.supply/scarce, 0), 16),
	}
	turn := num.Mul(turnSpread, random())
	scale := 1 / num.Mul(p.cell, num.Hypot(1, turn))
	east, south := (q.wind[0]-num.Mul(turn, q.wind[1]))*scale, (q.wind[1]+num.Mul(turn, q.wind[0]))*scale
	mirror := float32(math.Copysign(1, float64(random())))
	pitchX, pitchZ := float32(q.pitch[0]), float32(q.pitch[1])
	p.toEast = [2]float32{east * pitchX, -south * pitchX * mirror}
	p.toSouth = [2]float32{south * pitchZ, east * pitchZ * mirror}
	// The origin is far enough out that no place in the patch is negative.
	p.origin = [2]float32{num.Mul(4+random(), bedSide), num.Mul(4+random(), bedSide)}
	return p
}

// depth returns the metres of sand at a place. The dunes are cut down to a share of their height, and
// rider metres of other sand lie on them. Toward a seam, weight falls to 0 and they sink out of sight.
// All this moves the brinks, and leaves the slip faces at their angle.
func (p *patch) depth(east, south, share, weight, rider float32) float32 {
	n := p.bed.at(
		p.origin[0]+num.Mul(east, p.toEast[0])+num.Mul(south, p.toSouth[0]),
		p.origin[1]+num.Mul(east, p.toEast[1])+num.Mul(south, p.toSouth[1]))
	windward := n.windward
	if sunk := p.sunk + num.Mul(3, 1-weight); sunk > 0 {
		// The toe is rounded, as it lies where the dune's side was.
		above := max(windward-num.Mul(sunk, 0.5), 0)
		windward = above * above / (above + num.Mul(sunk, 0.5))
	}
	// Small dunes need deep sand to stand on.
	riding := num.Mul(rider, num.Ease((windward-0.5)*0.25))
	return min(share*num.Ease(2*weight)*(num.Mul(windward, p.cell)+riding), n.lee*p.cell)
}

// A cursor reads a quilt, and keeps the four patches around the last place.
type cursor struct {
	*quilt
	corner  [2]float64
	patches [4]patch
}

func (q *quilt) cursor() cursor { return cursor{quilt: q, corner: [2]float64{math.NaN()}} }

// depth is patch.depth for a place in patches. Bend, of under 1 each way, moves the seams but not the dunes.
func (c *cursor) depth(place [2]float64, bend [2]float32, share, rider float32) float32 {
	corner := [2]float64{math.Floor(place[0] + float64(bend[0])), math.Floor(place[1] + float64(bend[1]))}
	if corner != c.corner {
		c.corner = corner
		for i := range c.patches {
			c.patches[i] = c.patchAt([2]float64{corner[0] + float64(i%2), corner[1] + float64(i/2)})
		}
	}
	east, south := float32(place[0]-corner[0]), float32(place[1]-corner[1])
	across, down := seamShares(east+bend[0]), seamShares(south+bend[1])
	// The root of the sum of fourth powers is nearly the deepest, but rounds the creases where dunes run together.
	var sum float64
	for i := range c.patches {
		if weight := across[i%2] * down[i/2]; weight > 0 {
			depth := float64(c.patches[i].depth(east-float32(i%2), south-float32(i/2), share, weight, rider))
			sum += float64(depth * depth * (depth * depth))
		}
	}
	return float32(math.Sqrt(math.Sqrt(sum)))
}

// seamShares returns the shares of their heights that two patches keep, at a share t of the way between their middles.
func seamShares(t float32) [2]float32 {
	return [2]float32{num.Ease((0.5 + overlap - t) * (1 / fade)), num.Ease((t - 0.5 + overlap) * (1 / fade))}
}
