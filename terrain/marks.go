package terrain

// A Mark says, in bits, what a sample's height cannot.
type Mark uint8

const (
	// Outside marks a sample for which there is no data: a void that reaches
	// the map's edge. Its height is made up, but finite and in step with the
	// land beside it. Outside alone is open sea. With Dry, it is nothing at all.
	Outside Mark = 1 << iota
	// Dry marks a sample that the sea does not reach, however low it is.
	Dry
)

// Mark returns the marks of the sample at Heights[i].
func (m *Heightmap) Mark(i int) Mark {
	if m.Marks == nil {
		return 0
	}
	return m.Marks[i]
}

// IsOutside reports whether there is no data for sample i.
func (m *Heightmap) IsOutside(i int) bool { return m.Mark(i)&Outside != 0 }

// IsLeftOut reports whether sample i is outside, and not even sea.
func (m *Heightmap) IsLeftOut(i int) bool { return m.Mark(i) == Outside|Dry }

// UnderSea reports whether a sea at the given level covers sample i.
func (m *Heightmap) UnderSea(i int, level float32) bool {
	return m.Heights[i] <= level && m.Mark(i)&Dry == 0
}

// ResampleMarks returns the marks that [ResamplePart] gives. A sample has those
// of the nearest old one. On the map it is also Dry if it lies in a cell with a
// dry corner, so that no water shows on the banks of a dry basin.
func (m *Heightmap) ResampleMarks(alongX, alongZ Stretch) []Mark {
	if m.Marks == nil {
		return nil
	}
	cols := alongX.Count
	marks := make([]Mark, cols*alongZ.Count)
	across := alongX.markTaps(m.Cols)
	for z, down := range alongZ.markTaps(m.Rows) {
		near, far, out := m.Marks[down.near*m.Cols:], m.Marks[down.far*m.Cols:], marks[z*cols:]
		for x, tap := range across {
			out[x] = near[tap.near]
			if out[x] == 0 && (near[tap.far] == Dry || far[tap.near] == Dry || far[tap.far] == Dry) {
				out[x] = Dry
			}
		}
	}
	return marks
}

// A markTap is the old samples on both sides of a new one, or twice the one that it lies on.
type markTap struct{ near, far int }

// markTaps returns the taps into so many old samples.
func (s Stretch) markTaps(samples int) []markTap {
	taps := make([]markTap, s.Count)
	for i := range taps {
		cell, parts := s.locate(i)
		next := min(max(cell+1-s.Start, 0), samples-1)
		cell = min(max(cell-s.Start, 0), samples-1)
		switch {
		case parts == 0:
			taps[i] = markTap{cell, cell}
		case 2*parts <= s.To-1:
			taps[i] = markTap{cell, next}
		default:
			taps[i] = markTap{next, cell}
		}
	}
	return taps
}
