package step

import (
	"terrainview/terrain"
	"terrainview/terrain/sculpt"
)

// On returns the land with all that lies on it moved to m, which has its heights on another grid.
// Flow and rasters are left behind. Only heights can be had of a part of a map.
func (l *Land) On(m *terrain.Heightmap) Land {
	moved := Land{Map: m, Levels: l.Levels}
	for _, c := range channels {
		if c.resample != nil {
			c.resample(&moved, l)
		}
	}
	return moved
}

// eachNearest calls do with the index of each sample of a whole map, and that of the nearest in an old one.
func eachNearest(m, old *terrain.Heightmap, do func(i, nearest int)) {
	along := func(i, samples, oldSamples int) int { return (2*i*(oldSamples-1) + samples - 1) / (2 * (samples - 1)) }
	for z := range m.Rows {
		row := along(z, m.Rows, old.Rows) * old.Cols
		for x := range m.Cols {
			do(z*m.Cols+x, row+along(x, m.Cols, old.Cols))
		}
	}
}

func roadsOn(m *terrain.Heightmap, roads *sculpt.Roads) *sculpt.Roads {
	if roads == nil {
		return nil
	}
	return sculpt.NewRoads(m, roads.List).Settled(m)
}
