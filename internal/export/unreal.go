package export

import (
	"fmt"
	"io"
	"math"

	"terrainview/terrain/material"
)

var unreal = engine{
	heights: png16,
	pictures: []product{
		texture(normalMap(greenSouth), "normal"),
		splatChannel(material.SandSplat), splatChannel(material.GrassSplat),
		splatChannel(material.RockSplat), splatChannel(material.SnowSplat),
	},
	sides: []int{127, 253, 505, 1009, 2017, 4033, 8129},
	shortSide: func(side int, ratio float64) int {
		component := 2 * unrealSection(side)
		return component*max(int(math.Round(ratio*float64((side-1)/component))), 1) + 1
	},
	instruct: instructUnreal,
	axes:     func(float64) string { return "X = 100 x, Y = 100 z, Z = 100 y" },
}

// unrealSection returns the quads along a section. A component is 2×2 sections.
func unrealSection(side int) int {
	if side > 4033 {
		return 127
	}
	return 63
}

func instructUnreal(to io.Writer, l landscape) {
	// At a Z scale of 1 the levels span 512 cm, with the middle one at the landscape's own height.
	const centimetres, levelSpan = 100, 512
	cols, rows, width, depth := l.tileSize()
	section := unrealSection(max(cols, rows))
	fmt.Fprintf(to, `Unreal 5: in Landscape mode, choose Manage > New > Import from File.
  Scale                   X %.10g  Y %.10g  Z %.10g
  Section Size            %d x %[4]d Quads
  Sections Per Component  2 x 2
  Number of Components    %d x %d
  Overall Resolution      %d x %d
`, centimetres*l.spacingX, centimetres*l.spacingZ, centimetres*(l.high-l.low)/levelSpan,
		section, (cols-1)/(2*section), (rows-1)/(2*section), cols, rows)
	// The dialog's Location is the landscape's centre.
	l.eachTile(func(name string, column, row float64) {
		fmt.Fprintf(to, "  Heightmap File          heights%s.png\n", name)
		fmt.Fprintf(to, "  Location                X %.10g  Y %.10g  Z %.10g\n",
			centimetres*(column+0.5)*width, centimetres*(row+0.5)*depth, centimetres*(l.low+l.high)/2)
	})
	fmt.Fprintln(to, "Give sand.png, grass.png, rock.png and snow.png to four weight-blended layers.")
	fmt.Fprintln(to, "normal.png has green down, as Unreal expects.")
}
