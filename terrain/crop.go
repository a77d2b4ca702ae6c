package terrain

// Crop keeps cols×rows samples from column x and row z on. The heights stay in the same memory.
func (m *Heightmap) Crop(x, z, cols, rows int) { m.CopyPart(m, x, z, cols, rows) }

// Part returns a copy of cols×rows samples from column x and row z on.
func (m *Heightmap) Part(x, z, cols, rows int) *Heightmap {
	part := NewHeightmap(cols, rows, 0, 0)
	m.CopyPart(part, x, z, cols, rows)
	return part
}

// CopyPart is Part into a map whose heights have room for it, which may be m itself.
func (m *Heightmap) CopyPart(to *Heightmap, x, z, cols, rows int) {
	part := Heightmap{Cols: cols, Rows: rows, SpacingX: m.SpacingX, SpacingZ: m.SpacingZ}
	part.Heights = copyPart(to.Heights[:cols*rows], m.Heights[z*m.Cols+x:], cols, m.Cols)
	if m.Marks != nil {
		part.Marks = copyPart(make([]Mark, cols*rows), m.Marks[z*m.Cols+x:], cols, m.Cols)
	}
	part.Georeference = m.Georeference.Resampled(m.Cols, m.Rows).Part(x, z, cols, rows)
	*to = part
}

// copyPart fills part, whose rows are cols long, from rows that start stride apart.
func copyPart[T any](part, from []T, cols, stride int) []T {
	for row := range len(part) / cols {
		copy(part[row*cols:], from[row*stride:][:cols])
	}
	return part
}

// Crop cuts a map that covers the frame down to a part, as [Frame.Cropped] does.
func (f Frame) Crop(m *Heightmap, part Region) {
	if f.Region().Contains(part) {
		m.Crop(part.X-f.X.First, part.Z-f.Z.First, part.Cols, part.Rows)
		return
	}
	m.Heights, m.Marks = f.Cropped(m.Heights, part), f.Cropped(m.Marks, part)
	m.Cols, m.Rows, m.Wraps = part.Cols, part.Rows, false
}

// Cropped returns a part of values, which is nil or has one for each of the frame's samples, and may be overwritten.
// The part may reach past a frame that is all of a map that wraps.
func (f Frame) Cropped[T any](values []T, part Region) []T {
	if values == nil {
		return nil
	}
	cols := f.X.Count
	if f.Region().Contains(part) {
		first := (part.Z-f.Z.First)*cols + part.X - f.X.First
		return copyPart(values[:part.Cols*part.Rows], values[first:], part.Cols, cols)
	}
	f.X.First, f.X.Count = part.X, part.Cols
	f.Z.First, f.Z.Count = part.Z, part.Rows
	across, down := f.Indices()
	cropped := make([]T, 0, part.Cols*part.Rows)
	for _, z := range down {
		for _, x := range across {
			cropped = append(cropped, values[z*cols+x])
		}
	}
	return cropped
}
