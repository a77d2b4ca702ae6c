package erosion

import (
	"terrainview/internal/setting"
	"terrainview/terrain/internal/grid"
)

// Params are the settings of Erode. Start from [Default]. Each field's tag gives its range.
type Params struct {
	Strength float64 `key:"erosion" default:"0.6" range:"0..1" help:"How far water and gravity have worn the land: branching valleys, sharp ridges, scree slopes and flat valley floors."`

	Incision   float64 `key:"incision" label:"Valley depth" default:"1" range:"0..1" advanced:"true" when:"erosion" help:"How far rivers remake the land into main valleys and ridges. At 0 the large shapes stay as they are."`
	ValleyGrid int     `key:"valley-grid" label:"Valley count" default:"32" range:"8..128" slider:"8..128,log" unit:"cells" advanced:"true" when:"erosion" help:"Cells across the grid on which the main valleys form. More give narrower valleys, closer together."`
	Gullies    float64 `key:"gullies" label:"Gully depth" default:"1" range:"0..3" unit:"×" advanced:"true" when:"erosion" help:"How deeply small streams furrow the slopes, as a multiple of the usual."`
	Sediment   float64 `key:"sediment" label:"Silt" default:"1" range:"0..4" unit:"×" advanced:"true" when:"erosion" help:"How much silt fills basins and flattens valley floors, as a multiple of the usual."`
	Slumping   float64 `key:"slumping" label:"Crumbling" default:"0.6" range:"0..1" advanced:"true" when:"erosion" help:"How readily slopes steeper than the talus angle crumble into scree."`
	TalusAngle float64 `key:"talus-angle" label:"Scree angle" default:"38" range:"5..85" unit:"°" advanced:"true" when:"erosion" help:"The steepest slope on which scree rests."`
	Drowning   float64 `key:"drowning" label:"Sinking" range:"0..10000" slider:"0..500" unit:"m" advanced:"true" when:"erosion" help:"How far the land sinks once its valleys are cut, at full erosion. The sea floods them, as it does fjords."`

	Rock      float64 `key:"rock" label:"Rock beds" default:"0.5" format1:"0" range:"0..1" when:"erosion" help:"How much the rock's hardness differs from bed to bed and from place to place. Hard rock stands out as ledges, cliff bands, mesas and gorges."`
	Dip       float64 `key:"rock-dip" label:"Dip of beds" default:"20" range:"0..70" unit:"°" advanced:"true" when:"rock" help:"How steeply the beds tilt and fold. Level beds give mesas and stepped canyons, and steep ones give long ridges."`
	RockWhere string  `key:"rock-where" label:"Beds only in" refers:"mask" advanced:"true" when:"rock" help:"The mask within which the rock's hardness differs."`

	Scree      float64 `key:"scree" default:"0.5" format1:"0" range:"0..1" when:"erosion" help:"How much of what falls from cliffs gathers below them, in cones and aprons at the talus angle."`
	ScreeWhere string  `key:"scree-where" label:"Scree only in" refers:"mask" advanced:"true" when:"scree" help:"The mask within which scree gathers."`

	Fans      float64 `key:"fans" label:"Fans and deltas" default:"0.5" format1:"0" range:"0..1" when:"erosion" help:"How much of what streams cut they put down again: as fans where side valleys open, on flood plains, and as deltas in lakes and the sea."`
	FansWhere string  `key:"fans-where" label:"Fans only in" refers:"mask" advanced:"true" when:"fans" help:"The mask within which fans and deltas form."`

	Glaciers      float64  `key:"glaciers" range:"0..1" when:"erosion" help:"How far ice has carved the land: cirques with sharp ridges between them, U-shaped troughs, hanging valleys, chains of lakes and fjords."`
	SnowLine      *float64 `key:"snow-line" range:"-1e6..1e6" slider:"0..5000" unit:"m" advanced:"true" when:"glaciers" help:"The height above which the ice gathered. Auto is lower the more glaciers there are."`
	GlaciersWhere string   `key:"glaciers-where" label:"Glaciers only in" refers:"mask" advanced:"true" when:"glaciers" help:"The mask within which ice carves."`

	Droplets     *int `key:"droplets" label:"Raindrops" range:"0..100000000" slider:"0..2000000" unit:"drops" advanced:"true" help:"Raindrops that each carry soil a short way downhill. Left out, the number suits the erosion and the resolution. With no erosion, droplets run alone."`
	DropletSteps int  `key:"droplet-steps" label:"Raindrop run" default:"32" range:"1..128" unit:"samples" advanced:"true" help:"How far a droplet runs before it dries up."`
}

// Active reports whether Erode has anything to do.
func (p Params) Active() bool { return p.Strength > 0 || p.Droplets != nil && *p.Droplets > 0 }

// Default returns the parameters with each at its default.
func Default() Params { return setting.Defaults[Params]() }

// A Site is what Erode needs to know of the world around a map:
//
//	Seed     int64              // picks the streams' turns and where droplets fall
//	SeaLevel float32            // metres; samples no higher are sea; -Inf for no sea
//	Progress func(done float64) // if not nil, is told how much is done, from 0 to 1
type Site = grid.Site
