package erosion

import (
	"context"
	"fmt"
	"sync"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/internal/grid"
)

// A refiner holds the state of one call of Refine.
type refiner struct {
	*Survey
	land   Land
	frame  terrain.Frame
	source Source
	levels []*fineLevel
	// originals has the rows of the map, as they were, that are read after they are overwritten.
	originals map[int][]float32
	spare     [][]float32
}

// A band is all the work on some rows of the map: what each level reads there.
type band struct {
	terrain.Region
	inputs []sheet
	// base is the coarsest input of land without end.
	base sheet
}

// stripCols is the most columns that one goroutine works on at a time. With their margins they fill whole vectors.
const stripCols = 36*vector - 2*Reach

var arenas = sync.Pool{New: func() any { return new(arena) }}

// Refine erodes land that covers a frame, in place, on a grid that is no coarser than the survey's. Except within
// [Reach] samples of an edge of the frame that is not the map's, each height is the same whatever the frame is.
func (s *Survey) Refine(
	ctx context.Context, l Land, f terrain.Frame, source Source, progress func(done float64),
) error {
	if err := l.checkSizes(); err != nil {
		return err
	}
	if f.X.Steps < s.grid.CellsX || f.Z.Steps < s.grid.CellsZ {
		return fmt.Errorf("a survey of %d×%d cells is finer than the map", s.grid.CellsX, s.grid.CellsZ)
	}
	r := &refiner{Survey: s, land: l, frame: f, source: source, originals: map[int][]float32{}}
	r.levels = s.levels(f.Footprint())
	const bandSamples, leastRows = 1 << 21, 256
	rows := max(bandSamples/f.X.Count, leastRows)
	for top := 0; top < f.Z.Count; top += rows {
		part := terrain.Region{X: f.X.First, Z: f.Z.First + top, Cols: f.X.Count, Rows: min(rows, f.Z.Count-top)}
		if err := r.refineBand(ctx, part); err != nil {
			return err
		}
		Site{Progress: progress}.Report(float64(top+part.Rows) / float64(f.Z.Count))
	}
	r.keepInlandDry()
	return nil
}

func (r *refiner) refineBand(ctx context.Context, part terrain.Region) error {
	b, err := r.read(ctx, part)
	if err != nil {
		return err
	}
	r.saveOriginals(part)
	strips := (part.Cols + stripCols - 1) / stripCols
	width := (part.Cols + strips - 1) / strips
	// A small part is cut across too, so that it has work for several cores.
	pieces := min((8+strips-1)/strips, part.Rows/256+1)
	return parallel.For(ctx, strips*pieces, 1, func(i, _ int) {
		top, bottom := i/strips*part.Rows/pieces, (i/strips+1)*part.Rows/pieces
		piece := terrain.Region{X: part.X + i%strips*width, Z: part.Z + top, Cols: width, Rows: bottom - top}
		r.refinePiece(ctx, b, piece.Within(part))
	})
}

// coarser returns the grid before a level's.
func (r *refiner) coarser(level int) grid.Grid {
	if level == 0 {
		return r.grid
	}
	return r.levels[level-1].grid
}

// read fetches the input of each level for a part of the map.
func (r *refiner) read(ctx context.Context, part terrain.Region) (b *band, err error) {
	b = &band{Region: part, inputs: make([]sheet, len(r.levels))}
	last := len(r.levels) - 1
	for i := last; i >= 0; i-- {
		g, coarse := r.levels[i].grid, r.coarser(i)
		part = part.Padded(Reach)
		if i == last {
			b.inputs[i] = sheet{Land: r.land, region: r.frame.Region(), originals: r.originals}
		} else if b.inputs[i], err = r.fetch(ctx, g, part); err != nil {
			return nil, err
		}
		part.X, part.Cols = spanning(part.X, part.Cols, g.CellsX, coarse.CellsX)
		part.Z, part.Rows = spanning(part.Z, part.Rows, g.CellsZ, coarse.CellsZ)
	}
	if r.isEndless {
		b.base, err = r.fetch(ctx, r.grid, part)
	}
	return b, err
}

func (r *refiner) fetch(ctx context.Context, g grid.Grid, part terrain.Region) (sheet, error) {
	all := terrain.Region{Cols: g.CellsX + 1, Rows: g.CellsZ + 1}
	if !g.Wraps && !r.isEndless {
		part = part.Within(all)
	}
	l, err := r.source(ctx, all.Cols, all.Rows, part)
	return sheet{Land: l, region: part}, err
}

