package erosion

import (
	"context"
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrainview/internal/testtool"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/internal/testland"
)

// hills are some land at any size.
type hills struct {
	wraps       bool
	make        func(cols, rows int) *terrain.Heightmap
	made        map[[2]int]*terrain.Heightmap
	keepsRelief bool
}

func newHills(wraps bool) *hills {
	shape := func(cols, rows int) *terrain.Heightmap { return testland.Hills(cols, rows, wraps) }
	return &hills{wraps: wraps, make: shape}
}

func (h *hills) whole(cols, rows int) *terrain.Heightmap {
	if h.made == nil {
		h.made = map[[2]int]*terrain.Heightmap{}
	}
	if h.made[[2]int{cols, rows}] == nil {
		h.made[[2]int{cols, rows}] = h.make(cols, rows)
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
	s, err := Land{Map: h.whole(side, side).Clone()}.Survey(t.Context(), p, inland, h.keepsRelief)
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
		part.Cols = rapid.IntRange(2, side-part.X).Draw(rt, "cols")
		part.Rows = rapid.IntRange(2, side-part.Z).Draw(rt, "rows")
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

// A map this large is refined in several bands and strips, and in place.
func TestBandsAndStripsLeaveNoSeams(t *testing.T) {
	const side = 1601
	for _, wraps := range []bool{false, true} {
		land := newHills(wraps)
		s := land.survey(t, 201, strength(1))
		whole := land.refined(t, s, side, square(side))
		part := terrain.Region{X: 500, Z: 1250, Cols: 100, Rows: side - 1250}
		padded := part.Padded(Reach)
		if !wraps {
			padded = padded.Within(square(side))
		}
		alone := land.refined(t, s, side, padded)
		land.frame(side, side, padded).Crop(alone.Map, part)
		if !slices.Equal(alone.Map.Heights, part.Of(whole.Map).Heights) {
			t.Errorf("wraps=%v: the part differs from the whole", wraps)
		}
	}
}

func TestRealLandKeepsItsFineRelief(t *testing.T) {
	// kept returns the share that is left of a ripple too fine for the survey.
	kept := func(keepsRelief bool) float64 {
		ripple := func(i, cols int) float64 { return 20 * math.Sin(float64(i%cols)*math.Pi*128/float64(cols-1)) }
		land := &hills{keepsRelief: keepsRelief, make: func(cols, rows int) *terrain.Heightmap {
			m := testland.Hills(cols, rows, false)
			for i := range m.Heights {
				m.Heights[i] += float32(ripple(i, cols))
			}
			return m
		}}
		var found, all float64
		for i, h := range land.refined(t, land.survey(t, 129, strength(1)), 513, square(513)).Map.Heights {
			found += float64(h) * ripple(i, 513)
			all += ripple(i, 513) * ripple(i, 513)
		}
		return found / all
	}
	if actual, made := kept(true), kept(false); actual < 0.6 || made > 0.2 {
		t.Errorf("real land keeps %.2f of its fine relief, and noise %.2f", actual, made)
	}
}

func TestPinnedProcesses(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	p := strength(0.9)
	p.ValleyGrid, p.Glaciers = 12, 0.7
	for _, threads := range []int{1, 5} {
		runtime.GOMAXPROCS(threads)
		var values []any
		for _, wraps := range []bool{false, true} {
			land := newHills(wraps)
			l := land.refined(t, land.survey(t, 97, p), 300, square(300))
			values = append(values, l.Map.Heights, l.Soil.Heights)
		}
		if got, want := checksum(t, values...), "49c4bf16416f588f"; got != want {
			t.Errorf("on %d threads: checksum %s, want %s", threads, got, want)
		}
	}
}

// Rows are read in place where that leaves the kernels room, which depends on how a strip ends.
func TestStripsMayEndAnywhere(t *testing.T) {
	const side = 513
	land := newHills(false)
	s := land.survey(t, 257, strength(1))
	for x := side - 260; x < side-200; x += 3 {
		land.refined(t, s, side, terrain.Region{X: x, Z: 200, Cols: 150, Rows: 2})
	}
}
