package format

import "fmt"

// Hints say what an elevation file leaves out. A zero field is not given.
type Hints struct {
	Range      [2]float64 `key:"import-range" range:"-1e12..1e12" unit:"m" label:"Height range" help:"The heights that black and white stand for, as MIN,MAX, in a grey picture or a raw file, or that 0 and 1 do in a file of fractions. Without it they are 0 and the height setting."`
	Spacing    [2]float64 `key:"import-spacing" range:"0..1e12" unit:"m" label:"Sample spacing" help:"The distance between the file's columns and between its rows, as X,Z. It overrides what the file says."`
	Size       [2]int     `key:"import-size" range:"0..16385" unit:"samples" label:"Grid size" help:"The columns and rows of a raw file that is not square, as WxH."`
	Crop       Crop       `key:"import-crop" label:"Crop" help:"The part of the file to use, as X,Y,W,H in its samples, counted from 0,0 at the north-west corner. Leave it empty for the whole file."`
	Encoding   Encoding   `key:"import-encoding" label:"Colour encoding" help:"How the colours of a picture stand for heights."`
	Unit       Unit       `key:"import-unit" label:"Height unit" advanced:"true" help:"The unit of the heights in the file. It overrides what the file says."`
	ByteOrder  ByteOrder  `key:"import-byte-order" label:"Byte order" advanced:"true" help:"The byte order of a 16-bit raw file: little for Windows and most tools, big for Mac."`
	SouthFirst bool       `key:"import-south-first" label:"South row first" advanced:"true" help:"Turns the file upside down, for one that starts with its south row, as Unity's raw files do."`
	Terraced   bool       `key:"import-terraced" format1:"true" label:"Keep terraces" advanced:"true" help:"Takes the file's numbers as they are: an 8-bit file keeps its terraces, and with no range, floats from 0 to 1 are metres."`

	// hasSidecar says that a sidecar describes the file, whose floats are then heights.
	hasSidecar bool
	// spacingIsSidecars says that nobody chose Spacing, so it does not overrule the file.
	spacingIsSidecars bool
	// outdatedBy is the sidecar's OutdatedBy.
	outdatedBy string
}

// The keys that errors name.
const (
	keyRange     = "import-range"
	keySpacing   = "import-spacing"
	keySize      = "import-size"
	keyCrop      = "import-crop"
	keyEncoding  = "import-encoding"
	keyUnit      = "import-unit"
	keyByteOrder = "import-byte-order"
)

// An Encoding says how a picture's colours stand for heights.
type Encoding int

// The encodings. AutoEncoding tells them apart by their values, and asks where those leave a doubt.
const (
	AutoEncoding Encoding = iota
	Grey
	TerrainRGB
	Terrarium
)

// Choices names the encodings.
func (Encoding) Choices() []string { return []string{"auto", "grey", "terrain-rgb", "terrarium"} }

func (e Encoding) String() string { return e.Choices()[e] }

// A Unit is the unit of a file's heights.
type Unit int

// The units. AutoUnit is what the file declares, or else metres.
const (
	AutoUnit Unit = iota
	Metres
	Feet
)

// Choices names the units.
func (Unit) Choices() []string { return []string{"auto", "metres", "feet"} }

// A ByteOrder is that of a 16-bit raw file.
type ByteOrder int

// The byte orders. AutoByteOrder is little-endian, but asks about a file that looks big-endian.
const (
	AutoByteOrder ByteOrder = iota
	LittleEndian
	BigEndian
)

// Choices names the byte orders.
func (ByteOrder) Choices() []string { return []string{"auto", "little", "big"} }

func given[T int | float64](pair [2]T) bool { return pair != [2]T{} }

func (h Hints) check() error {
	switch {
	case h.Range[0] > h.Range[1]:
		return fmt.Errorf("%s is %g,%g, but the lower height comes first", keyRange, h.Range[0], h.Range[1])
	case given(h.Spacing) && !(h.Spacing[0] > 0 && h.Spacing[1] > 0):
		return fmt.Errorf("%s is %g,%g, but both must be above 0", keySpacing, h.Spacing[0], h.Spacing[1])
	}
	if err := h.Crop.Validate(); err != nil {
		return fmt.Errorf("%s: %w", keyCrop, err)
	}
	return nil
}
