package coast

import (
	"context"
	"math"
	"slices"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// waters are the sea of a whole map.
type waters struct {
	ground *terrain.Heightmap
	level  float32
	// sea is 1 in the sea, and 0 on land.
	sea *terrain.Raster
}

func newWaters(ground *terrain.Heightmap, level float32) waters {
	w := waters{ground, level, coarse.Like(ground)}
	for i := range ground.Heights {
		if ground.UnderSea(i, level) {
			w.sea.Heights[i] = 1
		}
	}
	return w
}

// shoreline returns the nearest point of the shore for each sample of the sea that is beside land.
func (w waters) shoreline() []coarse.Source {
	m := w.ground
	shore := slices.Repeat([]coarse.Source{coarse.Nowhere}, len(m.Heights))
	for i, h := range m.Heights {
		if w.sea.Heights[i] == 0 {
			continue
		}
		for _, way := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			beside := w.index(i%m.Cols+way[0], i/m.Cols+way[1])
			if w.sea.Heights[beside] == 1 {
				continue
			}
			share := float64((w.level - h) / (max(m.Heights[beside], w.level) - h))
			point := coarse.Source{
				East:  float32(share * float64(way[0]) * m.SpacingX),
				South: float32(share * float64(way[1]) * m.SpacingZ),
			}
			if point.Distance() < shore[i].Distance() {
				shore[i] = point
			}
		}
	}
	return shore
}

// index returns the sample in a column and row. Past an edge, the map is taken to go on as it is there.
func (w waters) index(x, z int) int {
	m := w.ground
	return coarse.Index(z, m.Rows, m.Wraps)*m.Cols + coarse.Index(x, m.Cols, m.Wraps)
}

// measureWaves sets the Value of each point of the shore to the energy of its waves, from 0 to 1. That grows with
// the fetch: how much open water lies each way, and most of all the way that the swell comes from.
func (w waters) measureWaves(ctx context.Context, shore []coarse.Source, size, swell float64) error {
	const rays = 16
	var ways [rays][2]float32
	var weights [rays]float32
	for i := range ways {
		turn := float64(i) * 360 / rays
		ways[i][0], ways[i][1] = num.Heading(swell + 180 + float64(turn))
		_, against := num.Heading(turn)
		weights[i] = (1 - num.Mul(0.6, against)) / (rays / 2)
	}
	return parallel.For(ctx, len(shore), 1<<14, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			if shore[i] == coarse.Nowhere {
				continue
			}
			var energy float32
			for k, way := range ways {
				energy += num.Mul(weights[k], w.fetch(i, way, 8*size))
			}
			shore[i].Value = min(energy, 1)
		}
	})
}

// fetch returns the share of so many metres from a sample that is open water, along one way.
func (w waters) fetch(from int, way [2]float32, metres float64) float32 {
	const steps = 20
	m := w.ground
	cols, rows := float64(way[0])*metres/m.SpacingX, float64(way[1])*metres/m.SpacingZ
	// A ray that is far longer than the map meets nothing new.
	cells := func(n float64) int { return int(math.Round(min(max(n, -1e6), 1e6))) }
	open := 0.0
	for step := 1; step <= steps; step++ {
		share := float64(step*step) / (steps * steps)
		if w.sea.Heights[w.index(from%m.Cols+cells(cols*share), from/m.Cols+cells(rows*share))] == 0 {
			break
		}
		open = share
	}
	return float32(open)
}

// prominence returns how far the shore near each sample stands out: above 0 on a headland, and below it in a bay.
// It is by how much more than half of the surroundings is sea.
func (w waters) prominence(size float64) *terrain.Raster {
	near, far := w.sea.Clone(), w.sea.Clone()
	coarse.Blur(near, size*0.8)
	coarse.Blur(far, size*2)
	shore := w.shoreline()
	for i := range shore {
		shore[i].Value = near.Heights[i] + far.Heights[i] - 1
	}
	coarse.Spread(w.ground, shore)
	for i, s := range shore {
		near.Heights[i] = s.Value
	}
	coarse.Blur(near, size/3)
	return near
}
