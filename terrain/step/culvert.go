package step

import (
	"cmp"
	"context"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/geom"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/water"
)

// underRoads calls findWater, which sets the land's Water and may carve its Map, as if each road had culverts:
// no embankment holds water back, and none of the water lies on a road. Rivers are cut off a cell
// from a road, or at its verge if they have channels, which do not depend on the samples.
func (l *Land) underRoads(ctx context.Context, hasChannels bool, findWater func() error) error {
	if l.Roads == nil {
		return findWater()
	}
	tops := l.Roads.Breach(l.Map)
	if err := findWater(); err != nil {
		return err
	}
	if err := l.drainRoads(ctx); err != nil {
		return err
	}
	for i, top := range tops {
		l.Map.Heights[i] = max(l.Map.Heights[i], top)
	}
	uncut := l.Water
	l.Water = water.Merge(nil, l.Water, l.Map, func(x, z float64) bool {
		i := l.sampleAt(x, z)
		_, isFilled := tops[i]
		isBuried := isFilled && l.Water.Surface[i] <= l.Map.Heights[i]
		return !isBuried && !l.Roads.Touches(float64(i%l.Map.Cols)*l.Map.SpacingX, float64(i/l.Map.Cols)*l.Map.SpacingZ)
	})
	if hasChannels {
		l.Water.Rivers = uncut.RiversWhere(func(x, z float64) bool { return !l.Roads.Blocks(x, z) })
	}
	return ctx.Err()
}

// besideRoads calls carve, and then takes back what that has done to the roads and to the banks that bear them.
func (l *Land) besideRoads(ctx context.Context, site Site, carve func() error) error {
	if l.Roads == nil {
		return carve()
	}
	const (
		bankSlope = 0.6 // rise over run
		bankReach = 10  // widths of the road
	)
	before := slices.Clone(l.Map.Heights)
	if err := carve(); err != nil {
		return err
	}
	return l.eachByRoad(ctx, site, bankReach, func(i int, outside float64, bed float32) {
		if outside <= 0 {
			l.Map.Heights[i] = before[i]
			return
		}
		leeway := float32(bankSlope * outside)
		l.Map.Heights[i] = min(max(l.Map.Heights[i], min(before[i], bed-leeway)), max(before[i], bed+leeway))
	})
}

// dryRoads takes the water off the roads.
func (l *Land) dryRoads(ctx context.Context, site Site) error {
	return l.eachByRoad(ctx, site, 0, func(i int, _ float64, _ float32) { l.Water.Surface[i] = water.Dry })
}

// eachByRoad calls visit for each road, on the samples within so many widths of its edge. It gives the metres
// that they are outside that, and the road's height. The edge takes in all the cells that the road touches.
func (l *Land) eachByRoad(
	ctx context.Context, site Site, widths float64, visit func(i int, outside float64, bed float32),
) error {
	for _, road := range l.Roads.All() {
		line := make(geom.Polyline, len(road.Points))
		for k, p := range road.Points {
			line[k] = geom.Point{X: float64(p[0]), Y: float64(p[2])}
		}
		edge := float64(road.Width)/2 + float64(1.5*max(site.SpacingX, site.SpacingZ))
		reach := edge + float64(widths*float64(road.Width))
		for east, south := range site.Placings() {
			err := line.Scan(ctx, east, south, reach, func(x, z int, foot geom.Foot) {
				bed := terrain.Lerp(road.Points[foot.Segment][1], road.Points[foot.Segment+1][1], float32(foot.Along))
				visit(z*len(east)+x, foot.Distance-edge, bed)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// drainRoads lowers each lake that covers a road until the road is clear of it.
func (l *Land) drainRoads(ctx context.Context) error {
	type drain struct {
		x, z  float64
		level float32
	}
	drains := map[float32]drain{} // by the level of their lake
	for _, lake := range l.Water.Lakes {
		drains[lake.Level] = drain{level: lake.Level}
	}
	for _, road := range l.Roads.All() {
		for _, p := range road.Points {
			d := drain{float64(p[0]), float64(p[2]), p[1] - float32(sculpt.Freeboard(float64(road.Width)))}
			surface := l.Water.Surface[l.sampleAt(d.x, d.z)]
			if lowest, isLake := drains[surface]; isLake && surface > p[1] && d.level < lowest.level {
				drains[surface] = d
			}
		}
	}
	highestFirst := func(a, b water.Lake) int { return cmp.Compare(b.Level, a.Level) }
	for _, lake := range slices.SortedFunc(slices.Values(l.Water.Lakes), highestFirst) {
		if d := drains[lake.Level]; d.level < lake.Level {
			hollow, err := water.FindHollow(ctx, l.Map, d.x, d.z, l.Levels.Sea)
			if err != nil {
				return err
			}
			l.Water = hollow.Fill(l.Water, d.level)
		}
	}
	return nil
}

// sampleAt returns the index of the sample that stands for a place on the map, in metres.
func (l *Land) sampleAt(x, z float64) int {
	along := func(cells float64, count int) int {
		i := min(max(int(math.Round(cells)), 0), count-1)
		if l.Map.Wraps {
			return i % (count - 1)
		}
		return i
	}
	return along(z/l.Map.SpacingZ, l.Map.Rows)*l.Map.Cols + along(x/l.Map.SpacingX, l.Map.Cols)
}
