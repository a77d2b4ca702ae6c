package water

import (
	"context"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A depression is a closed basin.
type depression struct {
	level    float32 // metres: the height of its lowest pass
	depth    float32 // metres
	samples  int     // below that level
	terminal bool    // nothing leaves it
	kept     bool    // it had a lake before
	crossed  bool    // by a river
}

// depressions are the closed basins of a map. Number 0 stands for none.
type depressions struct {
	all []depression
	at  []int32 // by sample: the number of the one that it lies in
}

// findDepressions walks upstream, and opens a depression wherever the ground dips below the water ahead.
func (n *network) findDepressions(ctx context.Context) depressions {
	found := depressions{all: make([]depression, 1), at: make([]int32, n.Size())}
	open := func(d depression) int32 {
		found.all = append(found.all, d)
		return int32(len(found.all) - 1)
	}
	// A map that wraps and has no sea drains to its lowest point, so that gets a lake.
	span := n.Range(ctx, n.heights)
	if n.Wraps && n.Sea.Marks == nil && span.Min > n.Sea.Level && span.Max > span.Min {
		const depth = 0.02 // of the map's relief
		level := max(num.Lerp(span.Min, span.Max, depth), nextUp(span.Min))
		sink := open(depression{level: level, terminal: true})
		for z := 1; z < n.Rows-1; z++ {
			for i := z*n.Cols + 1; i < (z+1)*n.Cols-1; i++ {
				if n.Steps[i] == drainage.NoFlow {
					found.at[i] = sink
					found.all[sink].samples++
				}
			}
		}
	}
	n.Upstream(ctx, func(piece []int32) {
		for _, i := range slices.Backward(piece) {
			next := n.Receiver(i)
			number := found.at[next]
			if number == 0 && n.heights[i] < n.heights[next] {
				number = open(depression{level: n.heights[next]})
			}
			if d := &found.all[number]; number != 0 && n.heights[i] < d.level {
				found.at[i] = number
				d.samples++
				d.depth = max(d.depth, d.level-n.heights[i])
			}
		}
	})
	return found
}

// keepLakes notes the depressions in which some older water on m, which may be nil, has a lake.
func (n *network) keepLakes(found depressions, old *Water, m *terrain.Heightmap) {
	if old == nil {
		return
	}
	isLakeLevel := old.basinLevels()
	for i, surface := range old.Surface {
		if surface == Dry || !isLakeLevel[surface] {
			continue
		}
		if number := found.at[n.Index(i%m.Cols, i/m.Cols)]; number != 0 {
			found.all[number].kept = true
		}
	}
}

// lakeLevels returns the set of the lakes' levels, by which their samples are told from rivers'.
func (w *Water) lakeLevels() map[float32]bool {
	levels := map[float32]bool{}
	for _, lake := range w.Lakes {
		levels[lake.Level] = true
	}
	return levels
}

// basinLevels is lakeLevels without the oxbows.
func (w *Water) basinLevels() map[float32]bool {
	return (&Water{Lakes: slices.DeleteFunc(slices.Clone(w.Lakes), Lake.IsOxbow)}).lakeLevels()
}

// fillLakes makes a lake of each depression of minSamples and minDepth metres or more, and leaves all else Dry.
func (n *network) fillLakes(ctx context.Context, found depressions, minSamples int, minDepth float32) []Lake {
	isLake := func(d depression) bool {
		return d.terminal || d.kept || d.samples >= max(minSamples, 2) && d.depth >= minDepth
	}
	grid.InPieces(ctx, n.Size(), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			n.surface[i] = Dry
			if d := found.all[found.at[i]]; isLake(d) {
				n.surface[i] = d.level
				n.roles[i] |= lake | shore
				x, z := i%n.Cols, i/n.Cols
				for direction := range drainage.Step(len(drainage.Compass)) {
					n.roles[i+int(n.Offsets[n.StepFrom(x, z, direction)])] |= shore
				}
			}
		}
	})
	var lakes []Lake
	for _, d := range found.all {
		if isLake(d) {
			lakes = append(lakes, Lake{Level: d.level, Area: float64(d.samples) * float64(n.DX) * float64(n.DZ)})
		}
	}
	return lakes
}

// siltCrossings fills the dry depressions that rivers cross. After it, no course climbs.
func (n *network) siltCrossings(ctx context.Context, found depressions, courses []course) {
	for _, c := range courses {
		for _, i := range c.samples {
			if found.at[i] != 0 && n.roles[i]&lake == 0 {
				found.all[found.at[i]].crossed = true
			}
		}
	}
	n.EachRow(ctx, func(z int) {
		for i := z * n.Cols; i < (z+1)*n.Cols; i++ {
			if d := &found.all[found.at[i]]; d.crossed {
				n.heights[i] = d.level
			}
		}
	})
}

// silted returns the depressions of m that siltCrossings has filled.
func (n *network) silted(m *terrain.Heightmap, found depressions) *basins {
	return newBasins(m, func(i int) float32 {
		if d := &found.all[found.at[n.Index(i%m.Cols, i/m.Cols)]]; d.crossed {
			return d.level
		}
		return Dry
	})
}

// nextUp returns the least float32 that is above height.
func nextUp(height float32) float32 { return math.Nextafter32(height, math.MaxFloat32) }
