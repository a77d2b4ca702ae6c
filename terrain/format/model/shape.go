package model

import (
	"encoding/binary"
	"image"
	"math"

	"terrainview/internal/stream"
	"terrainview/terrain"
	"terrainview/terrain/mesh"
)

// An array is a vertex attribute or a list of triangles, which is made as it is written.
type array struct {
	// parts counts the pieces, all of one length, that encode appends.
	parts  int
	encode func(buf []byte, part int) []byte
}

// A shape is the arrays of one mesh. Those that it lacks have no parts.
type shape struct {
	mesh.Size
	low, high                                            [3]float32
	positions, normals, tangents, uvs, colors, triangles array
}

func (o Object) shape() shape {
	switch {
	case o.Grid != nil:
		return gridShape(*o.Grid, o.Textures)
	case o.Merged && o.Copies != nil:
		return mergedShape(o.Mesh, o.Copies)
	}
	return meshShape(o.Mesh, o.Textures)
}

func vectors(all [][3]float32) array {
	return array{len(all), func(buf []byte, i int) []byte { return stream.AppendFloats(buf, all[i][:]) }}
}

func meshShape(model *mesh.Mesh, textures *Textures) shape {
	s := shape{Size: model.Size(), positions: vectors(model.Positions), normals: vectors(model.Normals)}
	s.low, s.high = model.Bounds()
	s.colors = array{len(model.Colors), func(buf []byte, i int) []byte { return appendColor(buf, model.Colors[i]) }}
	s.triangles = array{s.Triangles, func(buf []byte, i int) []byte {
		return appendTriangle(buf, model.Triangles[i], 0)
	}}
	if textures == nil {
		return s
	}
	s.uvs = array{s.Vertices, func(buf []byte, i int) []byte {
		at := textures.Window.Nearest(model.Positions[i])
		return binary.LittleEndian.AppendUint32(buf, textures.uv(at.X, at.Y))
	}}
	if textures.Normal != nil {
		s.tangents = array{s.Vertices, func(buf []byte, i int) []byte {
			// With a fourth part of 1, green points north, which is up in the picture.
			t := mesh.Tangent(model.Normals[i])
			return stream.AppendFloats(buf, []float32{t[0], t[1], t[2], 1})
		}}
	}
	return s
}

// appendColor appends opaque linear light, which needs 16 bits to keep dark colours apart.
func appendColor(buf []byte, color [3]uint8) []byte {
	for _, c := range color {
		buf = binary.LittleEndian.AppendUint16(buf, linearLight[c])
	}
	return binary.LittleEndian.AppendUint16(buf, math.MaxUint16)
}

func appendTriangle(buf []byte, triangle [3]uint32, firstVertex uint32) []byte {
	for _, vertex := range triangle {
		buf = binary.LittleEndian.AppendUint32(buf, firstVertex+vertex)
	}
	return buf
}

const vectorBytes = 12

func putVector(to []byte, v [3]float32) {
	to = to[:vectorBytes]
	binary.LittleEndian.PutUint32(to, math.Float32bits(v[0]))
	binary.LittleEndian.PutUint32(to[4:], math.Float32bits(v[1]))
	binary.LittleEndian.PutUint32(to[8:], math.Float32bits(v[2]))
}

// rowsOf returns an array of rows of a length in bytes, which fill sets.
func rowsOf(rows, length int, fill func(row []byte, z int)) array {
	return array{rows, func(buf []byte, z int) []byte {
		buf, row := stream.Extend(buf, length)
		fill(row, z)
		return buf
	}}
}

