package erosion

// The fine levels never hold a whole grid. Each stage makes rows of a strip as the next one asks for them,
// and keeps the last few. So all the work stays in the processor's cache.

const (
	// vector is the most samples that a kernel works on at once.
	vector = 16
	// lead is how many values come before the first column of a row, and trail how many after the last.
	lead, trail = vector, 2 * vector

	// How many rows a stage keeps: for the next stage, for the rest of a round, or for the rest of the level.
	brief, lasting, longest = 4, 16, 64
)

// A field returns one row of a strip. That is good until the field has been asked for as many others as it keeps.
type field func(z int) []float32

// around returns a row with its neighbours.
func (f field) around(z int) stencil { return stencil{f(z - 1), f(z), f(z + 1)} }

// An arena hands out the rows of one strip after another, from memory that it keeps.
type arena struct {
	slabs [][]float32
	// The rows in use end at this place in this slab.
	slab, used int
}

func (a *arena) reset() { a.slab, a.used = 0, 0 }

// row returns a row of count columns, with any values.
func (a *arena) row(count int) []float32 {
	const slabSize = 1 << 16
	size := lead + count + trail
	if a.used+size > slabSize {
		a.slab++
		a.used = 0
	}
	if a.slab == len(a.slabs) {
		a.slabs = append(a.slabs, make([]float32, slabSize))
	}
	a.used += size
	return a.slabs[a.slab][a.used-size : a.used : a.used]
}

// A strip is count columns of one level, from the column first on. The count is a multiple of vector.
type strip struct {
	*arena
	first, count int
	// top is the row at which new stages start. Those before it have any values.
	top int
}

// stage returns the fields whose rows fill makes together, each once and in order.
func (s strip) stage(fields, kept int, fill func(z int, out [][]float32)) []field {
	rows := make([][]float32, kept*fields)
	for i := range rows {
		rows[i] = s.row(s.count)
	}
	next := s.top
	all := make([]field, fields)
	for i := range all {
		all[i] = func(z int) []float32 {
			for ; next <= z; next++ {
				fill(next, rows[next&(kept-1)*fields:][:fields])
			}
			if z < next-kept && z >= s.top {
				panic("erosion: a stage keeps too few rows")
			}
			return rows[z&(kept-1)*fields+i]
		}
	}
	return all
}

// field is stage for one field.
func (s strip) field(kept int, fill func(z int, out []float32)) field {
	return s.stage(1, kept, func(z int, out [][]float32) { fill(z, out[0]) })[0]
}

// constant returns a field with one value everywhere.
func (s strip) constant(value float32) field {
	row := s.row(s.count)
	for i := range row {
		row[i] = value
	}
	return func(int) []float32 { return row }
}

// padded returns the strip with a margin of so many samples, and whole vectors in each row.
func (s strip) padded(margin int) strip {
	return strip{s.arena, s.first - margin, wholeVectors(s.count + 2*margin), s.top - margin}
}

func wholeVectors(count int) int { return (count + vector - 1) &^ (vector - 1) }
