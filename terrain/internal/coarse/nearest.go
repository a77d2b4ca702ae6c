package coarse

import (
	"math"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// A Source is a place from which distances are measured.
type Source struct {
	// East and South are the metres to it from a sample.
	East, South float32
	// Value is whatever it has to tell the samples around it.
	Value float32
}

// Nowhere is the Source of a sample that has none. It is further than any map is wide.
var Nowhere = Source{East: math.MaxInt64}

// Distance returns the metres to the source.
func (s Source) Distance() float32 { return num.Sqrt(s.square()) }

func (s Source) square() float32 { return num.Mul(s.East, s.East) + num.Mul(s.South, s.South) }

// Spread gives each sample of m the nearest of the sources that the samples
// have, by Danielsson's sweeps. Those are wrong by a fraction of a cell at most.
func Spread(m *terrain.Heightmap, sources []Source) {
	laps := 1
	if m.Wraps {
		laps = 2
	}
	for range laps {
		sweep(m, sources, 1)
		sweep(m, sources, -1)
	}
	if m.Wraps {
		copy(sources[(m.Rows-1)*m.Cols:], sources[:m.Cols])
		for z := range m.Rows {
			sources[(z+1)*m.Cols-1] = sources[z*m.Cols]
		}
	}
}

// sweep hands sources on from row to row, southward if way is 1 and northward if it is -1.
func sweep(m *terrain.Heightmap, sources []Source, way int) {
	east, south := float32(m.SpacingX), float32(float64(way)*m.SpacingZ)
	for i := range m.Rows {
		z := i
		if way < 0 {
			z = m.Rows - 1 - i
		}
		row := sources[z*m.Cols:][:m.Cols]
		if i > 0 || m.Wraps {
			for x, s := range sources[Index(z-way, m.Rows, m.Wraps)*m.Cols:][:m.Cols] {
				row[x].offer(s, 0, -south)
			}
		}
		for x := 1; x < m.Cols; x++ {
			row[x].offer(row[x-1], -east, 0)
		}
		for x := m.Cols - 2; x >= 0; x-- {
			row[x].offer(row[x+1], east, 0)
		}
		if m.Wraps {
			row[0].offer(row[m.Cols-1], 0, 0)
			row[m.Cols-1] = row[0]
		}
	}
}

// offer takes the source of a sample that lies so many metres away, if that is nearer.
func (s *Source) offer(other Source, east, south float32) {
	other.East += east
	other.South += south
	if other.square() < s.square() {
		*s = other
	}
}
