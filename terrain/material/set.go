package material

import "slices"

// A Material is one thing that the ground can be made of.
type Material struct {
	Name string
	// Color is its mean colour.
	Color Color
	// Roughness runs from 0 for a mirror to 1 for no gloss at all.
	Roughness float32
	Surface   Surface
	Splat     Splat
	// Strata is how strongly its colour is banded by height, and Variation how
	// strongly it changes from place to place. Both run from 0 to 1.
	Strata, Variation float32
	// Texture is nil for a material that has none. TextureSize is the metres after which it repeats.
	Texture     *Picture
	TextureSize float64
}

// A Surface is what a material is like from close by.
type Surface uint8

// The surfaces.
const (
	SoilSurface Surface = iota
	GrassSurface
	SandSurface
	ScreeSurface
	RockSurface
	SnowSurface
)

// Choices returns the names of the surfaces.
func (Surface) Choices() []string { return []string{"soil", "grass", "sand", "scree", "rock", "snow"} }

func (s Surface) String() string { return s.Choices()[s] }

// Splat returns the channel that a material with this surface usually counts under.
func (s Surface) Splat() Splat {
	return [...]Splat{GrassSplat, GrassSplat, SandSplat, RockSplat, RockSplat, SnowSplat}[s]
}

// A Splat is one of the four channels of a splat map.
type Splat uint8

// The channels, as red, green, blue and alpha.
const (
	SandSplat Splat = iota
	GrassSplat
	RockSplat
	SnowSplat
)

// Choices returns the names of the channels.
func (Splat) Choices() []string { return []string{"sand", "grass", "rock", "snow"} }

func (s Splat) String() string { return s.Choices()[s] }

// The places of the materials that every palette has. Each lies over those before it.
const (
	Grass = iota
	Heath
	Meadow
	Earth
	ForestFloor
	Silt
	Gravel
	Sand
	Scree
	Rock
	Snow
	Road

	// PaletteSize is how many there are.
	PaletteSize = iota
)

// standard holds the materials but for their colours.
var standard = [PaletteSize]Material{
	Grass:       {Name: "grass", Roughness: 0.9, Surface: GrassSurface, Splat: GrassSplat, Variation: 0.8},
	Heath:       {Name: "heath", Roughness: 0.95, Surface: GrassSurface, Splat: GrassSplat, Variation: 0.7},
	Meadow:      {Name: "meadow", Roughness: 0.8, Surface: GrassSurface, Splat: GrassSplat, Variation: 0.6},
	Earth:       {Name: "earth", Roughness: 0.95, Surface: SoilSurface, Splat: GrassSplat, Variation: 0.4},
	ForestFloor: {Name: "forest-floor", Roughness: 0.95, Surface: SoilSurface, Splat: GrassSplat, Variation: 0.6},
	Silt:        {Name: "silt", Roughness: 0.7, Surface: SoilSurface, Splat: SandSplat, Variation: 0.3},
	Gravel:      {Name: "gravel", Roughness: 0.85, Surface: ScreeSurface, Splat: SandSplat, Variation: 0.3},
	Sand:        {Name: "sand", Roughness: 0.85, Surface: SandSurface, Splat: SandSplat, Variation: 0.15},
	Scree:       {Name: "scree", Roughness: 0.9, Surface: ScreeSurface, Splat: RockSplat, Variation: 0.35},
	Rock:        {Name: "rock", Roughness: 0.75, Surface: RockSurface, Splat: RockSplat, Strata: 0.3, Variation: 0.4},
	Snow:        {Name: "snow", Roughness: 0.45, Surface: SnowSurface, Splat: SnowSplat},
	Road:        {Name: "road", Roughness: 0.85, Surface: SoilSurface, Splat: SandSplat},
}

// A look is how a palette differs from the standard materials.
type look struct {
	// colors are 0xRRGGBB.
	colors [PaletteSize]uint32
	// barren, unless it is grass, takes the place of the surfaces of grass and snow.
	barren Surface
	// strata is that of the rock, and bedding that of the earth, scree and barren ground over it.
	strata, bedding float32
}

