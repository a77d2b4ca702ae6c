package godot

import "math"

// start returns the tile's best place for a walk to start, with a score by which to choose
// among tiles. That is dry, gentle, open ground near the map's middle, facing the tile's summit.
func (t *Tile) start() dictionary {
	const across = 96 // the most places that are tried along a side
	m := t.Heights
	stride := (max(m.Cols, m.Rows)-1)/across + 1
	objects := map[[2]int]int{}
	for _, o := range t.Objects {
		x, z := float64(o.X)/m.SpacingX-float64(t.Region.X), float64(o.Z)/m.SpacingZ-float64(t.Region.Z)
		objects[[2]int{int(x/float64(stride) + 0.5), int(z/float64(stride) + 0.5)}]++
	}

	best, place, summit := math.Inf(-1), t.point(0, 0), t.point(0, 0)
	for z := 0; z < m.Rows; z += stride {
		for x := 0; x < m.Cols; x += stride {
			if m.At(x, z) > summit[1] {
				summit = t.point(x, z)
			}
			score := t.footing(x, z) - float64(min(objects[[2]int{x / stride, z / stride}], 2))/4
			if score > best {
				best, place = score, t.point(x, z)
			}
		}
	}
	yaw := math.Atan2(float64(place[0]-summit[0]), float64(place[2]-summit[2]))
	return dictionary{"position": place, "yaw": float64(float32(yaw)), "score": float64(float32(best))}
}

// footing scores a sample as a place to stand: 0 for dry, level ground in the map's middle, and less for any other.
func (t *Tile) footing(x, z int) float64 {
	const (
		gentle = 8 // degrees
		// What it costs to be under water, to be beside it or on the tile's edge, and for each degree past gentle.
		wetCost, edgeCost, slopeCost = 100, 2, 0.04
	)
	w, whole := t.World, t.World.Recipe.Whole()
	east := float64(t.Region.X+x)/float64(whole.Cols-1) - 0.5
	south := float64(t.Region.Z+z)/float64(whole.Rows-1) - 0.5
	col, row := t.inWorld(x, z)
	cost := math.Hypot(east, south) + slopeCost*max(float64(w.Map.Slope(col, row))-gentle, 0)

	isWet := func(dx, dz int) bool { return w.WaterDepth(col+dx, row+dz) > 0 }
	isOnEdge := x == 0 || z == 0 || x == t.Region.Cols-1 || z == t.Region.Rows-1
	switch {
	case isWet(0, 0):
		cost += wetCost + float64(w.WaterDepth(col, row))
	case isOnEdge || isWet(-1, 0) || isWet(1, 0) || isWet(0, -1) || isWet(0, 1):
		cost += edgeCost
	}
	return -cost
}
