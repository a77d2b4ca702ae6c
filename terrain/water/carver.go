package water

import (
	"math"

	"terrainview/terrain/internal/num"
)

// A carver gives the samples near a river its cross-section. From the middle out, that is the
// bed, a bank, the flood plain if there is one, and a verge over which the land's own shape returns.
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

// flat returns the metres from the water's edge to the verge.
func (c *carver) flat(s *station) float64 { return mul(0.4, s.width+s.plain) }

// verge returns the metres over which the land's own shape returns.
func (c *carver) verge(s *station) float64 { return max(mul(1.5, s.width), c.cell, c.rim()) + s.plain }

// reach returns how far from a station the ground can change, in metres.
func (c *carver) reach(s *station) float64 {
	return c.waterReach(s) + c.flat(s) + c.verge(s)
}

// shapeValley cuts and fills the ground at a spot, and appends it to banks if it must hold the water.
func (c *carver) shapeValley(s *spot, banks []bank) []bank {
	half := c.halfWidth(s.width, s.swell)
	out := s.distance - half // metres from the water's edge
	inside := (1 + s.inward) / 2
	bankWidth := mul(s.width, lerp(cutBankWidth, barWidth, mul(inside, inside)))
	// Past the bank, the bend has no say, or the ground would break between two bends.
	plainEnd := c.flat(&s.station)
	own := ease((out - plainEnd) / c.verge(&s.station))
	if own == 1 || !c.isLand(s.index) {
		return banks
	}
	if out < 0 {
		// The deepest line stays in the middle, and the bed is steeper towards the outer bank.
		across := mul(s.distance/half, s.distance/half)
		shoal := lerp(mul(across, across), across, inside)
		bed := min(float32(s.level-mul(s.depth, 1-shoal)), -nextUp(-float32(s.level)))
		return append(banks, bank{s.index, s.place, bed, bed})
	}
	up := min(out/bankWidth, 1)
	top := max(s.top+mul(s.tilt.dot(s.at.to(s.place)), up), lerp(s.top, s.level, 0.75))
	if out > bankWidth+c.rim() {
		top = lerp(top, s.top+s.tilt.dot(s.at.to(s.place)), ease((out-bankWidth-c.rim())/s.width))
	}
	floor := lerp(s.level, top, mul(up, 2-up))
	// A plain keeps a trace of the land's relief, and a gorge's side may be as steep as scree.
	const trace, sideSlope = 0.08, 0.7
	height := float64(c.Map.Heights[s.index])
	gorge := 1 - ease(s.plain/s.width)
	ceiling := floor + mul(sideSlope*gorge, max(out-plainEnd, 0))
	if height > ceiling {
		c.lower(s.index, float32(lerp(ceiling, height, max(own, mul(trace, ease(out/mul(2, s.width)))))))
	} else {
		c.raise(s.index, s.place, float32(lerp(floor, height, own)))
	}
	if c.Soil != nil {
		deposit := max(min(s.plain/s.width, 1), mul(s.inward, 1-up))
		c.Soil[s.index] = num.Lerp(c.Soil[s.index], 1, float32(mul(0.8*deposit, 1-own)))
	}
	if out < c.rim() {
		// The water beside it may be that of a station upstream, or of the next bend.
		const spareFall = 0.03
		spare := min(mul(spareFall, c.rim()), s.top-s.level)
		held := float32(max(floor, s.level+spare+mul(s.fall, c.rim()-out)))
		banks = append(banks, bank{s.index, s.place, held, math.MaxFloat32})
	}
	return banks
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
	case !flows && ground < level:
		surface[s.index] = level
	case flows && ground < level:
		// Nor does it stand as a wall on ground that has since been lowered.
		surface[s.index] = max(min(level, ground+float32(4*s.depth)), nextUp(ground))
	case flows && surface[s.index] == Dry && (s.top <= s.level || float64(ground) < s.top+s.depth):
		surface[s.index] = max(ground+float32(s.depth/2), nextUp(ground))
	}
}
