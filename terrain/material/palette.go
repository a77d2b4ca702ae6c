package material

// A Palette gives the materials their colours.
type Palette uint8

// The palettes.
const (
	Temperate Palette = iota
	Desert
	Redrock
	Volcanic
	Lunar
	Alien
)

// Choices returns the names of the palettes.
func (Palette) Choices() []string {
	return []string{"temperate", "desert", "redrock", "volcanic", "lunar", "alien"}
}