// saveOriginals copies the rows that a band is about to overwrite, and drops the copies that no later band reads.
func (r *refiner) saveOriginals(part terrain.Region) {
	top := part.Z - r.frame.Z.First
	for z, row := range r.originals {
		if z > Reach && z < top-Reach { // on a map that wraps, the last band reads the first rows
			r.spare = append(r.spare, row)
			delete(r.originals, z)
		}
	}
	for z := top; z < top+part.Rows; z++ {
		var row []float32
		if last := len(r.spare) - 1; last >= 0 {
			row, r.spare = r.spare[last][:0], r.spare[:last]
		}
		r.originals[z] = append(row, r.land.Map.Row(z)...)
	}
}

func (r *refiner) refinePiece(ctx context.Context, b *band, piece terrain.Region) {
	memory := arenas.Get().(*arena)
	defer arenas.Put(memory)
	memory.reset()
	l := r.layer(b, len(r.levels)-1, strip{memory, piece.X, piece.Cols, piece.Z})
	m, sinking := r.land.Map, r.params.sinking()
	west, from := piece.X-r.frame.X.First, lead+piece.X-l.first
	for z := piece.Z; z < piece.Z+piece.Rows && ctx.Err() == nil; z++ {
		start := (z-r.frame.Z.First)*m.Cols + west
		heights, out := l.heights(z)[from:][:piece.Cols], m.Heights[start:][:piece.Cols]
		if sinking == 0 && m.Marks == nil {
			copy(out, heights)
		} else {
			for x, h := range heights {
				if !m.IsOutside(start + x) {
					out[x] = h - sinking
				}
			}
		}
		if r.land.Soil != nil {
			copy(r.land.Soil.Heights[start:][:piece.Cols], l.soil(z)[from:])
		}
	}
}

// layer returns a level's land on a strip that takes in the wanted one. Level -1 is the survey's.
func (r *refiner) layer(b *band, level int, wanted strip) *layer {
	if level < 0 {
		return r.coarsest(b, wanted.padded(0))
	}
	work, in := r.levels[level], b.inputs[level]
	l := &layer{strip: wanted.padded(Reach), Grid: work.grid}
	l.input = in.heights(l)
	d := detailer{
		layer: l, fineLevel: work, sea: in.sea(l, r.sea),
		hold: in.field(l, in.Hold, 0), rockMask: in.field(l, in.Rock, 1), screeMask: in.field(l, in.Scree, 1),
	}
	coarse := r.coarser(level)
	wanted.first, wanted.count = spanning(l.first, l.count, l.CellsX, coarse.CellsX)
	wanted.top, _ = spanning(l.top, 1, l.CellsZ, coarse.CellsZ)
	d.fill(r.layer(b, level-1, wanted))
	return l
}

// coarsest returns the survey on a strip.
func (r *refiner) coarsest(b *band, s strip) *layer {
	l := &layer{strip: s, Grid: r.grid}
	if r.isEndless {
		l.input = b.base.heights(l)
		l.heights, l.soil, l.hardness, l.beds = l.input, s.constant(0), s.constant(0), s.constant(0)
		return l
	}
	all := sheet{region: terrain.Region{Cols: r.grid.CellsX + 1, Rows: r.grid.CellsZ + 1}}
	read := func(values []float32) field {
		return all.load(l, func(z int) []float32 { return r.grid.Row(values, z) })
	}
	l.input, l.soil, l.hardness, l.beds = read(r.input), read(r.soil), read(r.hardness), read(r.beds)
	l.heights = r.heightsOn(l)
	return l
}

// keepInlandDry marks the ground that the survey has found to lie behind the sea's reach.
func (r *refiner) keepInlandDry() {
	m := r.land.Map
	if r.marks == nil {
		return
	}
	marks := make([]terrain.Mark, len(m.Heights))
	copy(marks, m.Marks)
	cols, rows := r.frame.Indices()
	nearest := func(i, cells, coarseCells int) int { return (i*coarseCells + cells/2) / cells }
	for z, row := range rows {
		coarse := r.marks[nearest(row, r.frame.Z.Steps, r.grid.CellsZ)*(r.grid.CellsX+1):]
		for x, col := range cols {
			isDry := coarse[nearest(col, r.frame.X.Steps, r.grid.CellsX)] == terrain.Dry
			if i := z*m.Cols + x; isDry && marks[i] == 0 {
				marks[i] = terrain.Dry
			}
		}
	}
	m.Marks = marks
}
