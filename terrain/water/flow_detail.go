package water

import (
	"context"
	"math"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/num"
)

const (
	// flowRun is for how many samples water is followed on a fine grid. It is a power of 2.
	flowRun = 32
	// FlowReach is how many samples around a sample [Streams.Flow] reads: a run to gather the
	// water, half of one to find where a coarse stream lies, and one to follow that.
	FlowReach = 2*flowRun + flowRun/2 + 2
	// flowTile is the side of the squares that are worked out at once, in samples.
	flowTile = 768
	// mainStream is the samples of the coarse grid that drain to a stream which is drawn as a line.
	mainStream = 200
)

// Streams are the drainage of a coarse grid, from which that of any finer one follows.
type Streams struct {
	// flow is in m².
	flow *terrain.Raster
	// main has the courses of the larger streams. The level of a station is its flow.
	main []*outline
}

// FindStreams is [Flow], and also returns the streams.
func FindStreams(ctx context.Context, m *terrain.Heightmap, seaLevel float32) ([]float32, *Streams, error) {
	d, heights, err := drainage.Of(ctx, m, seaLevel)
	if err != nil {
		return nil, nil, err
	}
	streams := &Streams{flow: new(*m)}
	streams.flow.Heights = flowOf(ctx, d, m)
	s := shaper{m: m, network: &network{
		Network: d, heights: heights, roles: make([]role, d.Size()), minRiverArea: mainStream,
	}}
	for _, c := range s.trace(ctx) {
		l := make(line, len(c.samples))
		for k, at := range s.places(c) {
			drained := d.Area[c.samples[min(k, len(l)-2)]]
			l[k] = station{at: at, level: float64(drained) * m.SpacingX * m.SpacingZ}
		}
		l.smooth(1)
		for _, piece := range s.onMap(l.rounded(), c.ends) {
			streams.main = append(streams.main, newOutline(piece.stations))
		}
	}
	return streams.flow.Heights, streams, ctx.Err()
}

// Flow is the package's [Flow] for a finer canvas, and is right at [FlowReach] samples or more from where that
// is cut off. Water runs down the canvas's own gullies, and has the coarse grid's area where it meets its streams.
func (s *Streams) Flow(ctx context.Context, on *Canvas) ([]float32, error) {
	m := on.Map
	flow := make([]float32, len(m.Heights))
	across := (m.Cols + flowTile - 1) / flowTile
	down := (m.Rows + flowTile - 1) / flowTile
	err := parallel.For(ctx, across*down, 1, func(k, _ int) {
		whole := terrain.Region{Cols: m.Cols, Rows: m.Rows}
		tile := terrain.Region{X: k % across * flowTile, Z: k / across * flowTile, Cols: flowTile, Rows: flowTile}
		tile = tile.Within(whole)
		window := tile.Padded(FlowReach)
		if !m.Wraps {
			window = window.Within(whole)
		}
		found := s.flowIn(on, window)
		for z := tile.Z; z < tile.Z+tile.Rows; z++ {
			copy(flow[z*m.Cols+tile.X:][:tile.Cols], found[(z-window.Z)*window.Cols+tile.X-window.X:])
		}
	})
	if err != nil {
		return nil, err
	}
	reach := func(*station) float64 { return mul(0.71, on.spacing()) }
	return flow, on.eachBand(ctx, func(placings []band) {
		for _, o := range s.main {
			for i := range placings {
				o.scan(ctx, &placings[i], on.spacing(), reach, func(s *spot) {
					flow[s.index] = max(flow[s.index], float32(s.level))
				})
			}
		}
	})
}

// flowIn returns the flow in a window on a canvas, but for the main streams.
func (s *Streams) flowIn(on *Canvas, window terrain.Region) []float32 {
	frame := on.Frame
	frame.X.First, frame.X.Count = frame.X.First+window.X, window.Cols
	frame.Z.First, frame.Z.Count = frame.Z.First+window.Z, window.Rows
	receivers := descend(on, frame, window)

	counts := make([]int32, len(receivers))
	for i := range counts {
		counts[i] = 1
	}
	passOn(counts, receivers, func(own, given int32) int32 { return own + given })
	flow := make([]float32, len(counts))
	s.pour(flow, counts, frame)
	passOn(flow, receivers, num.Max)
	area := float32(frame.SpacingX * frame.SpacingZ)
	for i, count := range counts {
		flow[i] = max(flow[i], float32(count)*area)
	}
	return flow
}

