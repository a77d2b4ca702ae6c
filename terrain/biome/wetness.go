package biome

import (
	"context"
	"errors"
	"math"

	"terrainview/internal/parallel"
	"terrainview/noise"
	"terrainview/terrain"
)

const (
	// wetnessCells is the cells along the longer side of the grid that wetness is found on.
	wetnessCells = 128
	// wetnessReaches is how many times the distance that water moistens the land goes into that side.
	wetnessReaches = 16
)

// Wetness is how near the land is to water, on a coarse grid: 1 in water, fading to 0 away from it.
type Wetness struct {
	frame terrain.Frame
	grid  *terrain.Raster
}

// FindWetness returns the wetness of a whole map, which then serves any part of it at any resolution.
func (l Land) FindWetness(ctx context.Context) (*Wetness, error) {
	if l.X.First != 0 || l.Z.First != 0 || l.X.Count != l.X.Steps+1 || l.Z.Count != l.Z.Steps+1 {
		return nil, errors.New("a part of a map needs the wetness of the whole")
	}
	l.Endless = false
	w := newWetness(l.Overlay(wetnessCells))
	grain := (1 << 17) * w.grid.Rows / len(l.Map.Heights)
	return w, w.spread(ctx, grain, l.Map.Wraps, func(x, z int) bool { return l.wetNear(w.grid, x, z) })
}

// WetnessFrame returns the coarse samples whose water moistens a part of endless land.
func (l Land) WetnessFrame() terrain.Frame {
	f := l.Overlay(wetnessCells)
	around := f.Region().Padded(reachOn(f))
	f.X.First, f.X.Count = around.X, around.Cols
	f.Z.First, f.Z.Count = around.Z, around.Rows
	return f
}

// WetnessOf returns the wetness of a part of endless land, given the land on its WetnessFrame.
func WetnessOf(ctx context.Context, coarse Land) (*Wetness, error) {
	w, m := newWetness(coarse.Frame()), coarse.Map
	return w, w.spread(ctx, (1<<17)/m.Cols, false, func(x, z int) bool {
		return m.UnderSea(z*m.Cols+x, coarse.SeaLevel) || coarse.Flooded(z*m.Cols+x)
	})
}

func newWetness(f terrain.Frame) *Wetness {
	return &Wetness{f, terrain.NewHeightmap(f.X.Count, f.Z.Count, f.SpacingX, f.SpacingZ)}
}

// reachOn returns how many of a grid's cells from water the land is moistened.
func reachOn(f terrain.Frame) int { return max(max(f.X.Steps, f.Z.Steps)/wetnessReaches, 1) }

// spread fills the grid from the nodes that are wet, which it asks for grain rows at a time.
func (w *Wetness) spread(ctx context.Context, grain int, wraps bool, isWet func(x, z int) bool) error {
	grid, reach := w.grid, reachOn(w.frame)
	// At first it holds squared distances to water, in cells.
	err := parallel.For(ctx, grid.Rows, grain, func(lo, hi int) {
		for z := lo; z < hi; z++ {
			for x := range grid.Cols {
				if !isWet(x, z) {
					grid.Row(z)[x] = float32(reach * reach)
				}
			}
		}
	})
	if err != nil {
		return err
	}
	scratch := make([]float32, max(grid.Cols, grid.Rows))
	for z := range grid.Rows {
		distanceTransform(grid.Heights[z*grid.Cols:], scratch[:grid.Cols], 1, reach, wraps)
	}
	for x := range grid.Cols {
		distanceTransform(grid.Heights[x:], scratch[:grid.Rows], grid.Cols, reach, wraps)
	}
	for i, squared := range grid.Heights {
		grid.Heights[i] = 1 - float32(math.Sqrt(float64(squared)/float64(reach*reach)))
	}
	return nil
}

// wetNear reports whether a node of grid is in the sea, or has a lake or river
// within half a cell. Rivers are too narrow to be found at the node alone.
func (l *Land) wetNear(grid *terrain.Heightmap, x, z int) bool {
	m := l.Map
	col, row := min(x*(m.Cols-1)/(grid.Cols-1), m.Cols-2), min(z*(m.Rows-1)/(grid.Rows-1), m.Rows-2)
	isLow := m.Surface(float64(x)*grid.SpacingX, float64(z)*grid.SpacingZ) < float64(l.SeaLevel)
	if isLow && !m.CellHas(col, row, terrain.Dry) {
		return true
	}
	if l.Water == nil {
		return false
	}
	west, east := samplesAround(x, grid.Cols, m.Cols)
	north, south := samplesAround(z, grid.Rows, m.Rows)
	for row := north; row <= south; row++ {
		for i := row*m.Cols + west; i <= row*m.Cols+east; i++ {
			if l.Flooded(i) {
				return true
			}
		}
	}
	return false
}

// samplesAround returns the samples nearest to the places half a cell before and after a node.
func samplesAround(node, nodes, samples int) (first, last int) {
	cells := nodes - 1
	nearest := func(halves int) int { return min(max((halves*(samples-1)+cells)/(2*cells), 0), samples-1) }
	return nearest(2*node - 1), nearest(2*node + 1)
}

// distanceTransform lowers squared distances, stride apart, to the least that going along the line first
// can give. Doing rows and then columns gives true distances. Before is scratch, as long as the line.
func distanceTransform(squares, before []float32, stride, reach int, wraps bool) {
	n := len(before)
	for i := range n {
		before[i] = squares[i*stride]
	}
	for i, square := range before {
		if square >= float32(reach*reach) {
			continue
		}
		for step := 1 - reach; step < reach; step++ {
			j := i + step
			if wraps {
				j = (j + reach*(n-1)) % (n - 1)
			}
			if reached := square + float32(step*step); j >= 0 && j < n && reached < squares[j*stride] {
				squares[j*stride] = reached
			}
		}
	}
	if wraps {
		squares[(n-1)*stride] = squares[0]
	}
}

// A tap is where a sample lies between two nodes of a coarse grid.
type tap struct {
	before, after int32
	share         float32 // of the way from before to after
}

// tapsOf locates some of a whole map's columns or rows, which has so many cells, among a coarse grid's nodes.
func tapsOf(samples []int, cells int, nodes noise.Axis) []tap {
	taps := make([]tap, len(samples))
	for i, sample := range samples {
		node, rest := divide(sample*nodes.Steps, cells)
		node = min(max(node-nodes.First, 0), nodes.Count-1)
		taps[i] = tap{int32(node), int32(min(node+1, nodes.Count-1)), float32(rest) / float32(cells)}
	}
	return taps
}

// mix blends the values at the tap's two nodes.
func (t tap) mix(before, after float32) float32 { return before + float32(t.share*(after-before)) }
