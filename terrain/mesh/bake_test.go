package mesh

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestSpansHoldJustTheSamplesOfAFace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var f shadedFace
		for i := range f.corners {
			f.corners[i] = image.Pt(random.IntN(12), random.IntN(12))
		}
		box := f.box()
		for z := box.Min.Y; z < box.Max.Y; z++ {
			first, end := f.span(z, box.Min.X, box.Max.X)
			for x := box.Min.X; x < box.Max.X; x++ {
				isInside := min(f.weight(0, x, z), f.weight(1, x, z), f.weight(2, x, z)) >= 0
				if isInside != (x >= first && x < end) {
					t.Fatalf("row %d of %v spans %d to %d, which is wrong at %d", z, f.corners, first, end, x)
				}
			}
		}
	}
}
