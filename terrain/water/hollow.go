package water

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// A Hollow is all the ground that water poured on one place covers before it gets away.
type Hollow struct {
	// Rim is the height of the lowest pass out of it, in metres.
	Rim float32

	m   *terrain.Heightmap
	sea float32
	// samples are those below the Rim, from the place itself on. There are none if the place is in no hollow.
	samples []int
}

// FindHollow returns the hollow around the place x metres east and z south. Water
// gets away over the map's edge, or into any sea that it has had to rise to reach.
func FindHollow(ctx context.Context, m *terrain.Heightmap, x, z float64, sea float32) (*Hollow, error) {
	h := &Hollow{Rim: Dry, m: m, sea: sea}
	if width, depth := m.Extent(); !m.Wraps && (x < 0 || z < 0 || x > width || z > depth) {
		return h, nil
	}
	start := nearest(h.m, x, z)
	seen := make([]bool, len(m.Heights))
	seen[start] = true
	shore := &lowestFirst{m.Heights, []int{start}}
	// A map that wraps has no edge, so its hollows are limited in size.
	for count := 0; shore.Len() > 0 && (!m.Wraps || count < len(seen)/2); count++ {
		if count%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		i := heap.Pop(shore).(int)
		h.Rim = max(h.Rim, m.Heights[i])
		if h.isEdge(i) || m.UnderSea(i, sea) && h.Rim > max(sea, m.Heights[start]) {
			break
		}
		for _, next := range neighbours(h.m, i) {
			if !seen[next] {
				seen[next] = true
				heap.Push(shore, next)
			}
		}
	}
	h.samples = h.flood(start, h.Rim)
	return h, nil
}

func (h *Hollow) isEdge(i int) bool {
	m := h.m
	x, z := i%m.Cols, i/m.Cols
	return m.IsOutside(i) || !m.Wraps && (x == 0 || z == 0 || x == m.Cols-1 || z == m.Rows-1)
}

// flood returns the samples below a level that can be reached from start without passing it, the nearest first.
func (h *Hollow) flood(start int, level float32) (samples []int) {
	seen := make([]bool, len(h.m.Heights))
	add := func(i int) {
		if !seen[i] && h.m.Heights[i] < level {
			seen[i] = true
			samples = append(samples, i)
		}
	}
	add(start)
	for k := 0; k < len(samples); k++ {
		for _, next := range neighbours(h.m, samples[k]) {
			add(next)
		}
	}
	return samples
}

// KeepSeaOut marks the hollow and its rim as [terrain.Dry], if the sea would cover any of it.
// It does nothing to a hollow whose rim is under the sea.
func (h *Hollow) KeepSeaOut() {
	m := h.m
	if h.Rim <= h.sea || !slices.ContainsFunc(h.samples, func(i int) bool { return m.UnderSea(i, h.sea) }) {
		return
	}
	marks := make([]terrain.Mark, len(m.Heights))
	copy(marks, m.Marks)
	for _, i := range h.samples {
		for _, next := range neighbours(h.m, i) {
			if !m.IsOutside(next) {
				marks[next] = terrain.Dry
			}
		}
	}
	closeSeam(m, marks)
	m.Marks = marks
}

// Fill returns a copy of w, which may be nil, in which the hollow's only lake stands at a level, or at the Rim if
// that is lower. At a level of [Dry] it has none. Rivers that ran into the old lakes run on to the new one.
func (h *Hollow) Fill(w *Water, level float32) *Water {
	m := h.m
	filled := &Water{Surface: slices.Repeat([]float32{Dry}, len(m.Heights))}
	if h.Rim <= h.sea || len(h.samples) == 0 {
		return cmp.Or(w, filled)
	}
	level = min(level, h.Rim)
	var wet []int
	if k := slices.IndexFunc(h.samples, func(i int) bool { return m.Heights[i] < level }); k >= 0 {
		wet = h.flood(h.samples[k], level)
		filled.Lakes = []Lake{{Level: level, Area: float64(len(wet)) * m.SpacingX * m.SpacingZ}}
	}
	for _, i := range wet {
		filled.Surface[i] = level
	}
	closeSeam(m, filled.Surface)
	if w == nil {
		return filled
	}

	replaced := h.oldLakes(w)
	for _, i := range wet {
		replaced[i] = true
	}
	merged := Merge(w, filled, m, func(x, z float64) bool { return replaced[nearest(h.m, x, z)] })
	for i := range merged.Rivers {
		h.runOn(&merged.Rivers[i], merged.Surface, replaced, level)
	}
	closeSeam(m, merged.Surface)
	return merged
}

// oldLakes returns the samples of those lakes of w that reach into the hollow. They may stand above its Rim, if
// a river has since cut that down.
func (h *Hollow) oldLakes(w *Water) []bool {
	isOld, isLakeLevel := make([]bool, len(w.Surface)), w.lakeLevels()
	var stack []int
	for _, i := range h.samples {
		if isLakeLevel[w.Surface[i]] {
			isOld[i] = true
			stack = append(stack, i)
		}
	}
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, next := range neighbours(h.m, i) {
			if !isOld[next] && w.Surface[next] == w.Surface[i] {
				isOld[next] = true
				stack = append(stack, next)
			}
		}
	}
	return isOld
}

// runOn leads a river that stops beside the replaced samples down through them, to the level or to a pit.
func (h *Hollow) runOn(r *River, surface []float32, replaced []bool, level float32) {
	m := h.m
	end, width := r.Points[len(r.Points)-1], r.Widths[len(r.Widths)-1]
	here := nearest(h.m, float64(end[0]), float64(end[2]))
	for r.Ends != IntoRiver && m.Heights[here] >= level {
		next := here
		for _, i := range neighbours(h.m, here) {
			if replaced[i] && m.Heights[i] < m.Heights[next] {
				next = i
			}
		}
		if next == here {
			return
		}
		here = next
		end = [3]float32{
			float32(float64(here%m.Cols) * m.SpacingX), min(m.Heights[here], end[1]),
			float32(float64(here/m.Cols) * m.SpacingZ),
		}
		r.Points, r.Widths, r.Ends = append(r.Points, end), append(r.Widths, width), IntoLake
		if m.Heights[here] >= level {
			surface[here] = max(m.Heights[here]+num.Mul(width, depthPerWidth), nextUp(m.Heights[here]))
		}
	}
}

// lowestFirst is a heap of samples.
type lowestFirst struct {
	heights []float32
	samples []int
}

func (q *lowestFirst) Len() int           { return len(q.samples) }
func (q *lowestFirst) Less(a, b int) bool { return q.heights[q.samples[a]] < q.heights[q.samples[b]] }
func (q *lowestFirst) Swap(a, b int)      { q.samples[a], q.samples[b] = q.samples[b], q.samples[a] }
func (q *lowestFirst) Push(sample any)    { q.samples = append(q.samples, sample.(int)) }

func (q *lowestFirst) Pop() any {
	last := q.samples[len(q.samples)-1]
	q.samples = q.samples[:len(q.samples)-1]
	return last
}
