// Saltation blows beds of sand into dunes, and writes those that package dune embeds.
//
// The wind carries more over high ground and up slopes, takes a few cells to make up its load, and
// drops it in the shadow behind a brink, from where it avalanches. Nothing else gives dunes their shape.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
)

// These are as package dune reads them.
const (
	side          = 384
	levelsPerCell = 22
)

func main() {
	for i, depth := range []float32{-0.3, 0.6, 1.8, 4} {
		b := newBed(side, depth, uint64(i))
		b.shape(750)
		levels := make([]byte, 0, side*side)
		for z := range side {
			for x := range side {
				levels = append(levels, byte(min(math.Round(float64(b.column(b.sand, x)[z])*levelsPerCell), 255)))
			}
		}
		if err := os.WriteFile(fmt.Sprintf("beds/%d.r8", i), levels, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
