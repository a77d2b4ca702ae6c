package water

import (
	"math"

	"terrainview/internal/setting"
)

// Params are the settings of Rivers. Start from [Default].
type Params struct {
	Meander    float64  `key:"meander" label:"Meander" default:"0.7" format1:"0" range:"0..2" slider:"0..1" help:"How long rivers have wandered over their plains. Bends grow into loops, which are then cut off as oxbow lakes. Gorges stay straight."`
	Catchment  float64  `key:"river-catchment" label:"Source area" default:"0.4" range:"0.01..50" slider:"0.02..10,log" unit:"%" help:"The part of the map that must drain to a place for a river to rise there. Less gives more rivers."`
	GaugeWidth float64  `key:"gauge-width" label:"River width" default:"10" range:"1e-9..1e9" slider:"1..100,log" unit:"m" help:"The width of a river that drains the gauge area. One that drains six times as much is twice as wide."`
	GaugeArea  float64  `key:"gauge-area" label:"Gauge area" default:"1e6" range:"1e-18..1e24" slider:"1e4..1e9,log" unit:"m²" advanced:"true" help:"The catchment at which a river has the gauge width."`
	Width      *float64 `key:"river-width" label:"Width by map" format1:"1" range:"0.05..5" slider:"0.1..5,log" unit:"%" advanced:"true" help:"The width of a river that drains the whole map, as a part of the map's side. One that drains a quarter is half as wide. Auto follows the gauge width."`
	Banks      float64  `key:"river-banks" label:"Banks" default:"1" format1:"0" range:"0..10" slider:"0..4" help:"How high the banks stand over the water, in depths of the river. With no banks and no meander, rivers are shallow grooves from sample to sample."`
	LeastLake  float64  `key:"least-lake" label:"Smallest lake" default:"0.05" range:"0..100" slider:"0.001..10,log" unit:"%" help:"The smallest lake, as a part of the map. Smaller basins stay dry, and silt up where a river crosses them."`
}

// Default returns the parameters with each at its default.
func Default() Params { return setting.Defaults[Params]() }

// HasChannels reports whether rivers are smooth lines with banks, and not grooves from sample to sample.
func (p Params) HasChannels() bool { return p.Meander > 0 || p.Banks > 0 }

// gaugedWidth returns the width in metres of a river that drains so many m². It grows as their 3/8th power.
func (p Params) gaugedWidth(area float64) float64 {
	eighth := math.Sqrt(math.Sqrt(math.Sqrt(area / p.GaugeArea)))
	// The cap keeps the rivers of a very small map from covering it.
	return min(p.GaugeWidth*eighth*eighth*eighth, 0.05*math.Sqrt(area))
}

// depth returns that of a river of some width, in metres. It grows as the width's square root.
func (p Params) depth(width float64) float64 { return min(math.Sqrt(width*p.GaugeWidth)/8, width/6) }

// bankHeight returns how far the banks of a river of some depth stand over its water.
func (p Params) bankHeight(depth float64) float64 { return mul(p.Banks, depth) }
