package step

import (
	"context"
	"slices"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/scatter"
	"terrainview/terrain/sculpt"
)

// Road cuts and fills a way along a line.
type Road struct{ sculpt.RoadParams }

// roadStream is the seed stream of a road's banks, which must never change.
const roadStream = 120

// Kind implements Op.
func (*Road) Kind() Kind {
	return Kind{
		Name: "road", Title: "Road", Drawn: true,
		Summary: "Cuts and fills a way that is level across, and nowhere steeper than its grade.",
	}
}

// Ports implements Op.
func (r *Road) Ports() Ports {
	if len(r.Points) < 2 {
		return Ports{}
	}
	return Ports{
		Reads:  HeightChannel | WaterChannel | SeaChannel | RoadChannel,
		Writes: HeightChannel | RoadChannel, Reach: WholeMap,
	}
}

// Run implements Op.
func (r *Road) Run(ctx context.Context, site Site, land *Land) error {
	works, err := sculpt.PlanRoad(ctx, land.Map, r.RoadParams, sculpt.RoadSite{
		Seed: noise.SubSeed(site.Seed, roadStream), Water: land.WaterLevel, Earlier: land.Roads,
		SuitsFinerMaps: site.isErosionGrid(),
	})
	if err != nil {
		return err
	}
	land.Survey = works
	land.Roads, err = works.Build(ctx, land.Map, land.Roads)
	return err
}

// Bounds implements Bounder. A road lies between the levels of the ground, or just above the water.
func (r *Road) Bounds(site Site, heights terrain.Range) (terrain.Range, error) {
	lumps := float32(r.Width / 100)
	highest := max(heights.Max, site.SeaLevel) + float32(sculpt.Freeboard(r.Width))
	return terrain.Range{Min: heights.Min - lumps, Max: highest + lumps}, nil
}

// Refined implements Surveyor.
func (r *Road) Refined() Op { return &finishing{Op: r, run: buildRoadPart} }

// buildRoadPart cuts and fills along the lines and levels that the survey has found.
func buildRoadPart(ctx context.Context, site Site, land *Land) error {
	return land.Survey.(*sculpt.RoadWorks).BuildPart(ctx, land.Map, site.Frame)
}

// Route returns points for the road that join two places, in metres, on some land. See [sculpt.Route].
func (r *Road) Route(ctx context.Context, land *Land, from, to [2]float64) ([][2]float64, error) {
	params := sculpt.RouteParams{Grade: r.Grade, Width: r.Width, Water: land.WaterLevel}
	return sculpt.Route(ctx, land.Map, from, to, params)
}

// SettleRoads returns the Op that lays the roads that it reads on heights that have changed since they were built.
func SettleRoads() Op { return new(settledRoads) }

type settledRoads struct{}

func (*settledRoads) Kind() Kind { return Kind{Name: "roads"} }

func (*settledRoads) Ports() Ports {
	return Ports{Reads: HeightChannel | RoadChannel, Writes: RoadChannel, Reach: WholeMap}
}

func (s *settledRoads) Refined() Op { return &finishing{Op: s} }

func (*settledRoads) Run(_ context.Context, _ Site, land *Land) error {
	land.Roads = land.Roads.Settled(land.Map)
	return nil
}

// offRoad removes the objects that stand on a road or its verge.
func (l *Land) offRoad(objects []scatter.Object) []scatter.Object {
	return slices.DeleteFunc(objects, func(o scatter.Object) bool { return l.Roads.Blocks(float64(o.X), float64(o.Z)) })
}
