package material

import (
	"cmp"
	"slices"
	"testing"

	"terrainview/terrain"
)

func TestEveryPaletteHasANameAndEveryRampRises(t *testing.T) {
	if names := Temperate.Choices(); len(names) != len(looks) {
		t.Fatalf("%d palettes have %d names", len(looks), len(names))
	}
	for _, r := range []Ramp{HeightRamp, SlopeRamp, FlowRamp} {
		if !slices.IsSortedFunc(r, func(a, b Stop) int { return cmp.Compare(a.At, b.At) }) {
			t.Errorf("%v does not rise", r)
		}
	}
}

func TestRampBlendsAndHoldsItsEnds(t *testing.T) {
	r := Ramp{{0, Color{0, 100, 200}}, {2, Color{100, 100, 0}}}
	for x, want := range map[float32]Color{
		-5: r[0].Color, 0: r[0].Color, 0.5: {25, 100, 150}, 2: r[1].Color, 9: r[1].Color,
	} {
		if got := r.At(x); got != want {
			t.Errorf("at %v: got %v, want %v", x, got, want)
		}
	}
}

func TestColorText(t *testing.T) {
	want := Color{0x4a, 0x7f, 0x0c}
	if text, _ := want.MarshalText(); string(text) != "#4a7f0c" {
		t.Errorf("got %s", text)
	}
	for text, valid := range map[string]bool{
		"#4a7f0c": true, "4A7F0C": true, "": false, "#fff": false, "#4a7f0c00": false, "green!": false,
	} {
		var c Color
		if err := c.UnmarshalText([]byte(text)); (err == nil) != valid || valid != (c == want) {
			t.Errorf("%q gives %v, and the error %v", text, c, err)
		}
	}
}

func TestLevels(t *testing.T) {
	l := Levels{Sea: 100, Top: 300, Exaggeration: 2}
	if got := l.Elevation(150); got != 0.25 {
		t.Errorf("the elevation is %v", got)
	}
	for _, l := range []Levels{{}, {Sea: 50, Top: -50}} {
		if !(l.Span() > 0) {
			t.Errorf("%+v spans %v", l, l.Span())
		}
	}
}

func TestFlowScale(t *testing.T) {
	m := terrain.NewHeightmap(2, 2, 10, 5)
	for area, want := range map[float32]float32{0: 0, 50: 0, 100: 0.5, 200: 1, 1e9: 1} {
		if got := FlowScale(m)(area); got != want {
			t.Errorf("%v m² is %v, want %v", area, got, want)
		}
	}
}
