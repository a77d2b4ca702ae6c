package erosion

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrainview/internal/testtool"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/internal/testland"
)

// hills are the test's mountains at any size.
type hills struct {
	wraps bool
	made  map[[2]int]*terrain.Heightmap
}

func newHills(wraps bool) *hills { return &hills{wraps, map[[2]int]*terrain.Heightmap{}} }

func (h *hills) whole(cols, rows int) *terrain.Heightmap {
	if h.made[[2]int{cols, rows}] == nil {
		h.made[[2]int{cols, rows}] = testland.Hills(cols, rows, h.wraps)
	}
	return h.made[[2]int{cols, rows}]
}

func (h *hills) frame(cols, rows int, part terrain.Region) terrain.Frame {
	m := h.whole(cols, rows)
	f := terrain.Frame{
		X:        noise.Axis{Steps: cols - 1, First: part.X, Count: part.Cols},
		Z:        noise.Axis{Steps: rows - 1, First: part.Z, Count: part.Rows},
		SpacingX: m.SpacingX, SpacingZ: m.SpacingZ,
	}
	if h.wraps {
		f.Period = noise.Period{X: 1, Y: 1}
	}
	return f
}

// source implements Source.
func (h *hills) source(_ context.Context, cols, rows int, part terrain.Region) (Land, error) {
	m, whole := h.whole(cols, rows), terrain.Region{Cols: cols, Rows: rows}
	if whole.Contains(part) {
		return Land{Map: part.Of(m)}, nil
	}
	m = m.Clone()
	h.frame(cols, rows, whole).Crop(m, part)
	return Land{Map: m}, nil
}

func (h *hills) survey(t testing.TB, side int, p Params) *Survey {
	s, err := Land{Map: h.whole(side, side).Clone()}.Survey(t.Context(), p, inland, false)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// refined returns a part of the hills at a size, with its soil.
func (h *hills) refined(t testing.TB, s *Survey, side int, part terrain.Region) Land {
	l, _ := h.source(t.Context(), side, side, part)
	l.Soil = terrain.NewHeightmap(part.Cols, part.Rows, 1, 1)
	if err := s.Refine(t.Context(), l, h.frame(side, side, part), h.source, nil); err != nil {
		t.Fatal(err)
	}
	return l
}

func square(side int) terrain.Region { return terrain.Region{Cols: side, Rows: side} }

func BenchmarkRefine(b *testing.B) {
	const side = 2049
	land := newHills(false)
	s := land.survey(b, 513, strength(1))
	land.refined(b, s, side, square(side))
	for b.Loop() {
		land.refined(b, s, side, square(side))
	}
}

func TestAnyPartIsThatOfTheWhole(t *testing.T) {
	testtool.Property(t, func(rt *rapid.T) {
		land := newHills(rapid.Bool().Draw(rt, "wraps"))
		grid := rapid.IntRange(9, 40).Draw(rt, "grid")
		side := rapid.IntRange(grid+1, 150).Draw(rt, "side")
		p := strength(1)
		p.ValleyGrid, p.Glaciers = 8, 0.5
		s := land.survey(t, grid, p)
		whole := land.refined(t, s, side, square(side))

		var part terrain.Region
		part.X, part.Z = rapid.IntRange(0, side-2).Draw(rt, "x"), rapid.IntRange(0, side-2).Draw(rt, "z")
		part.Cols, part.Rows = rapid.IntRange(2, side-part.X).Draw(rt, "cols"), rapid.IntRange(2, side-part.Z).Draw(rt, "rows")
		padded := part.Padded(Reach)
		if land.wraps {
			testland.CheckTiles(rt, whole.Map)
		} else {
			padded = padded.Within(square(side))
		}
		alone := land.refined(t, s, side, padded)
		for _, pair := range [][2]*terrain.Raster{{alone.Map, whole.Map}, {alone.Soil, whole.Soil}} {
			land.frame(side, side, padded).Crop(pair[0], part)
			if !slices.Equal(pair[0].Heights, part.Of(pair[1]).Heights) {
				rt.Fatal("the part differs from the whole")
			}
		}
	})
}
