package step

import (
	"context"
	"slices"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/water"
)

// Rivers finds the rivers and lakes, and carves the rivers' beds.
type Rivers struct{ water.Params }

// Kind implements Op.
func (*Rivers) Kind() Kind {
	return Kind{
		Name: "rivers", Title: "Rivers", Detailed: true,
		Summary: "Adds rivers that widen downstream, and lakes in closed basins.",
	}
}

// Ports implements Op.
func (r *Rivers) Ports() Ports {
	written, scratch := HeightChannel|WaterChannel, 17
	if r.HasChannels() {
		written |= SoilChannel
		scratch += 45 // the lines and the flood plains, on a grid of the usual size
	}
	return Ports{Reads: written | SeaChannel | RoadChannel, Writes: written, Reach: WholeMap, Scratch: scratch}
}

// Run implements Op.
func (r *Rivers) Run(ctx context.Context, site Site, land *Land) error {
	old := water.Earlier{Water: land.Water, Soil: r.ownSoil(site, land)}
	carve := func() (err error) {
		land.Water, err = water.RiversAround(ctx, land.Map, old, r.Params, waterSite(site, land))
		return err
	}
	throughCulverts := func() error { return land.underRoads(ctx, r.HasChannels(), carve) }
	if err := land.besideRoads(ctx, site, throughCulverts); err != nil {
		return err
	}
	land.surveyWater(site, old.Water)
	return nil
}

func waterSite(site Site, land *Land) water.Site {
	return water.Site{Seed: noise.SubSeed(site.Seed, erosionStream), SeaLevel: land.Levels.Sea, Progress: site.Progress}
}

// ownSoil gives the land a Soil that the step may change, and returns its values, or nil if none is wanted.
func (r *Rivers) ownSoil(site Site, land *Land) []float32 {
	if !r.HasChannels() || site.Unread.Has(SoilChannel) {
		return nil
	}
	if m := land.Map; land.Soil == nil {
		land.Soil = terrain.NewHeightmap(m.Cols, m.Rows, m.SpacingX, m.SpacingZ)
		land.Soil.Wraps = m.Wraps
	} else {
		land.Soil = land.Soil.Clone()
	}
	return land.Soil.Heights
}

// Refined implements Surveyor.
func (r *Rivers) Refined() Op { return &finishing{Op: r, run: r.carveChart} }

// carveChart carves the rivers of the erosion grid into a finer map.
func (r *Rivers) carveChart(ctx context.Context, site Site, land *Land) error {
	canvas := land.canvas(site)
	canvas.Soil = r.ownSoil(site, land)
	carve := func() error { return land.Survey.(*waterSurvey).chart.Carve(ctx, canvas) }
	if err := land.besideRoads(ctx, site, carve); err != nil {
		return err
	}
	return layChart(ctx, site, land)
}

// Follow implements Follower.
func (r *Rivers) Follow() Op { return &uncarvedRivers{*r} }

// uncarvedRivers is Rivers on land that a later step has reshaped, and that must stay as that left it.
// The rivers and lakes that the change does not touch stay as they were.
type uncarvedRivers struct{ Rivers }

func (*uncarvedRivers) Ports() Ports {
	return Ports{
		Reads: HeightChannel | SeaChannel | RoadChannel, Writes: WaterChannel,
		Reach: WholeMap, Recalls: true, Scratch: 25,
	}
}

// Refined implements Surveyor.
func (r *uncarvedRivers) Refined() Op { return &finishing{Op: r, run: layChart} }

func (r *uncarvedRivers) Run(ctx context.Context, site Site, land *Land) error {
	before := land.Water
	land.Water = land.Carved.Water
	was := land.Carved.Map
	if !slices.Equal(land.Map.Heights, was.Heights) || !slices.Equal(land.Map.Marks, was.Marks) {
		own := Land{Map: land.Map, Levels: land.Levels, Roads: land.Roads, Carved: land.Carved}
		if land.Roads != nil {
			own.Map = land.Map.Clone() // its embankments are taken off for a while
		}
		if err := own.underRoads(ctx, r.HasChannels(), func() error { return r.lay(ctx, site, &own) }); err != nil {
			return err
		}
		land.Water = own.Water
	}
	land.surveyWater(site, before)
	return nil
}

// lay finds the land's water, and leaves its heights alone.
func (r *uncarvedRivers) lay(ctx context.Context, site Site, land *Land) error {
	var channels *water.Water
	slack := float32(0)
	if r.HasChannels() {
		// A river that has banks stays within them while the ground changes by less than its depth.
		channels = land.Carved.Water
		slack = channels.Deepest()
	}
	fresh, err := water.Uncarved(ctx, land.Map, channels, r.Params, waterSite(site, land))
	if err != nil {
		return err
	}
	touched := touchedWater(land.Carved, &Land{Map: land.Map, Water: fresh}, slack)
	land.Water = water.Merge(land.Carved.Water, fresh, land.Map, func(x, z float64) bool {
		return touched.Surface(x, z) > 0
	})
	if r.HasChannels() {
		land.Water.Surface, err = land.Water.Chart(land.Map).Surface(ctx, land.canvas(site))
	}
	return err
}

// touchedWater returns 1 on and beside the samples that differ by over slack metres between two lands, and on and
// beside all the water of either that is joined to those. So each river system is all within it, or all outside.
func touchedWater(before, after *Land, slack float32) *terrain.Raster {
	m := after.Map
	touched := terrain.NewHeightmap(m.Cols, m.Rows, m.SpacingX, m.SpacingZ)
	differs := func(i int) bool {
		rise := m.Heights[i] - before.Map.Heights[i]
		return max(rise, -rise) > slack || m.Mark(i) != before.Map.Mark(i)
	}
	isWet := func(i int) bool { return before.Water.Surface[i] != water.Dry || after.Water.Surface[i] != water.Dry }
	within := func(i, count int) int {
		if m.Wraps {
			return (i + count) % count
		}
		return min(max(i, 0), count-1)
	}
	for i := range touched.Heights {
		if differs(i) {
			touched.Heights[i] = 1
		}
	}
	var stack []int
	for start := range touched.Heights {
		if differs(start) {
			stack = append(stack, start)
		}
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			x, z := i%m.Cols, i/m.Cols
			for dz := -1; dz <= 1; dz++ {
				row := within(z+dz, m.Rows) * m.Cols
				for dx := -1; dx <= 1; dx++ {
					next := row + within(x+dx, m.Cols)
					if touched.Heights[next] == 0 && isWet(next) {
						stack = append(stack, next)
					}
					touched.Heights[next] = 1
				}
			}
		}
	}
	return touched
}
