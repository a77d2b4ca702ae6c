package export

import (
	"image"
	"math/bits"

	"terrainview/internal/picture"
)

// textureSize returns the powers of two that hold a grid of cols×rows samples, but for one row and one column.
func textureSize(cols, rows int) image.Point {
	side := func(samples int) int { return max(1<<bits.Len(uint(samples-2)), 2) }
	return image.Pt(side(cols), side(rows))
}

// nearestSample returns the one of some samples that is nearest to pixel i, where the first and last of both meet.
func nearestSample(i, pixels, samples int) int {
	return (2*i*(samples-1) + pixels - 1) / (2 * (pixels - 1))
}

// stretched returns a picture at a size of at least 2×2. Each pixel is the nearest of the old ones, so weights
// still add up, and the edges, which tiles share, are as they were.
func stretched(old picture.Rows, size image.Point) picture.Rows {
	// A run is pixels that follow one another in both pictures.
	type run struct{ from, to, length int }
	var runs []run
	for x := range size.X {
		from := nearestSample(x, size.X, old.Width)
		if last := len(runs) - 1; last >= 0 && runs[last].from+runs[last].length == from {
			runs[last].length++
		} else {
			runs = append(runs, run{from, x, 1})
		}
	}
	return picture.Rows{Width: size.X, Height: size.Y, Layout: old.Layout, Row: func(y int, pixels []byte) {
		pixelBytes := len(pixels) / size.X
		row := make([]byte, pixelBytes*old.Width)
		old.Row(nearestSample(y, size.Y, old.Height), row)
		for _, r := range runs {
			copy(pixels[pixelBytes*r.to:], row[pixelBytes*r.from:][:pixelBytes*r.length])
		}
	}}
}
