package step

import (
	"context"
	"slices"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
	"terrainview/terrain/water"
)

// Wetness and shore both fall off with the height above the nearest water, and with the distance from it.
// Only the water's level and nearness come from the overview, so their edges follow the map's own contours.

// surveyWetness finds the nearest stream, lake or sea. A stream is wherever enough land drains, carved or not.
func surveyWetness(ctx context.Context, site Site, land *Land, m *terrain.Heightmap) (overview, error) {
	// Shares of the map's area, at which a stream starts and at which it counts in full.
	const rill, stream = 1.0 / 4000, 1.0 / 300
	flow, err := water.Flow(ctx, m, land.Levels.Sea)
	if err != nil {
		return overview{}, err
	}
	width, depth := m.Extent()
	area := width * depth
	size := coarse.Like(m)
	sources := slices.Repeat([]coarse.Source{coarse.Nowhere}, len(m.Heights))
	eachNearest(m, land.Map, func(i, nearest int) {
		level := land.WaterLevel(nearest%land.Map.Cols, nearest/land.Map.Cols)
		switch share := float64(flow[i]) / area; {
		case level > land.Map.Heights[nearest]:
			sources[i], size.Heights[i] = coarse.Source{Value: level}, 1
		case share > max(rill, 4/float64(len(flow))):
			sources[i], size.Heights[i] = coarse.Source{Value: m.Heights[i]}, min(num.Sqrt(float32(share/stream)), 1)
		}
	})
	sizes := slices.Clone(sources)
	for i := range sizes {
		sizes[i].Value = size.Heights[i]
	}
	coarse.Spread(m, sizes)
	near := nearestWater(site, m, sources, 1.0/40)
	for i, s := range sizes {
		near.share.Heights[i] *= s.Value
	}
	coarse.Blur(near.share, max(width, depth)/(overviewSide-1))
	return near, nil
}

// surveyShore finds the nearest lake or sea.
func surveyShore(ctx context.Context, site Site, land *Land, m *terrain.Heightmap) (overview, error) {
	isLake := map[float32]bool{}
	if land.Water != nil {
		for _, lake := range land.Water.Lakes {
			isLake[lake.Level] = true
		}
	}
	sources := slices.Repeat([]coarse.Source{coarse.Nowhere}, len(m.Heights))
	eachNearest(m, land.Map, func(i, nearest int) {
		level := land.WaterLevel(nearest%land.Map.Cols, nearest/land.Map.Cols)
		if level > land.Map.Heights[nearest] && (level == land.Levels.Sea || isLake[level]) {
			sources[i] = coarse.Source{Value: level}
		}
	})
	return nearestWater(site, m, sources, 1.0/25), ctx.Err()
}

// nearestWater returns the level of the nearest source, and a nearness that is 0 from a share of the map's side on.
func nearestWater(site Site, m *terrain.Heightmap, sources []coarse.Source, reach float64) overview {
	coarse.Spread(m, sources)
	width, depth := site.Footprint().Extent()
	perMetre := terrain.Inverse(max(width, depth) * reach)
	near := overview{share: coarse.Like(m), level: coarse.Like(m)}
	for i, s := range sources {
		near.share.Heights[i] = terrain.Smoothstep(1.25 - num.Mul(1.25, s.Distance()*perMetre))
		near.level.Heights[i] = s.Value
	}
	return near
}

func fillWetness(ctx context.Context, site Site, land *Land, near overview) error {
	perMetre := terrain.Inverse(min(float64(site.Height)/16, 60))
	return eachRowBy(ctx, site, land, near, func(z int, row, levels []float32) {
		heights := land.Map.Row(z)
		for x, height := range heights {
			row[x] *= num.Ease(1 - num.Mul(height-levels[x], perMetre))
		}
		if land.Water == nil {
			return
		}
		for x, surface := range land.Water.Surface[z*len(row):][:len(row)] {
			if surface > heights[x] {
				row[x] = 1
			}
		}
	})
}

func fillShore(ctx context.Context, site Site, land *Land, near overview) error {
	perMetre := terrain.Inverse(min(float64(site.Height)/30, 12))
	return eachRowBy(ctx, site, land, near, func(z int, row, levels []float32) {
		for x, height := range land.Map.Row(z) {
			row[x] *= num.Ease(1 - num.Mul(num.Abs(height-levels[x]), perMetre))
		}
	})
}

// eachRowBy sets each row of land.Raster to the nearness of water, and calls apply with that water's levels.
// Land without end has only the sea, which is taken to be near.
func eachRowBy(ctx context.Context, site Site, land *Land, near overview, apply func(int, []float32, []float32)) error {
	reader := near.reader(site)
	return parallel.Rows(ctx, site.Z.Count, site.X.Count, func(lo, hi int) {
		levels := slices.Repeat([]float32{land.Levels.Sea}, site.X.Count)
		for z := lo; z < hi; z++ {
			row := land.Raster.Row(z)
			if near.share != nil {
				reader.Row(row, near.share, z)
				reader.Row(levels, near.level, z)
			}
			for x, share := range row {
				if near.share == nil || share > 1 {
					row[x] = 1
				} else if share < 0 {
					row[x] = 0
				}
			}
			apply(z, row, levels)
		}
	})
}
