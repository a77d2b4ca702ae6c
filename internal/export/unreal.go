package export

import (
	"fmt"
	"io"
	"math"
	"slices"

	"terrainview/internal/picture"
	"terrainview/terrain/material"
	"terrainview/terrain/world"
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
	project:  unrealProject,
	axes:     func(float64) string { return "X = 100 x, Y = 100 z, Z = 100 y" },
}

// unrealProject returns the files that Unreal gets beyond those of all engines.
func unrealProject(j *Job) (products []product) {
	for layer, name := range materialFiles(j.recipe) {
		weights := mapPicture{
			layout: picture.Gray8,
			paintGround: func(_ *world.World, g *material.Ground, west, z int, pixels []byte) {
				g.Weight(layer, west, z, pixels)
			},
		}.output()
		weights.note = "a material's weight"
		products = append(products, texture(weights, name))
	}
	return slices.Concat(products, j.maskProducts(), unrealSplines.products(j.recipe))
}

var unrealSplines = splineFile{
	unit:  100,
	point: func(x, y, z, _ float64) enginePoint { return enginePoint{x, z, y} },
	wrap:  func(splines []spline) any { return splines },
	note:  "the roads and rivers in Unreal's axes and centimetres, as the rows of a data table",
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
	fmt.Fprintln(to, "Give each material's file to a weight-blended layer.")
	fmt.Fprintln(to, "Or use four: sand.png, grass.png, rock.png and snow.png are their sums.")
	fmt.Fprintln(to, "normal.png has green down, as Unreal expects.")
}
