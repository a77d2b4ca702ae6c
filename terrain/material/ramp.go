package material

import (
	"math"

	"terrainview/terrain"
)

// A Stop is the colour that a Ramp has at one value.
type Stop struct {
	At    float32
	Color Color
}

// A Ramp blends between stops, which are in rising order.
type Ramp []Stop

// At returns the ramp's colour at x. Past either end it is that of the last stop there.
func (r Ramp) At(x float32) Color { return r.rgbAt(x).color() }

func (r Ramp) rgbAt(x float32) rgb {
	next := 0
	for next < len(r) && r[next].At <= x {
		next++
	}
	low, high := &r[max(next-1, 0)], &r[min(next, len(r)-1)]
	if low == high {
		return low.Color.rgb()
	}
	return low.Color.rgb().mix(high.Color.rgb(), (x-low.At)/(high.At-low.At))
}

// The ramps that the window and the exports share.
var (
	// HeightRamp is water, sand, grass, forest, rock and snow, by elevation.
	HeightRamp = Ramp{
		{-0.6, Color{22, 66, 112}}, {-0.15, Color{42, 116, 160}}, {-0.004, Color{96, 178, 190}},
		{0, Color{222, 205, 156}}, {0.05, Color{216, 198, 146}},
		{0.075, Color{138, 172, 84}}, {0.3, Color{104, 150, 68}},
		{0.34, Color{66, 116, 60}}, {0.56, Color{52, 96, 56}},
		{0.6, Color{124, 114, 100}}, {0.8, Color{146, 140, 134}},
		{0.83, Color{240, 243, 248}},
	}
	// SlopeRamp is by degrees.
	SlopeRamp = Ramp{
		{0, Color{244, 241, 222}}, {10, Color{190, 216, 160}}, {22, Color{242, 204, 98}},
		{35, Color{230, 126, 62}}, {48, Color{176, 52, 66}}, {65, Color{74, 30, 84}},
	}
	// FlowRamp is by FlowScale.
	FlowRamp = Ramp{
		{0.1, Color{232, 226, 210}}, {0.3, Color{166, 204, 206}}, {0.5, Color{58, 136, 196}},
		{0.85, Color{14, 44, 122}},
	}
)

// FlowScale returns what places a drained area, in m², on a logarithmic scale: from 0 for one
// sample of a whole map to 1 for all of it. The map needs no heights.
func FlowScale(m *terrain.Heightmap) func(area float32) float32 {
	cell, whole := m.SpacingX*m.SpacingZ, math.Log(float64(m.Cols*m.Rows))
	return func(area float32) float32 { return float32(min(math.Log(max(float64(area)/cell, 1))/whole, 1)) }
}
