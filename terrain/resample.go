package terrain

import (
	"context"
	"slices"

	"terrainview/internal/parallel"
)

// Resample returns the same land on a grid of cols×rows samples, each 2 to
// MaxSide. The corners stay where they are, and so does any sample that both
// grids have. Between samples it follows a Catmull-Rom curve, held between the
// two nearest heights so that the map's range never grows.
func Resample(ctx context.Context, m *Heightmap, cols, rows int) (*Heightmap, error) {
	return ResamplePart(ctx, m,
		Stretch{From: m.Cols, To: cols, Count: cols, Edgeless: m.Wraps},
		Stretch{From: m.Rows, To: rows, Count: rows, Edgeless: m.Wraps})
}

// A Stretch turns one axis of a whole map from From samples into To.
type Stretch struct {
	From, To int
	// Start is the first of the old samples that are given. Count new ones are made, from First on.
	Start, First, Count int
	// Edgeless says that the land goes on past the map's edges, as it does where the map wraps.
	Edgeless bool
}

// Resample returns the frame's samples of a whole map that has any number of them.
// If it has just those, it is returned itself. Any other has exactly the heights that [Resample] gives there.
func (f Frame) Resample(ctx context.Context, whole *Heightmap) (*Heightmap, error) {
	x, z := f.Stretches(whole)
	if all := (Region{Cols: whole.Cols, Rows: whole.Rows}); x.From == x.To && z.From == z.To {
		if f.Region() == all {
			return whole, nil
		}
		if all.Contains(f.Region()) {
			return f.Region().Of(whole), nil
		}
	}
	return ResamplePart(ctx, whole, x, z)
}

// Stretches returns those that take a whole map to the frame's samples.
func (f Frame) Stretches(whole *Heightmap) (x, z Stretch) {
	x = Stretch{From: whole.Cols, To: f.X.Steps + 1, First: f.X.First, Count: f.X.Count, Edgeless: whole.Wraps}
	z = Stretch{From: whole.Rows, To: f.Z.Steps + 1, First: f.Z.First, Count: f.Z.Count, Edgeless: whole.Wraps}
	return x, z
}

// ResamplePart is Resample for a part of a map, in time that goes with the part. If m reaches two samples past it,
// or to the map's edge, it has exactly the heights and marks that the whole would. Only a whole map keeps its place.
func ResamplePart(ctx context.Context, m *Heightmap, x, z Stretch) (*Heightmap, error) {
	cols, rows := x.Count, z.Count
	out := NewHeightmap(cols, rows, x.spacing(m.SpacingX), z.spacing(m.SpacingZ))
	out.Marks = m.ResampleMarks(x, z)
	if x.isWhole() && z.isWhole() {
		out.Wraps = m.Wraps
		out.Georeference = m.Georeference
	}
	across, down := x.cubicTaps(m.Cols, m.Wraps), z.cubicTaps(m.Rows, m.Wraps)
	west, east := m.Cols, 0
	for _, tap := range across {
		west = min(west, slices.Min(tap.at[:]))
		east = max(east, slices.Max(tap.at[:])+1)
	}
	err := parallel.Rows(ctx, rows, max(cols, east-west)/4, func(lo, hi int) {
		line := make([]float32, east)
		for z := lo; z < hi; z++ {
			tap := &down[z]
			a, b, c, d := m.Row(tap.at[0]), m.Row(tap.at[1]), m.Row(tap.at[2]), m.Row(tap.at[3])
			for x := west; x < east; x++ {
				line[x] = tap.blend(a[x], b[x], c[x], d[x])
			}
			row := out.Row(z)
			for x := range row {
				tap := &across[x]
				row[x] = tap.blend(line[tap.at[0]], line[tap.at[1]], line[tap.at[2]], line[tap.at[3]])
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

func (s Stretch) isWhole() bool { return s.First == 0 && s.Count == s.To }

// locate returns the old cell that the new sample i of Count lies in, and how many parts in To-1 of the way across.
func (s Stretch) locate(i int) (cell, parts int) {
	place, newCells := (s.First+i)*(s.From-1), s.To-1
	parts = (place%newCells + newCells) % newCells
	return (place - parts) / newCells, parts
}

// A cubicTap makes one new sample from four old ones, between the middle two.
type cubicTap struct {
	at [4]int
	// The weights of the others' differences from the second.
	first, third, fourth float32
}

func (t *cubicTap) blend(a, b, c, d float32) float32 {
	h := b + (float32(t.first*(a-b)) + float32(t.third*(c-b)) + float32(t.fourth*(d-b)))
	return min(max(h, min(b, c)), max(b, c))
}

func (s Stretch) spacing(old float64) float64 { return float64(s.From-1) * old / float64(s.To-1) }

// cubicTaps returns the taps into so many old samples, which may wrap.
func (s Stretch) cubicTaps(samples int, wraps bool) []cubicTap {
	taps := make([]cubicTap, s.Count)
	cells, newCells := s.From-1, s.To-1
	for i := range taps {
		cell, parts := s.locate(i)
		t := float32(parts) / float32(newCells)
		tap := &taps[i]
		for k := range tap.at {
			tap.at[k] = min(max(cell+k-1-s.Start, 0), samples-1)
			if wraps {
				tap.at[k] = ((cell+k-1)%cells + cells) % cells
			}
		}
		bulge := float32(t * (1 - t) / 2)
		tap.first, tap.fourth = -bulge*(1-t), -bulge*t
		// Past an edge the land is taken to go straight on, which adds no curve.
		if !s.Edgeless && cell == 0 {
			tap.first = 0
		}
		if !s.Edgeless && cell >= cells-1 {
			tap.fourth = 0
		}
		// This is the weight with which a slope comes out straight.
		tap.third = t + float32(tap.first) - float32(2*tap.fourth)
	}
	return taps
}