var looks = [...]look{
	Temperate: {barren: GrassSurface, strata: 0.3, colors: [...]uint32{
		Grass: 0x5f6c3c, Heath: 0x706e46, Meadow: 0x4b6233, Earth: 0x7d6c50, ForestFloor: 0x3d4a2b, Silt: 0x7f7c64,
		Gravel: 0x9a9486, Sand: 0xcfbf9a, Scree: 0x8d877b, Rock: 0x756c61, Snow: 0xeef1f6, Road: 0xac9a7c,
	}},
	Desert: {barren: SandSurface, strata: 0.5, colors: [...]uint32{
		Grass: 0xd0a26c, Heath: 0xd9ae77, Meadow: 0xc0935f, Earth: 0xc29263, ForestFloor: 0x9a8752, Silt: 0xbfa582,
		Gravel: 0xab9070, Sand: 0xdcbb8a, Scree: 0xc79a68, Rock: 0xbd8d5f, Snow: 0xe0b881, Road: 0x8c7056,
	}},
	Redrock: {barren: SoilSurface, strata: 1, bedding: 0.6, colors: [...]uint32{
		Grass: 0xa67a55, Heath: 0xa37d57, Meadow: 0x8a8052, Earth: 0xa67252, ForestFloor: 0x6a6440, Silt: 0xb89c78,
		Gravel: 0xa58a70, Sand: 0xc7a77c, Scree: 0xa97353, Rock: 0xa47053, Snow: 0xab8560, Road: 0x706056,
	}},
	Volcanic: {barren: GrassSurface, strata: 0.35, colors: [...]uint32{
		Grass: 0x4e6636, Heath: 0x5a5340, Meadow: 0x38582e, Earth: 0x58463a, ForestFloor: 0x2e4026, Silt: 0x4e5250,
		Gravel: 0x5c5854, Sand: 0x5f5a55, Scree: 0x5b4c46, Rock: 0x443f3e, Snow: 0x604a40, Road: 0xa09482,
	}},
	Lunar: {barren: SoilSurface, strata: 0.1, colors: [...]uint32{
		Grass: 0x7d7c7d, Heath: 0x92908e, Meadow: 0x69696d, Earth: 0x8a8886, ForestFloor: 0x606064, Silt: 0x646469,
		Gravel: 0x787779, Sand: 0x6c6c71, Scree: 0x9e9c9a, Rock: 0x8c8b8b, Snow: 0xaaa8a5, Road: 0x48484e,
	}},
	Alien: {barren: GrassSurface, strata: 0.7, colors: [...]uint32{
		Grass: 0xa85c9c, Heath: 0x6656a4, Meadow: 0xcc6c92, Earth: 0x7c4c80, ForestFloor: 0x58306c, Silt: 0x5c5c94,
		Gravel: 0xa890b4, Sand: 0xe4b8c2, Scree: 0x76649a, Rock: 0x54447a, Snow: 0x9cecd8, Road: 0xe8dcaa,
	}},
}

// Materials returns the palette's, at the places that [Grass] and the others name.
func (p Palette) Materials() []Material {
	materials, look := standard, &looks[p]
	for i, hex := range look.colors {
		m := &materials[i]
		m.Color = Color{uint8(hex >> 16), uint8(hex >> 8), uint8(hex)}
		if look.barren != GrassSurface && (m.Surface == GrassSurface || m.Surface == SnowSurface) {
			m.Surface, m.Roughness, m.Variation = look.barren, 0.9, 0.45
		}
	}
	for _, i := range [...]int{Grass, Heath, Earth, Scree, Snow} {
		materials[i].Strata = look.bedding
	}
	materials[Rock].Strata = look.strata
	if p == Volcanic { // whose peaks are cinders
		materials[Snow].Surface, materials[Snow].Roughness = ScreeSurface, 0.95
	}
	return materials[:]
}

// Index returns the place of the material of a name in every palette, or -1.
func Index(name string) int {
	return slices.IndexFunc(standard[:], func(m Material) bool { return m.Name == name })
}
