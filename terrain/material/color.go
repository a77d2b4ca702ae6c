package material

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// A Color is red, green and blue in sRGB. As text it is "#rrggbb".
type Color [3]uint8

// MarshalText implements [encoding.TextMarshaler].
func (c Color) MarshalText() ([]byte, error) { return hex.AppendEncode([]byte{'#'}, c[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. The # may be left out.
func (c *Color) UnmarshalText(text []byte) error {
	channels, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(channels) != len(c) {
		return fmt.Errorf("%q is not a colour such as #4a7f3c", text)
	}
	copy(c[:], channels)
	return nil
}

// An AutoColor is a Color or else, as its zero value, "auto".
type AutoColor struct {
	Color   Color
	IsGiven bool
}

// Given returns c as an AutoColor.
func (c Color) Given() AutoColor { return AutoColor{c, true} }

// Or returns the colour if it is given, and otherwise another.
func (c AutoColor) Or(auto Color) Color {
	if c.IsGiven {
		return c.Color
	}
	return auto
}

// MarshalText implements [encoding.TextMarshaler].
func (c AutoColor) MarshalText() ([]byte, error) {
	if !c.IsGiven {
		return []byte("auto"), nil
	}
	return c.Color.MarshalText()
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *AutoColor) UnmarshalText(text []byte) error {
	*c = AutoColor{IsGiven: !strings.EqualFold(string(text), "auto")}
	if !c.IsGiven {
		return nil
	}
	return c.Color.UnmarshalText(text)
}

// Mix returns the colour that is the share t, from 0 to 1, of the way from c to other.
func (c Color) Mix(other Color, t float32) Color { return c.rgb().mix(other.rgb(), t).color() }

// An rgb is a Color that is still being mixed. Unlike an array, it stays in registers.
type rgb struct{ r, g, b float32 }

func (c Color) rgb() rgb { return rgb{float32(c[0]), float32(c[1]), float32(c[2])} }

func (c rgb) color() (rounded Color) {
	c.store(&rounded)
	return rounded
}

func (c rgb) store(to *Color) { to[0], to[1], to[2] = uint8(c.r+0.5), uint8(c.g+0.5), uint8(c.b+0.5) }

func (c rgb) mix(other rgb, t float32) rgb {
	return rgb{c.r + float32(t*(other.r-c.r)), c.g + float32(t*(other.g-c.g)), c.b + float32(t*(other.b-c.b))}
}