// gridShape has the vertices and triangles of [mesh.Grid], and holds none of them.
func gridShape(w mesh.Window, textures *Textures) shape {
	cols, rows := w.Samples.Dx(), w.Samples.Dy()
	s := shape{Size: mesh.GridSize(cols, rows), low: w.Position(0, 0), high: w.Position(cols-1, rows-1)}
	span := w.Map.RangeOf(regionOf(w.Samples), 0)
	s.low[1], s.high[1] = span.Min, span.Max

	easts := make([]float32, cols)
	for x := range cols {
		easts[x] = w.Position(x, 0)[0]
	}
	s.positions = rowsOf(rows, vectorBytes*cols, func(row []byte, z int) {
		south := w.Position(0, z)[2]
		for x, height := range w.Map.Row(w.Samples.Min.Y + z)[w.Samples.Min.X:][:cols] {
			putVector(row[vectorBytes*x:], [3]float32{easts[x], height, south})
		}
	})
	s.normals = rowsOf(rows, vectorBytes*cols, func(row []byte, z int) {
		for x := range cols {
			putVector(row[vectorBytes*x:], w.Map.Normal(w.Samples.Min.X+x, w.Samples.Min.Y+z))
		}
	})
	if textures != nil {
		s.uvs = gridUVs(textures)
	}
	const cellBytes = 24
	s.triangles = rowsOf(rows-1, cellBytes*(cols-1), func(row []byte, z int) {
		for x := range cols - 1 {
			north, south := uint64(z*cols+x), uint64((z+1)*cols+x)
			cell := row[cellBytes*x:][:cellBytes] // two indices at a time
			binary.LittleEndian.PutUint64(cell, north|south<<32)
			binary.LittleEndian.PutUint64(cell[8:], (north+1)|(north+1)<<32)
			binary.LittleEndian.PutUint64(cell[16:], south|(south+1)<<32)
		}
	})
	return s
}

func gridUVs(t *Textures) array {
	const uBits = math.MaxUint16
	us := make([]uint32, t.Window.Samples.Dx())
	for x := range us {
		us[x] = t.uv(x, 0) & uBits
	}
	return rowsOf(t.Window.Samples.Dy(), 4*len(us), func(row []byte, z int) {
		v := t.uv(0, z) &^ uBits
		for x, u := range us {
			binary.LittleEndian.PutUint32(row[4*x:], u|v)
		}
	})
}

func regionOf(r image.Rectangle) terrain.Region {
	return terrain.Region{X: r.Min.X, Z: r.Min.Y, Cols: r.Dx(), Rows: r.Dy()}
}

// mergedShape has all the copies of a mesh, and holds none of them.
func mergedShape(model *mesh.Mesh, copies []Placement) shape {
	n, each := len(copies), model.Size()
	s := shape{Vertices: n * each.Vertices, Triangles: n * each.Triangles}
	s.low, s.high = mergedBounds(model, copies)
	moved := func(all [][3]float32, move func(*transform, [3]float32) [3]float32) array {
		return rowsOf(n, vectorBytes*len(all), func(row []byte, i int) {
			t := copies[i].transform()
			for k, v := range all {
				putVector(row[vectorBytes*k:], move(&t, v))
			}
		})
	}
	s.positions = moved(model.Positions, (*transform).place)
	s.normals = moved(model.Normals, (*transform).turn)
	if model.Colors != nil {
		var colors []byte
		for _, color := range model.Colors {
			colors = appendColor(colors, color)
		}
		s.colors = array{n, func(buf []byte, _ int) []byte { return append(buf, colors...) }}
	}
	s.triangles = array{n, func(buf []byte, i int) []byte {
		for _, triangle := range model.Triangles {
			buf = appendTriangle(buf, triangle, uint32(i*each.Vertices))
		}
		return buf
	}}
	return s
}

func mergedBounds(model *mesh.Mesh, copies []Placement) (low, high [3]float32) {
	low = new(copies[0].transform()).place(model.Positions[0])
	high = low
	for _, p := range copies {
		t := p.transform()
		for _, position := range model.Positions {
			for axis, metres := range t.place(position) {
				low[axis] = min(low[axis], metres)
				high[axis] = max(high[axis], metres)
			}
		}
	}
	return low, high
}
