// Package terrain holds heightmaps, the operations that shape them, and their meshes.
//
// A grid's row 0 is north and its column 0 is west. Positions are in metres
// from the north-west corner, with +X east, +Y up and +Z south.
package terrain

import (
	"math"
	"slices"
)

// MaxSide is the most samples that a heightmap has along one side.
const MaxSide = 16385

// A Heightmap is a grid of heights in metres, at least 2×2. Any number of
// goroutines may read one that nothing writes.
type Heightmap struct {
	// Heights holds column x of row z at Heights[z*Cols+x].
	Heights    []float32
	Cols, Rows int
	// SpacingX and SpacingZ are the metres between columns and between rows.
	SpacingX, SpacingZ float64
	// Wraps says that the map tiles: its last column and row repeat its first.
	Wraps bool
	// Marks is laid out as Heights is, or nil if no sample has a mark. It is
	// never changed once made, so maps may share it.
	Marks []Mark
	// Georeference is nil unless the map is real land whose place is known.
	Georeference *Georeference
}

// NewHeightmap returns a flat map at height 0.
func NewHeightmap(cols, rows int, spacingX, spacingZ float64) *Heightmap {
	heights := make([]float32, cols*rows)
	return &Heightmap{Heights: heights, Cols: cols, Rows: rows, SpacingX: spacingX, SpacingZ: spacingZ}
}

// Clone returns a copy of m with heights of its own.
func (m *Heightmap) Clone() *Heightmap {
	clone := *m
	clone.Heights = slices.Clone(m.Heights)
	return &clone
}

// At returns the height in column x of row z.
func (m *Heightmap) At(x, z int) float32 { return m.Heights[z*m.Cols+x] }

// Row returns row z, sharing m's memory.
func (m *Heightmap) Row(z int) []float32 { return m.Heights[z*m.Cols : (z+1)*m.Cols] }

// Extent returns the map's size in metres, west to east and north to south.
func (m *Heightmap) Extent() (x, z float64) {
	return float64(m.Cols-1) * m.SpacingX, float64(m.Rows-1) * m.SpacingZ
}

// Surface returns the height of the map's mesh at a position in metres, which
// is clamped to the map. Each cell is split from its north-east corner to its
// south-west one.
func (m *Heightmap) Surface(x, z float64) float64 { return m.surfaceAt(x/m.SpacingX, z/m.SpacingZ) }

// surfaceAt is Surface at a position in samples.
func (m *Heightmap) surfaceAt(x, z float64) float64 {
	col, u := locate(x, m.Cols)
	row, v := locate(z, m.Rows)
	northEast, southWest := float64(m.At(col+1, row)), float64(m.At(col, row+1))
	if u+v <= 1 {
		northWest := float64(m.At(col, row))
		return northWest + float64(u*(northEast-northWest)) + float64(v*(southWest-northWest))
	}
	southEast := float64(m.At(col+1, row+1))
	return southEast + float64((1-u)*(southWest-southEast)) + float64((1-v)*(northEast-southEast))
}

// locate splits a position along an axis of n samples into a cell and a fraction of it.
func locate(position float64, n int) (cell int, fraction float64) {
	position = min(max(position, 0), float64(n-1))
	cell = min(int(position), n-2)
	return cell, position - float64(cell)
}

// Gradient returns the rise per metre eastward and southward at a sample, by
// central differences. They are one-sided at the border, unless the map wraps.
func (m *Heightmap) Gradient(x, z int) (east, south float32) {
	x0, x1, cellsX := m.neighbours(x, m.Cols)
	z0, z1, cellsZ := m.neighbours(z, m.Rows)
	return (m.At(x1, z) - m.At(x0, z)) / float32(cellsX*m.SpacingX),
		(m.At(x, z1) - m.At(x, z0)) / float32(cellsZ*m.SpacingZ)
}

// neighbours returns the samples on both sides of i, and the cells between them.
func (m *Heightmap) neighbours(i, n int) (before, after int, cells float64) {
	switch {
	case i > 0 && i < n-1:
		return i - 1, i + 1, 2
	case m.Wraps:
		return n - 2, 1, 2
	case i == 0:
		return 0, 1, 1
	}
	return n - 2, n - 1, 1
}

// Normal returns the upward unit normal at a sample.
func (m *Heightmap) Normal(x, z int) [3]float32 {
	east, south := m.Gradient(x, z)
	up := 1 / float32(math.Sqrt(float64(float32(east*east)+float32(south*south)+1)))
	return [3]float32{-east * up, up, -south * up}
}

// A Range is a closed interval of heights.
type Range struct{ Min, Max float32 }

// Union returns the smallest range that holds both r and other.
func (r Range) Union(other Range) Range {
	return Range{min(r.Min, other.Min), max(r.Max, other.Max)}
}

// Times returns the range of the same heights multiplied by a gain above 0.
func (r Range) Times(gain float32) Range { return Range{float32(r.Min * gain), float32(r.Max * gain)} }

// Range returns the map's lowest and highest heights.
func (m *Heightmap) Range() Range { return RangeOf(m.Heights) }

// RangeOf returns the lowest and highest of some heights, of which there must be one.
func RangeOf(heights []float32) Range { return blockRange(heights, len(heights), 1, 0) }
