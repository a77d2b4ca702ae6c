package godot

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"

	"terrainview/terrain/mesh"
)

// A dictionary is Godot's Dictionary. Its values are of the types that [encoder.variant] lists.
type dictionary map[string]any

// The tags of the values in a binary resource, from Godot's core/io/resource_format_binary.cpp.
const (
	tagBool       = 2
	tagInt        = 3
	tagString     = 5
	tagVector3    = 12
	tagDictionary = 26
	tagArray      = 30
	tagBytes      = 31
	tagInts       = 32
	tagFloats     = 33
	tagVector3s   = 35
	tagColors     = 36
	tagDouble     = 41
)

// writeResource writes a binary Resource whose metadata "content" is a dictionary. Godot loads its arrays
// as they lie, and packs it into an exported game with the scene that names it, as it would not a plain file.
func writeResource(to io.Writer, content dictionary) error {
	const (
		magic, class, property, path = "RSRC", "Resource", "metadata/content", "local://1"
		major, minor, format         = 4, 0, 4
		// unusedBytes hold the offset of import data, the flags, the UID and 11 reserved words.
		unusedBytes = 8 + 4 + 8 + 11*4
	)
	e := encoder{bufio.NewWriterSize(to, 1<<16)}
	e.bytes([]byte(magic))
	e.words(0, 0, major, minor, format) // little-endian, with 32-bit reals
	e.text(class)
	e.bytes(make([]byte, unusedBytes))
	e.words(1) // names of properties
	e.text(property)
	e.words(0, 1) // other files, and resources in this one
	e.text(path)
	e.words(e.to.Buffered()+8, 0) // the resource's offset, in 64 bits

	e.text(class)
	e.words(1, 0) // its properties, and the first one's name
	e.variant(content)
	e.bytes([]byte(magic))
	return e.to.Flush()
}

// An encoder writes the parts of a binary resource. Its writer keeps the first error until it is flushed.
type encoder struct{ to *bufio.Writer }

func (e encoder) bytes(data []byte) { _, _ = e.to.Write(data) }

func (e encoder) numbers(data any) { _ = binary.Write(e.to, binary.LittleEndian, data) }

func (e encoder) words(words ...int) {
	for _, word := range words {
		e.bytes(binary.LittleEndian.AppendUint32(e.to.AvailableBuffer(), uint32(word)))
	}
}

func (e encoder) text(s string) {
	s = validText(s)
	e.words(len(s) + 1)
	e.bytes(append([]byte(s), 0))
}

func (e encoder) variant(value any) {
	switch v := value.(type) {
	case bool:
		e.words(tagBool)
		e.numbers([4]bool{v})
	case int:
		e.words(tagInt, v)
	case float64:
		e.words(tagDouble)
		e.numbers(v)
	case string:
		e.words(tagString)
		e.text(v)
	case [3]float32:
		e.words(tagVector3)
		e.numbers(v)
	case dictionary:
		e.words(tagDictionary, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			e.variant(key)
			e.variant(v[key])
		}
	case []any:
		e.words(tagArray, len(v))
		for _, item := range v {
			e.variant(item)
		}
	case []byte:
		e.words(tagBytes, len(v))
		e.bytes(v)
		e.bytes(make([]byte, -len(v)&3))
	case []int32:
		e.words(tagInts, len(v))
		e.numbers(v)
	case []float32:
		e.words(tagFloats, len(v))
		for run := range slices.Chunk(v, 1<<14) {
			e.numbers(run)
		}
	case [][3]float32:
		e.words(tagVector3s, len(v))
		for _, vector := range v {
			e.numbers(vector[:])
		}
	case [][3]uint8:
		e.words(tagColors, len(v))
		for _, c := range v {
			e.numbers([]float32{float32(c[0]) / 255, float32(c[1]) / 255, float32(c[2]) / 255, 1})
		}
	default:
		panic(fmt.Sprintf("godot: a resource cannot hold a %T", value))
	}
}

// meshArrays returns what terrain_parts.gd makes a mesh of.
func meshArrays(m *mesh.Mesh) dictionary {
	indices := make([]int32, 0, 3*len(m.Triangles))
	for _, t := range m.Triangles {
		indices = append(indices, int32(t[0]), int32(t[2]), int32(t[1])) // Godot's front faces run clockwise
	}
	return dictionary{"positions": m.Positions, "normals": m.Normals, "colors": m.Colors, "indices": indices}
}
