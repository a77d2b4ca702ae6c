package water

import (
	"math"

	"terrainview/terrain/internal/num"
)

// A carver gives the samples near a river its cross-section. From the middle out, that is the
// bed, a bank, and a verge over which the shape of the land or of its flood plain returns.
type carver struct {
	*Canvas
	lakes *basins
	// cell and sample are the metres between the samples that the river was found on, and between the canvas's.
	cell, sample float64
}

const (
	// mostSwell is above any station's swell.
	mostSwell = 0.16
	// The widths of the bank on the outside of a bend and of the bar on its inside, as shares of the river's.
	cutBankWidth, barWidth = 0.15, 1.1
)

// A bank is a sample in or beside a channel, whose height must end up between a floor and a ceiling.
type bank struct {
	index          int
	place          vector
	floor, ceiling float32
}

// halfWidth returns the metres from the middle of a channel to its edge. However narrow
// the river, that takes in an unbroken chain of samples, and a corner of each cell that it crosses.
func (c *carver) halfWidth(width, swell float64) float64 {
	return vector{mul(width, 1+swell) / 2, mul(0.75, c.sample)}.length()
}

// waterReach returns how far from a station there can be water, in metres.
func (c *carver) waterReach(s *station) float64 { return c.halfWidth(s.width, mostSwell) }

// rim returns the least width of a bank that holds water, in metres. It is more than the diagonal of a cell.
func (c *carver) rim() float64 { return mul(1.6, c.sample) }

// verge returns the metres over which the land's own shape returns in a gorge.
func (c *carver) verge(s *station) float64 { return max(mul(1.5, s.width), c.cell, c.rim()) }

// reach returns how far from a station the ground can change, in metres.
func (c *carver) reach(s *station) float64 {
	return c.waterReach(s) + mul(cutBankWidth, s.width) + c.verge(s)
}

// shapeValley cuts and fills the ground at a spot, and appends it to banks if it must hold the water.
func (c *carver) shapeValley(s *spot, banks []bank) []bank {
	half := c.halfWidth(s.width, s.swell)
	out := s.distance - half // metres from the water's edge
	// A plain has been levelled already, so the river reaches less far there, and keeps clear of its next bend.
	open := s.openness(c.cell)
	flat := mul(cutBankWidth, s.width)
	own := ease((out - flat) / lerp(c.verge(&s.station), max(s.width, c.rim()), open))
	if own == 1 || !c.isLand(s.index) {
		return banks
	}
	inside := (1 + s.inward) / 2
	if out < 0 {
		// The deepest line stays in the middle, and the bed is steeper towards the outer bank.
		across := mul(s.distance/half, s.distance/half)
		shoal := lerp(mul(across, across), across, inside)
		bed := min(float32(s.level-mul(s.depth, 1-shoal)), -nextUp(-float32(s.level)))
		return append(banks, bank{s.index, s.place, bed, bed})
	}
	height := float64(c.Map.Heights[s.index])
	top := s.top + mul(s.tilt.dot(s.at.to(s.place)), min(out/s.width, 1))
	top = max(lerp(top, height, open), lerp(s.top, s.level, 0.75))
	bankWidth := max(mul(s.width, lerp(cutBankWidth, barWidth, mul(inside, inside))), mul(2*open, top-s.level))
	up := min(out/bankWidth, 1)
	floor := lerp(s.level, top, mul(up, 2-up))
	// A gorge's side may be as steep as scree.
	const sideSlope = 0.7
	ceiling := floor + mul(sideSlope*(1-open), max(out-flat, 0))
	c.move(s.index, s.place, float32(lerp(min(max(height, floor), ceiling), height, own)))
	c.deposit(s.index, float32(mul(max(s.inward, 0)*(1-up), 1-own)))
	if out < c.rim() {
		// The water beside it may be that of a station upstream, or of the next bend.
		const spareFall = 0.03
		spare := min(mul(spareFall, c.rim()), s.top-s.level)
		held := float32(max(floor, s.level+spare+mul(s.fall, c.rim()-out)))
		banks = append(banks, bank{s.index, s.place, held, math.MaxFloat32})
	}
	return banks
}

// deposit lays a share of the deepest silt on sample i.
func (c *carver) deposit(i int, share float32) {
	if c.Soil != nil {
		c.Soil[i] = num.Lerp(c.Soil[i], 1, num.Mul(0.8, share))
	}
}

// move raises or lowers sample i, which lies at a place, to a height.
func (c *carver) move(i int, place vector, height float32) {
	if height > c.Map.Heights[i] {
		c.raise(i, place, height)
	} else {
		c.lower(i, height)
	}
}

// raise fills sample i, which lies at a place, up to a height, unless it is under a lake.
func (c *carver) raise(i int, place vector, height float32) {
	if ground := c.Map.Heights[i]; ground < height && ground >= c.lakes.levelAt(place) {
		c.Map.Heights[i] = height
	}
}

// lower cuts sample i down to a height, but not so far that the sea would cover it.
func (c *carver) lower(i int, height float32) {
	ground := c.Map.Heights[i]
	c.Map.Heights[i] = min(ground, height)
	if c.Map.UnderSea(i, c.Sea) {
		c.Map.Heights[i] = min(ground, nextUp(c.Sea))
	}
}

// wet puts the water of a spot's station in a surface, if the spot is in its channel.
// Water that flows also runs over ground that is above its level, unless that buries its banks too.
func (c *carver) wet(s *spot, surface []float32, flows bool) {
	if s.distance >= c.halfWidth(s.width, s.swell) || !c.isLand(s.index) {
		return
	}
	ground, level := c.Map.Heights[s.index], float32(s.level)
	switch {
	case ground < c.lakes.levelAt(s.place): // or a steep river would end in a hump on its lake
	case !flows && ground < level:
		surface[s.index] = level
	case flows && ground < level:
		// Nor does it stand as a wall on ground that has since been lowered.
		surface[s.index] = max(min(level, ground+float32(4*s.depth)), nextUp(ground))
	case flows && surface[s.index] == Dry && (s.top <= s.level || float64(ground) < s.top+s.depth):
		surface[s.index] = max(ground+float32(s.depth/2), nextUp(ground))
	}
}
