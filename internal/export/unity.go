package export

import (
	"fmt"
	"io"
	"math/bits"

	"terrainview/terrain/format"
	"terrainview/terrain/material"
)

var unity = engine{
	heights: r16(".raw", format.SouthFirst),
	pictures: []product{
		texture(normalMap(greenNorth), "normal"), texture(unityWeights((*material.Ground).Splat), "splat"),
	},
	sides: []int{33, 65, 129, 257, 513, 1025, 2049, 4097},
	// The grid is square even where the land is not.
	shortSide: func(side int, _ float64) int { return side },
	instruct:  instructUnity,
	project:   unityProject,
	axes:      func(depth float64) string { return fmt.Sprintf("X = x, Y = y, Z = %.10g - z", depth) },
}

// unityPosition returns a tile's south-west corner, from which Unity's Z runs north.
func unityPosition(l landscape, tile int) enginePoint {
	_, _, width, depth := l.tileSize()
	return enginePoint{float64(tile%l.n) * width, l.low, float64(l.n-1-tile/l.n) * depth}
}

func instructUnity(to io.Writer, l landscape) {
	cols, _, width, depth := l.tileSize()
	fmt.Fprintf(to, `Unity: put this folder under Assets, and choose it under Tools > terrainview.
TerrainviewImporter.cs then builds the terrain, its layers and its trees.
Or by hand, add a Terrain, and choose Terrain Settings > Import Raw.
  Depth            Bit 16
  Resolution       %d
  Byte Order       Windows
  Flip Vertically  off
  Terrain Size     X %.10g  Y %.10g  Z %.10g  (width, height, length)
`, cols, width, l.high-l.low, depth)
	for tile := range l.count() {
		at := unityPosition(l, tile)
		fmt.Fprintf(to, "  File             heights%s.raw\n", engineTileName(l.tiling, tile))
		fmt.Fprintf(to, "  Position         X %.10g  Y %.10g  Z %.10g\n", at.X, at.Y, at.Z)
	}
	if bits.OnesCount(uint(l.n)) > 1 {
		fmt.Fprintln(to, "The Terrain Toolbox takes a split only if it is a power of two. The script takes any.")
	}
	fmt.Fprintln(to, "splat.png sums the materials as sand (R), grass (G), rock (B) and snow (A). Turn its sRGB off.")
	fmt.Fprintln(to, "normal.png has green up, as Unity expects.")
}