// descend returns the sample of a window that each drains to, or -1. The frame is the window's.
func descend(on *Canvas, frame terrain.Frame, window terrain.Region) []int32 {
	m := on.Map
	heights := make([]float32, 0, window.Cols*window.Rows)
	receivers := make([]int32, 0, cap(heights))
	for z := range window.Rows {
		for x := range window.Cols {
			i := index(m, window.X+x, window.Z+z)
			heights = append(heights, m.Heights[i])
			receivers = append(receivers, -1)
			if on.isLand(i) && x > 0 && z > 0 && x < window.Cols-1 && z < window.Rows-1 {
				receivers[len(receivers)-1] = 0
			}
		}
	}
	var offsets [8]int
	var perMetre [8]float32
	for k, to := range drainage.Compass {
		offsets[k] = to.Z*window.Cols + to.X
		perMetre[k] = 1 / num.Hypot(float32(float64(to.X)*m.SpacingX), float32(float64(to.Z)*m.SpacingZ))
	}
	cols, rows := frame.Indices()
	for i := range receivers {
		if receivers[i] < 0 {
			continue
		}
		// As on the coarse grid, each slope has a random weight that hides the grid's directions.
		luck := num.Hash(uint64(rows[i/window.Cols])<<32 + uint64(cols[i%window.Cols]))
		steepest, receiver := float32(0), -1
		for k, offset := range offsets {
			slope := (heights[i] - heights[i+offset]) * perMetre[k] * float32(15+luck>>(4*k)&15)
			if slope > steepest {
				steepest, receiver = slope, i+offset
			}
		}
		receivers[i] = int32(receiver)
	}
	return receivers
}

// passOn joins each value with those of the samples that are less than flowRun steps upstream. It doubles the
// run in each pass.
func passOn[T any](values []T, receivers []int32, join func(own, given T) T) {
	given, ends, further := make([]T, len(values)), make([]int32, len(values)), make([]int32, len(values))
	copy(ends, receivers)
	for run := 1; run < flowRun; run *= 2 {
		copy(given, values)
		for i, end := range ends {
			further[i] = -1
			if end >= 0 {
				values[end] = join(values[end], given[i])
				further[i] = ends[end]
			}
		}
		ends, further = further, ends
	}
}

// pour puts the flow of each coarse sample in a frame on the fine one near it that has the highest count.
func (s *Streams) pour(flow []float32, counts []int32, frame terrain.Frame) {
	coarse := s.flow
	reach := int(coarse.SpacingX / frame.SpacingX / 2)
	if reach > flowRun/2 {
		return // the fine streams would not join up
	}
	// nearest lists, along one axis, the fine samples that are nearest to a coarse one, and which that is.
	nearest := func(indices []int, steps, cells int) (pairs [][2]int) {
		for i, fine := range indices {
			k := int(math.Round(float64(fine) * float64(cells) / float64(steps)))
			if int(math.Round(float64(k)*float64(steps)/float64(cells))) == fine {
				pairs = append(pairs, [2]int{i, k})
			}
		}
		return pairs
	}
	cols, rows := frame.Indices()
	across := nearest(cols, frame.X.Steps, coarse.Cols-1)
	cell := float32(coarse.SpacingX * coarse.SpacingZ)
	for _, row := range nearest(rows, frame.Z.Steps, coarse.Rows-1) {
		for _, col := range across {
			area := coarse.At(col[1], row[1])
			if area < 2.5*cell || area > mainStream*cell {
				continue
			}
			best := row[0]*len(cols) + col[0]
			for z := max(row[0]-reach, 0); z <= min(row[0]+reach, len(rows)-1); z++ {
				for x := max(col[0]-reach, 0); x <= min(col[0]+reach, len(cols)-1); x++ {
					if i := z*len(cols) + x; counts[i] > counts[best] {
						best = i
					}
				}
			}
			flow[best] = max(flow[best], area)
		}
	}
}
