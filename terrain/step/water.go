package step

import (
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/water"
)

func limitWater(ctx context.Context, after, before *Land, weights Weights) error {
	found, isSurveyed := after.Survey.(*waterSurvey)
	after.Water = maskedWater(before.Water, after.Water, weights)
	if isSurveyed {
		// The lists are the whole map's, which only the survey had all the mask for.
		after.Water.Rivers, after.Water.Lakes = found.lists.Rivers, found.lists.Lakes
	}
	return ctx.Err()
}

// maskedWater returns the water that is after a step where it has its way, and that before it elsewhere.
func maskedWater(before, after *water.Water, weights Weights) *water.Water {
	inside := func(x, z float64) bool { return weights.Near(x, z) >= half }
	masked := water.Merge(before, after, weights.Raster, inside)
	for i, weight := range weights.Heights {
		masked.Surface[i] = water.Dry
		if weight >= half {
			masked.Surface[i] = after.Surface[i]
		} else if before != nil {
			masked.Surface[i] = before.Surface[i]
		}
	}
	return masked
}

// waterOn returns an old land's lakes and rivers on resampled heights, each sample as deep as the nearest was.
func waterOn(m *terrain.Heightmap, old *Land) *water.Water {
	if old.Water == nil {
		return nil
	}
	fresh := *old.Water
	fresh.Surface = slices.Repeat([]float32{water.Dry}, len(m.Heights))
	eachNearest(m, old.Map, func(i, nearest int) {
		if surface := old.Water.Surface[nearest]; surface != water.Dry {
			fresh.Surface[i] = m.Heights[i] + (surface - old.Map.Heights[nearest])
		}
	})
	return &fresh
}

// WaterDepth returns the metres of water over a sample, which on dry land is not above 0.
func (l *Land) WaterDepth(x, z int) float32 {
	i := z*l.Map.Cols + x
	ground := l.Map.Heights[i]
	depth := l.Levels.Sea - ground
	if depth > 0 && l.Map.Mark(i)&terrain.Dry != 0 {
		depth = -depth // it is as far from the sea's level as higher ground would be
	}
	if l.Water != nil {
		depth = max(depth, l.Water.Surface[i]-ground)
	}
	return depth
}

// WaterLevel returns the height of the sea, or of a lake or river, at a sample, or else water.Dry.
func (l *Land) WaterLevel(x, z int) float32 {
	i := z*l.Map.Cols + x
	level := l.Levels.Sea
	if l.Map.Mark(i)&terrain.Dry != 0 {
		level = water.Dry
	}
	if l.Water != nil {
		level = max(level, l.Water.Surface[i])
	}
	return level
}

func cropWater(l *Land, f terrain.Frame, part terrain.Region) {
	if l.Water != nil {
		l.Water = new(*l.Water)
		l.Water.Surface = f.Cropped(l.Water.Surface, part)
	}
}
