package sculpt

import (
	"context"
	"math"
	"slices"

	"terrainview/terrain"
)

// Floor returns the levels, for Cut, along which a valley finds its own way down through a whole map.
func (l Landform) Floor(m *terrain.Heightmap, sea float32) []float64 {
	return newSpine(l.Points, nil, l.Width).floorUnder(m, float64(sea))
}

// DeepestCut returns the most metres by which a Floor lies under the lowest ground.
func (l Landform) DeepestCut() float64 { return (floorDepth + leastGradient*longestFall) * l.Width / 2 }

// In radii, floorDepth is how far a floor lies under the ground, and longestFall how far it keeps the leastGradient.
const floorDepth, longestFall, leastGradient = 0.16, 25, 0.002

// Cut makes a valley of the landform, whose floor falls from the first point to the last. It raises nothing.
// It needs a Floor if the landform has no levels.
func (l Landform) Cut(ctx context.Context, m *terrain.Heightmap, f terrain.Frame, floor []float64) error {
	s := newSpine(l.Points, l.Levels, l.Width)
	if len(l.Levels) > 0 {
		floor = s.fallingLevels()
	}
	s.setFloor(floor)
	valley := relief{
		spine: s, spacing: 0.9, fan: 2, lean: 20, top: 0.03,
		stream: valleyStream, roughness: l.Roughness, steep: 1.9,
		// The samples beside the line lie on the very floor, or it would be a chain of ponds.
		core: s.besideLine(f),
	}
	return valley.shape(ctx, m, f, func(ground float64, at spot) float64 {
		const floor, tilt = 0.12, 0.15 // the floor's share of the width, and how it leans toward the river
		descent := at.roughened(0.5 * l.Roughness)
		// It narrows and widens.
		descent = blend(descent, 1, descent*min(max(product(2.2*l.Roughness, at.swell), -0.9), 0.9))
		side := blend(ease((descent-floor)/(1-floor)), 1-peak(descent), tilt)
		return min(blend(at.level, ground, side), ground)
	})
}

// joint returns the length of the spine before one end of a bone, in metres. The ends count from 0.
func (s *spine) joint(i int) float64 {
	if i == len(s.bones) {
		return product(s.length, s.radius)
	}
	return product(s.bones[i].start, s.radius)
}

// leastFall returns the drop that keeps water moving along a bone, in metres. Over a long spine it stays small.
func (s *spine) leastFall(i int) float64 {
	return product(leastGradient*min(longestFall/s.length, 1), s.bones[i].length*s.radius)
}

// setFloor sets the level at each joint.
func (s *spine) setFloor(floor []float64) {
	for i := range s.bones {
		s.bones[i].levels = [2]float64{floor[i], floor[i+1]}
	}
}

// fallingLevels returns the level at each joint, with humps cut through and flats tilted up from their ends.
func (s *spine) fallingLevels() []float64 {
	floor := []float64{s.bones[0].levels[0]}
	for i, b := range s.bones {
		floor = append(floor, min(floor[i], b.levels[1]))
	}
	for i := range slices.Backward(s.bones) {
		floor[i] = max(floor[i], floor[i+1]+s.leastFall(i))
	}
	return floor
}

// floorUnder returns a level for each joint that lies well under the ground, and falls ever more gently, as
// a river's bed does. Near the sea it cuts less, so as not to let the sea far in.
func (s *spine) floorUnder(m *terrain.Heightmap, sea float64) []float64 {
	depth := product(floorDepth, s.radius)
	floor := slices.Repeat([]float64{math.Inf(1)}, len(s.bones)+1)
	for i := range s.bones {
		ground := s.lowestUnder(&s.bones[i], m)
		bed := max(ground-depth, min(blend(sea, ground, 0.35), ground), min(sea, ground+depth))
		floor[i] = min(floor[i], bed)
		floor[i+1] = floor[i] - s.leastFall(i)
	}

	// The lower convex hull has no steps.
	slope := func(from, to int) float64 { return (floor[to] - floor[from]) / (s.joint(to) - s.joint(from)) }
	var hull []int
	for i := range floor {
		for len(hull) > 1 && slope(hull[len(hull)-2], i) <= slope(hull[len(hull)-2], hull[len(hull)-1]) {
			hull = hull[:len(hull)-1]
		}
		hull = append(hull, i)
	}
	for k, to := range hull[1:] {
		from := hull[k]
		for i := from + 1; i < to && s.joint(to) > s.joint(from); i++ {
			floor[i] = floor[from] + product(slope(from, to), s.joint(i)-s.joint(from))
		}
	}
	return floor
}

// lowestUnder returns the lowest ground along a bone. Past the map's edge, the edge goes on.
func (s *spine) lowestUnder(b *bone, m *terrain.Heightmap) float64 {
	const mostProbes = 1024
	width, depth := m.Extent()
	probes := int(min(b.length*s.radius/min(m.SpacingX, m.SpacingZ), mostProbes)) + 1
	lowest := math.Inf(1)
	for i := range probes + 1 {
		p := s.metres(b.at(b.length * float64(i) / float64(probes)))
		if m.Wraps {
			p = p.minus(vector{product(math.Floor(p.x/width), width), product(math.Floor(p.z/depth), depth)})
		}
		lowest = min(lowest, m.Surface(p.x, p.z))
	}
	return lowest
}
