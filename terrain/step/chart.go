package step

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/water"
)

// A waterSurvey is what a step that writes water has found on the erosion grid.
type waterSurvey struct {
	// chart is the water as if the step had no mask.
	chart *water.Chart
	// lists has the rivers and lakes that its mask leaves, and no Surface.
	lists water.Water
	// lake is a [Lake]'s own water, and dry has the marks of the ground that it keeps the sea from.
	lake *water.Chart
	dry  *terrain.Heightmap
}

// surveyWater leaves the land's water in its Survey, if it is on the erosion grid. Before is the step's input.
func (l *Land) surveyWater(site Site, before *water.Water) *waterSurvey {
	found := new(waterSurvey)
	if !site.IsSurvey {
		return found
	}
	left := l.Water
	if l.Mask != nil {
		left = maskedWater(before, l.Water, Weights{l.Mask, site.Frame})
	}
	found.chart = l.Water.Chart(l.Map)
	found.lists = water.Water{Rivers: left.Rivers, Lakes: left.Lakes}
	l.Survey = found
	return found
}

func (l *Land) canvas(site Site) *water.Canvas {
	return &water.Canvas{Map: l.Map, Frame: site.Frame, Sea: l.Levels.Sea}
}

// layChart lays surveyed water on the heights as they are.
func layChart(ctx context.Context, site Site, land *Land) (err error) {
	if site.Unread.Has(WaterChannel) {
		return nil
	}
	found := land.Survey.(*waterSurvey)
	land.Water = new(found.lists)
	land.Water.Surface, err = found.chart.Surface(ctx, land.canvas(site))
	if err != nil {
		return err
	}
	return land.dryRoads(ctx, site)
}
