package num

import "math"

// Ease rises smoothly from 0 at t ≤ 0 to 1 at t ≥ 1, with no branch for rough land to defeat.
func Ease(t float32) float32 {
	t = min(max(t, 0), 1)
	return min(Mul(t*t, 3-Mul(2, t)), 1)
}

// Heading returns the way that lies so many degrees clockwise from north, with a length of 1.
func Heading(degrees float64) (east, south float32) {
	quarters := math.Round(degrees / 90)
	slope := Tan(degrees - float64(90*quarters))
	length := Hypot(slope, 1)
	east, south = slope/length, -1/length
	for range Wrap(int(quarters), 4) {
		east, south = -south, east
	}
	return east, south
}
