//go:build formulas

package erosion

import (
	"math"

	"terrainview/terrain/internal/num"
)

// around returns the eight neighbours of a sample, in the order of drainage.Compass.
func (s *stencil) around(i int) [8]float32 {
	return [8]float32{
		s.here[i+1], s.here[i-1], s.south[i], s.north[i],
		s.south[i+1], s.north[i-1], s.south[i-1], s.north[i+1],
	}
}

// descent returns how steeply the land falls away from a sample. That is as great on a crest as on its flanks.
func (s *stencil) descent(i int, c *cell) float32 {
	x := max(s.here[i]-min(s.here[i-1], s.here[i+1]), 0) * c.perX
	z := max(s.here[i]-min(s.north[i], s.south[i]), 0) * c.perZ
	return num.Hypot(x, z)
}

func (d *dice) bits(i int) uint32 { return scramble(d.columns[i] + d.row) }

func scramble(key uint32) uint32 {
	key = (key ^ key>>16) * 0x7feb352d
	key = (key ^ key>>15) * 0x846ca68b
	return key ^ key>>16
}

// fraction turns the high bits of a random word into a number in [0, 1).
func fraction(bits uint32) float32 { return math.Float32frombits(bits>>9|0x3f800000) - 1 }

func clamp(x, low, high float32) float32 { return min(max(x, low), high) }

func ease(t float32) float32 {
	t = clamp(t, 0, 1)
	return t * t * (3 - (t + t))
}

func (w cubic) of(a, b, c, d float32) float32 {
	return b + (w.first*(a-b) + w.third*(c-b) + w.fourth*(d-b))
}
