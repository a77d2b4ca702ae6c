package erosion

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A Survey is a whole map's erosion on a coarse grid, from which any part of a finer map can be made alone.
// It is never changed, so any number of goroutines may use one.
type Survey struct {
	params Params
	seed   uint64
	sea    float32 // metres
	// keepsRelief says that none of the input's fine relief is worn away.
	keepsRelief bool
	// isEndless says that the land has no edges. There are then no rasters here, and the input stands in for them.
	isEndless bool

	grid                                 grid.Grid
	heights, input, soil, hardness, beds []float32
	marks                                []terrain.Mark
	slope, relief, minSlope              float32 // as a land's
}

// A Source returns a part of the uneroded land, on a grid of cols×rows samples over the whole map.
// The part reaches past the edges only if the map wraps or has none.
type Source func(ctx context.Context, cols, rows int, part terrain.Region) (Land, error)

// heightsOn returns the survey's heights. Past an edge the slope carries on, so that no rim forms there.
func (s *Survey) heightsOn(l *layer) field {
	g := s.grid
	// beyond gives a sample of the map, and the one that mirrors i in it if i lies off the map.
	beyond := func(i, cells int) (edge, mirror int) {
		if g.Wraps {
			i = num.Wrap(i, cells)
		}
		edge = min(max(i, 0), cells)
		return edge, min(max(2*edge-i, 0), cells)
	}
	return l.field(lasting, func(z int, out []float32) {
		edgeZ, mirrorZ := beyond(z, g.CellsZ)
		near, far := g.Row(s.heights, edgeZ), g.Row(s.heights, mirrorZ)
		for x := range l.count {
			edge, mirror := beyond(l.first+x, g.CellsX)
			out[lead+x] = near[edge] + (near[edge] - far[edge]) + (near[edge] - near[mirror])
		}
	})
}

// NewEndless returns the Survey of land without end, on which no work sees more than a
// bounded way. The frame is any part of it, and gives the size of the valleys.
func NewEndless(ctx context.Context, f terrain.Frame, source Source, p Params, site Site) (*Survey, error) {
	whole := f.Footprint()
	g := evenGrid(whole, p.ValleyGrid)
	if g.CellsX >= f.X.Steps || g.CellsZ >= f.Z.Steps {
		g = grid.Over(whole, (f.X.Steps+1)/2, (f.Z.Steps+1)/2)
	}
	// The map's own square stands for all the land.
	sample, err := source(ctx, g.Cols, g.Rows, terrain.Region{Cols: g.Cols, Rows: g.Rows})
	if err != nil {
		return nil, err
	}
	l := &land{Grid: g, heights: sample.Map.Heights, sea: g.Sea(sample.Map, site.SeaLevel)}
	l.measure(ctx)
	s := l.survey(p, site)
	s.isEndless = true
	return s, ctx.Err()
}

// survey returns a Survey with the land's measures, and no rasters.
func (l *land) survey(p Params, site Site) *Survey {
	return &Survey{
		params: p, seed: num.Hash(^uint64(site.Seed)), sea: max(site.SeaLevel, noSea), grid: l.Grid,
		slope: l.bedSlope(), relief: l.relief, minSlope: l.minSlope,
	}
}

// noSea is the level of the sea where there is none. It is finite, so that it can be multiplied by 0.
const noSea = -1e15
