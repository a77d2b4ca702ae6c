package terrain

// A Region is a rectangle of a whole map's samples, from column X and row Z on.
// It may reach past the edges of a map that wraps, or has no end.
type Region struct{ X, Z, Cols, Rows int }

// Padded returns the region with a margin of so many samples on each side.
func (r Region) Padded(margin int) Region {
	return Region{r.X - margin, r.Z - margin, r.Cols + 2*margin, r.Rows + 2*margin}
}

// Within returns the samples that are in both regions. Its size is 0 or less if there are none.
func (r Region) Within(other Region) Region {
	x, z := max(r.X, other.X), max(r.Z, other.Z)
	return Region{x, z, min(r.X+r.Cols, other.X+other.Cols) - x, min(r.Z+r.Rows, other.Z+other.Rows) - z}
}

// Contains reports whether all of a part lies in the region.
func (r Region) Contains(part Region) bool { return r.Within(part) == part }

// Of returns a copy of the region's samples of m.
func (r Region) Of(m *Heightmap) *Heightmap { return m.Part(r.X, r.Z, r.Cols, r.Rows) }
