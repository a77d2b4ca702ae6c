package water

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
)

// Flow returns the area that drains through each sample of m, in m², laid out
// as m.Heights is. Water crosses closed basins, and stops at the map's edge
// and border, and at samples no higher than seaLevel that are not Dry. It is -Inf
// for no sea. Flow refuses a malformed map, and a height that is not within ±10⁹ m.
func Flow(ctx context.Context, m *terrain.Heightmap, seaLevel float32) ([]float32, error) {
	d, _, err := drainage.Of(ctx, m, seaLevel)
	if err != nil {
		return nil, err
	}
	return flowOf(ctx, d, m), ctx.Err()
}

// flowOf returns the areas of a network in m², laid out as the heights of its map are.
func flowOf(ctx context.Context, d *drainage.Network, m *terrain.Heightmap) []float32 {
	if d.Wraps {
		grid.FillRing(d.Grid, d.Area)
	}
	flow := make([]float32, len(m.Heights))
	cellArea := float32(m.SpacingX * m.SpacingZ)
	d.EachRow(ctx, func(z int) {
		if z < m.Rows {
			for x, samples := range d.Area[z*d.Cols:][:m.Cols] {
				flow[z*m.Cols+x] = float32(samples) * cellArea
			}
		}
	})
	return flow
}
