package material

import (
	"context"
	"encoding/binary"
	"image"
	"math"

	"terrainview/internal/parallel"
)

// An Atlas is all that a renderer needs of some ground. The corner pixels of its pictures are the ground's corners.
type Atlas struct {
	Materials []Material
	// Color has the weight of the floor under trees as its alpha. Wooded biomes do not count in that.
	Color *image.NRGBA
	// Weights has one picture for each sheet.
	Weights []*image.NRGBA
	// HasTrees is false if that alpha is sure to be 0 all over.
	HasTrees bool
}

// Atlas returns that of all the Bounds, which its pictures also have. If those are more than
// maxSide along a side, the pictures have only some of the samples. It works on all cores.
func (g *Ground) Atlas(ctx context.Context, maxSide int) (*Atlas, error) {
	b := g.Bounds
	size := image.Rect(0, 0, min(b.Dx(), maxSide), min(b.Dy(), maxSide)).Add(b.Min)
	a := &Atlas{Color: image.NewNRGBA(size), HasTrees: g.land.Forest != nil}
	for _, layer := range g.Layers {
		a.Materials = append(a.Materials, layer.Material)
	}
	for range Sheets(len(g.Layers)) {
		a.Weights = append(a.Weights, image.NewNRGBA(size))
	}
	sampleOf := func(pixel, pixels, samples int) int { return pixel * (samples - 1) / max(pixels-1, 1) }
	columns := make([]int, size.Dx())
	for x := range columns {
		columns[x] = sampleOf(x, size.Dx(), b.Dx())
	}
	return a, parallel.Rows(ctx, size.Dy(), b.Dx(), func(lo, hi int) {
		for y := lo; y < hi; y++ {
			g.fillRow(a, b.Min.Y+y, b.Min.Y+sampleOf(y, size.Dy(), b.Dy()), columns)
		}
	})
}

// Pictures returns the Atlas that has a pixel for each sample.
func (g *Ground) Pictures(ctx context.Context) (*Atlas, error) { return g.Atlas(ctx, math.MaxInt) }

// fillRow fills row y of an atlas from some columns of the Bounds in row z.
func (g *Ground) fillRow(a *Atlas, y, z int, columns []int) {
	first, west := 0, g.Bounds.Min.X
	g.eachBatch(west, z, g.Bounds.Dx(), func(w *worker, start int) {
		end := first
		for end < len(columns) && columns[end] < start+w.n {
			end++
		}
		put := func(to *image.NRGBA, words []uint32) {
			pixels := to.Pix[to.PixOffset(west+first, y):]
			for i, column := range columns[first:end] {
				binary.LittleEndian.PutUint32(pixels[4*i:], words[column-start])
			}
		}
		put(a.Color, w.colors())
		for sheet, weights := range a.Weights {
			put(weights, w.weights(sheetUnits(sheet)))
		}
		floors := a.Weights[ForestFloor/4].Pix
		for x := first; x < end; x++ {
			at, trees := a.Color.PixOffset(west+x, y), uint8(whole*w.covers[ForestFloor][columns[x]-start])
			a.Color.Pix[at+3] = min(floors[at+ForestFloor%4], trees)
		}
		first = end
	})
}
