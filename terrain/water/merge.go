package water

import (
	"slices"

	"terrainview/terrain"
)

// Merge returns the water of inside where keep holds, and that of outside
// elsewhere. Keep takes metres east and south, and m is the land that the result
// lies on. A nil Water is dry, and neither argument is changed.
//
// A river is cut into the runs of its points that are left, and a run that
// stops short ends OffEdge. A lake's Area is that of the samples left to it.
//
// The result is nil if keep is nil, or either water fails [Water.Check].
func Merge(outside, inside *Water, m *terrain.Heightmap, keep func(x, z float64) bool) *Water {
	if keep == nil || outside.Check(m) != nil || inside.Check(m) != nil {
		return nil
	}
	merged := &Water{Surface: slices.Repeat([]float32{Dry}, len(m.Heights))}
	merged.add(outside, m, func(x, z float64) bool { return !keep(x, z) })
	merged.add(inside, m, keep)
	return merged
}

// add adds the part of from where keep holds.
func (w *Water) add(from *Water, m *terrain.Heightmap, keep func(x, z float64) bool) {
	if from == nil {
		return
	}
	// Samples are counted by their surface, which is all that tells lakes apart.
	all, kept := map[float32]int{}, map[float32]int{}
	for i, surface := range from.Surface {
		if surface == Dry {
			continue
		}
		all[surface]++
		if keep(float64(i%m.Cols)*m.SpacingX, float64(i/m.Cols)*m.SpacingZ) {
			w.Surface[i] = surface
			kept[surface]++
		}
	}
	for _, lake := range from.Lakes {
		if lake.oxbow != nil {
			if middle := lake.oxbow.line[len(lake.oxbow.line)/2].at; keep(middle.X, middle.Y) {
				w.Lakes = append(w.Lakes, lake)
			}
		} else if kept[lake.Level] > 0 {
			lake.Area *= float64(kept[lake.Level]) / float64(all[lake.Level])
			w.Lakes = append(w.Lakes, lake)
		}
	}
	w.Rivers = append(w.Rivers, from.RiversWhere(keep)...)
}

// RiversWhere returns the runs of the rivers where keep holds, as [Merge] cuts them.
func (w *Water) RiversWhere(keep func(x, z float64) bool) (runs []River) {
	for _, river := range w.Rivers {
		runs = append(runs, river.runs(keep)...)
	}
	return runs
}

// runs returns copies of the stretches of r, of two points or more, where keep holds.
func (r River) runs(keep func(x, z float64) bool) []River {
	var runs []River
	for start := 0; start < len(r.Points); {
		end := start
		for end < len(r.Points) && keep(float64(r.Points[end][0]), float64(r.Points[end][2])) {
			end++
		}
		if end-start >= 2 {
			run := River{
				Points: slices.Clone(r.Points[start:end]),
				Widths: slices.Clone(r.Widths[start:end]),
				Ends:   r.Ends,
				silt:   r.silt,
			}
			if start < len(r.stations) {
				run.stations = r.stations[start:min(end, len(r.stations))]
			}
			if end < len(r.Points) {
				run.Ends = OffEdge
			}
			runs = append(runs, run)
		}
		start = end + 1
	}
	return runs
}
