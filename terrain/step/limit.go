package step

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/geom"
	"terrainview/terrain/sculpt"
)

// Weights say how far an Op acts at each sample of a frame, from 0 to 1.
type Weights struct {
	*terrain.Raster
	Frame terrain.Frame
}

// Near returns the weight at a place, in metres from the whole map's corner.
func (w Weights) Near(x, z float64) float64 { return w.Frame.Surface(w.Raster, x, z) }

// Limit takes back what an Op has written to some channels, as far as the
// weights say: all of it where they are 0, and none of it where they are 1.
func (l *Land) Limit(ctx context.Context, before *Land, weights Weights, written Channels) error {
	for i := range written.All() {
		if err := channels[i].limit(ctx, l, before, weights); err != nil {
			return err
		}
	}
	return nil
}

// A limiter is Limit for one channel.
type limiter func(ctx context.Context, after, before *Land, weights Weights) error

func limitHeights(ctx context.Context, after, before *Land, weights Weights) error {
	after.Map.Marks, after.Map.Georeference = limitMarks(after.Map, before.Map, weights.Raster), before.Map.Georeference
	return after.Map.EachRow(ctx, func(z int, row []float32) {
		old := before.Map.Row(z)
		for x, weight := range weights.Row(z) {
			// Both ends are exact, which a Lerp is not.
			if weight <= 0 {
				row[x] = old[x]
			} else if weight < 1 {
				row[x] = terrain.Lerp(old[x], row[x], weight)
			}
		}
	})
}

// limitMarks returns the old marks, and the ground that is newly dry where the weights let it be.
func limitMarks(after, before *terrain.Heightmap, weights *terrain.Raster) []terrain.Mark {
	var marks []terrain.Mark
	for i, mark := range after.Marks {
		if mark != terrain.Dry || before.Mark(i) != 0 || weights.Heights[i] < half {
			continue
		}
		if marks == nil {
			marks = make([]terrain.Mark, len(after.Marks))
			copy(marks, before.Marks)
		}
		marks[i] = mark
	}
	if marks == nil {
		return before.Marks
	}
	return marks
}

// limitRaster multiplies, as a mask is 0 where another keeps it from acting.
func limitRaster(ctx context.Context, after, _ *Land, weights Weights) error {
	return after.Raster.EachRow(ctx, func(z int, row []float32) {
		for x, weight := range weights.Row(z) {
			row[x] *= weight
		}
	})
}

func limitHold(ctx context.Context, after, before *Land, weights Weights) error {
	return after.Hold.EachRow(ctx, func(z int, row []float32) {
		for x, weight := range weights.Row(z) {
			row[x] *= weight
			if before.Hold != nil {
				row[x] = max(row[x], before.Hold.At(x, z))
			}
		}
	})
}

func limitSoil(ctx context.Context, after, before *Land, weights Weights) error {
	return after.Soil.EachRow(ctx, func(z int, row []float32) {
		for x, weight := range weights.Row(z) {
			row[x] *= weight
			if before.Soil != nil {
				row[x] += float32(before.Soil.At(x, z) * (1 - weight))
			}
		}
	})
}

// half is the weight from which a step has its way with things that cannot be blended.
const half = 0.5

func limitRegions(ctx context.Context, after, before *Land, weights Weights) (err error) {
	inside := func(site geom.Point) bool { return weights.Near(site.X, site.Y) >= half }
	after.Regions, err = after.Regions.Keep(ctx, inside, before.Regions)
	return err
}

// limitRoads cuts the new roads short. They follow the old ones in the list.
func limitRoads(ctx context.Context, after, before *Land, weights Weights) error {
	inside := func(x, z float64) bool { return weights.Near(x, z) >= half }
	var parts []sculpt.Road
	for _, road := range after.Roads.All()[len(before.Roads.All()):] {
		parts = append(parts, road.Where(inside)...)
	}
	after.Roads = before.Roads.With(before.Map, after.Map, parts...).Settled(after.Map)
	return ctx.Err()
}
