package step

import (
	"context"

	"terrainview/internal/parallel"
	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// The hollows that are too small for an overview are looked for at these many samples around.
const (
	nearHollow = 2
	farHollow  = 8
)

// surveyOcclusion returns the share of the sky that the horizon hides, looking eight ways.
func surveyOcclusion(ctx context.Context, _ Site, _ *Land, m *terrain.Heightmap) (overview, error) {
	ways := [...][2]int{{2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {2, -1}}
	// Distances are for the full overview, so that a coarser map looks as far.
	distances := [...]int{1, 2, 4, 7, 12, 20}
	cells := max(m.Cols, m.Rows) - 1
	hidden, horizon := coarse.Like(m), coarse.Like(m)
	for _, way := range ways {
		clear(horizon.Heights)
		for _, distance := range distances {
			steps := max(distance*cells/(overviewSide-1), 1)
			raiseHorizon(horizon, m, way[0]*steps, way[1]*steps)
		}
		for i, rise := range horizon.Heights {
			hidden.Heights[i] += num.Mul(rise/num.Hypot(rise, 1), 1.0/float32(len(ways)))
		}
	}
	return overview{share: hidden}, ctx.Err()
}

// raiseHorizon raises each of its slopes to that toward the ground so many samples east and south.
func raiseHorizon(horizon, m *terrain.Heightmap, east, south int) {
	perMetre := 1 / num.Hypot(float32(float64(east)*m.SpacingX), float32(float64(south)*m.SpacingZ))
	cols := coarse.Shifted(m.Cols, east, m.Wraps)
	for z := range m.Rows {
		slopes, here, there := horizon.Row(z), m.Row(z), m.Row(coarse.Index(z+south, m.Rows, m.Wraps))
		for x, col := range cols {
			slopes[x] = max(slopes[x], (there[col]-here[x])*perMetre)
		}
	}
}

// fillOcclusion adds the map's own hollows to what the far horizon hides, and takes off its knolls.
func fillOcclusion(ctx context.Context, site Site, land *Land, far overview) error {
	m := land.Map
	reader := far.reader(site)
	scales := [...]hollows{newHollows(m, nearHollow), newHollows(m, farHollow)}
	return parallel.Rows(ctx, m.Rows, m.Cols, func(lo, hi int) {
		for z := lo; z < hi; z++ {
			row := land.Raster.Row(z)
			if far.share != nil {
				reader.Row(row, far.share, z)
			}
			for i := range scales {
				scales[i].addTo(row, z)
			}
			for x, hidden := range row {
				row[x] = min(max(hidden, 0), 1)
			}
		}
	})
}

// hollows measures how steeply the ground rises on all sides of a sample, at one distance.
type hollows struct {
	m      *terrain.Heightmap
	radius int
	cols   [][2]int32
}

func newHollows(m *terrain.Heightmap, radius int) hollows {
	h := hollows{m, radius, make([][2]int32, m.Cols)}
	for x := range h.cols {
		h.cols[x] = h.sides(x, m.Cols)
	}
	return h
}

// sides returns the samples on either side of one. Beside an edge, where a slope would pass for a hollow, both are it.
func (h *hollows) sides(i, samples int) [2]int32 {
	wraps := h.m.Wraps
	if !wraps && (i < h.radius || i+h.radius >= samples) {
		return [2]int32{int32(i), int32(i)}
	}
	return [2]int32{int32(coarse.Index(i-h.radius, samples, wraps)), int32(coarse.Index(i+h.radius, samples, wraps))}
}

// addTo adds about the share of the sky that this hides to each value of row z.
func (h *hollows) addTo(row []float32, z int) {
	const gain = 0.25 / 4 // for each of four sides
	m, rows := h.m, h.sides(z, h.m.Rows)
	across, down := float32(gain/(float64(h.radius)*m.SpacingX)), float32(gain/(float64(h.radius)*m.SpacingZ))
	north, here, south := m.Row(int(rows[0])), m.Row(z), m.Row(int(rows[1]))
	for x, cols := range h.cols {
		twice := here[x] + here[x]
		row[x] += num.Mul(here[cols[0]]+here[cols[1]]-twice, across) + num.Mul(north[x]+south[x]-twice, down)
	}
}
