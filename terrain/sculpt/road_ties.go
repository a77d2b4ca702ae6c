package sculpt

import (
	"container/heap"
	"context"
	"iter"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/geom"
)

// reconcile returns the roads with heights that agree where two come close, or one comes close to itself.
// Each gives way by half, and its ends stay if they can. Then the roads from fresh on are lifted clear of the
// water. All keep to their grades.
func reconcile(ctx context.Context, m *terrain.Heightmap, roads []Road, fresh int, site RoadSite) ([]Road, error) {
	t, heights := newTies(site.cell(m, float64(roads[fresh].Width)), roads)
	above := t.envelope(ctx, heights, 1)
	below := t.envelope(ctx, heights, -1)
	least := t.envelope(ctx, t.atEnds(heights, math.Inf(-1)), 1)
	most := t.envelope(ctx, t.atEnds(heights, math.Inf(1)), -1)
	for i, s := range t.stations {
		heights[i] = min(max((above[i]+below[i])/2, least[i]), most[i])
		if least[i] > most[i] {
			heights[i] = (least[i] + most[i]) / 2
		}
		if s.road >= fresh {
			heights[i] = max(heights[i], site.floor(m, s.place, float64(roads[s.road].Width)))
		}
	}
	heights = t.envelope(ctx, heights, 1)

	for i := range roads {
		points := slices.Clone(roads[i].Points)
		var moved float64
		for k := range points {
			moved = max(moved, math.Abs(heights[k]-float64(points[k][1])))
			points[k][1] = float32(heights[k])
		}
		heights = heights[len(points):]
		const unnoticed = 1.0 / 800 // of its width
		if i >= fresh || moved > unnoticed*float64(roads[i].Width) {
			roads[i].Points = points
		}
	}
	return roads, ctx.Err()
}

// A station is a point of a road.
type station struct {
	place geom.Point
	road  int
	// along is the metres from the road's start, and east and south its heading.
	along, east, south float64
	// grade and reach are the road's.
	grade, reach float64
}

// ties limit the difference in height between stations that follow each other or lie close.
type ties struct {
	stations []station
	// buckets lists the stations in each square of side metres.
	buckets map[[2]int][]int
	side    float64
}

const (
	// maxBucket bounds the work on lines that pass one spot a great many times.
	maxBucket = 256
	// wallSlope is the steepest bank between two roads, in metres for each metre.
	wallSlope = 2.0
)

// newTies also returns the height of each station.
func newTies(m *terrain.Heightmap, roads []Road) (t *ties, heights []float64) {
	t = &ties{buckets: map[[2]int][]int{}}
	for i, road := range roads {
		s := station{place: road.place(0), road: i, grade: float64(road.Grade)}
		s.reach = levelReach(m, float64(road.Width))
		t.side = max(t.side, 4*s.reach)
		for k, p := range road.Points {
			s.along += metresBetween(s.place, road.place(k))
			s.place = road.place(k)
			s.east, s.south = road.heading(k)
			t.stations = append(t.stations, s)
			heights = append(heights, float64(p[1]))
		}
	}
	for i := range t.stations {
		if key := t.bucket(i); len(t.buckets[key]) < maxBucket {
			t.buckets[key] = append(t.buckets[key], i)
		}
	}
	return t, heights
}

// atEnds returns the heights of the stations that start or end a road, and another value for the rest.
func (t *ties) atEnds(heights []float64, other float64) []float64 {
	heights = slices.Clone(heights)
	for i := 1; i < len(heights)-1; i++ {
		if t.stations[i-1].road == t.stations[i+1].road {
			heights[i] = other
		}
	}
	return heights
}

func (t *ties) bucket(i int) [2]int {
	return [2]int{int(t.stations[i].place.X / t.side), int(t.stations[i].place.Y / t.side)}
}

// of yields the stations that station i is tied to, with the most metres by which their heights may differ.
func (t *ties) of(i int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		s := &t.stations[i]
		for _, j := range [...]int{i - 1, i + 1} {
			follows := j >= 0 && j < len(t.stations) && t.stations[j].road == s.road
			if follows && !yield(j, float64(s.grade*metresBetween(s.place, t.stations[j].place))) {
				return
			}
		}
		own := t.bucket(i)
		for around := range 9 {
			for _, j := range t.buckets[[2]int{own[0] + around%3 - 1, own[1] + around/3 - 1}] {
				if limit, tied := s.limit(&t.stations[j]); tied && !yield(j, limit) {
					return
				}
			}
		}
	}
}

// limit is the same both ways round.
func (s *station) limit(other *station) (metres float64, tied bool) {
	apart, overlap := metresBetween(s.place, other.place), s.reach+other.reach
	grade := max(s.grade, other.grade)
	switch {
	case apart > 2*overlap:
		return 0, false
	case apart > overlap:
		return float64(grade*overlap) + float64(wallSlope*(apart-overlap)), true
	case s.crosses(other):
		return 0, true
	}
	return float64(grade * apart), true
}

// crosses reports whether two stations that lie close meet at an angle, as at a junction, which is level.
func (s *station) crosses(other *station) bool {
	const sineOf30 = 0.5
	isBend := s.road == other.road && math.Abs(s.along-other.along) < 10*s.reach
	return !isBend && math.Abs(float64(s.east*other.south)-float64(s.south*other.east)) > sineOf30
}

// envelope returns the lowest heights that keep to the ties and lie below none of those given.
// With a sign of -1 it returns the highest that lie above none.
func (t *ties) envelope(ctx context.Context, heights []float64, sign float64) []float64 {
	heights = slices.Clone(heights)
	queue := make(cheapestFirst, len(heights))
	for i, h := range heights {
		queue[i] = priced{-sign * h, i}
	}
	heap.Init(&queue)
	for len(queue) > 0 && ctx.Err() == nil {
		top := heap.Pop(&queue).(priced)
		if top.cost != -sign*heights[top.index] {
			continue
		}
		for j, limit := range t.of(top.index) {
			if cost := top.cost + limit; cost < -sign*heights[j] {
				heights[j] = -sign * cost
				heap.Push(&queue, priced{cost, j})
			}
		}
	}
	return heights
}

type priced struct {
	cost  float64
	index int
}

// cheapestFirst implements [heap.Interface].
type cheapestFirst []priced

func (q cheapestFirst) Len() int           { return len(q) }
func (q cheapestFirst) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q cheapestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *cheapestFirst) Push(item any)     { *q = append(*q, item.(priced)) }

func (q *cheapestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
