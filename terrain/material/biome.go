package material

import (
	"slices"
)

// A Biome lends the ground its colour, and chooses the material that suits that.
type Biome struct {
	Color Color
	// IsWooded says that trees cover most of it.
	IsWooded bool
	// IsColored is false for a biome that leaves the ground as it is.
	IsColored bool
}

// typical has colours that biomes of each material are usually given.
var typical = []struct {
	layer int
	color Color
}{
	{Grass, Color{120, 150, 75}}, {Heath, Color{155, 152, 100}}, {Meadow, Color{75, 115, 75}},
	{Earth, Color{140, 110, 80}}, {Sand, Color{212, 188, 140}}, {Scree, Color{150, 145, 135}},
	{Rock, Color{105, 100, 96}}, {Snow, Color{236, 240, 246}},
}

// Material returns the place of the palette's material that the biome is made of.
func (b Biome) Material() int {
	if b.IsWooded {
		return ForestFloor
	}
	distances := make([]int, len(typical))
	for i, t := range typical {
		for channel, level := range t.color {
			gap := int(level) - int(b.Color[channel])
			distances[i] += gap * gap
		}
	}
	return typical[slices.Index(distances, slices.Min(distances))].layer
}

// A biomeTable holds what each place in a legend does to the ground.
type biomeTable struct {
	layers           [256]int
	covers, climates [256]float32
	// colors have red in the lowest byte.
	colors [256]uint32
}

// newBiomeTable returns nil for a land that no biome colours.
func newBiomeTable(land *Land) *biomeTable {
	// A little of the palette's own cover shows through, and with it the lie of the land.
	const cover = 0.8
	if land.Biomes == nil || !slices.ContainsFunc(land.Legend, func(b Biome) bool { return b.IsColored }) {
		return nil
	}
	t := new(biomeTable)
	for i, b := range land.Legend {
		if !b.IsColored {
			continue
		}
		t.layers[i], t.covers[i], t.climates[i] = b.Material(), cover, -1
		t.colors[i] = uint32(b.Color[0]) | uint32(b.Color[1])<<8 | uint32(b.Color[2])<<16
		if t.layers[i] == Snow {
			t.climates[i] = 1
		}
	}
	return t
}

// lookUp sets each value to the table's for the biome at its place.
func lookUp[T any](values []T, table *[256]T, biomes []uint8) {
	for i, biome := range biomes[:len(values)] {
		values[i] = table[biome]
	}
}
