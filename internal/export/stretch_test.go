package export

import (
	"image"
	"testing"

	"terrainview/internal/picture"
)

func TestAStretchedPictureHasTheNearestPixels(t *testing.T) {
	for _, c := range []struct{ cols, rows, width, height int }{
		{2, 3, 2, 2}, {97, 65, 128, 64}, {2049, 4, 2048, 4}, {16385, 1026, 16384, 2048},
	} {
		size := textureSize(c.cols, c.rows)
		if size != image.Pt(c.width, c.height) {
			t.Errorf("%d×%d samples have a texture of %v", c.cols, c.rows, size)
		}
		// Each pixel holds its own column and row.
		old := picture.Rows{Width: c.cols, Height: c.rows, Layout: picture.RGBA, Row: func(y int, pixels []byte) {
			for x := range c.cols {
				copy(pixels[4*x:], []byte{byte(x >> 8), byte(x), byte(y >> 8), byte(y)})
			}
		}}
		for _, size := range []image.Point{size, roughnessSize(size)} {
			pixels := make([]byte, 4*size.X)
			stretched(old, size).Row(size.Y-1, pixels)
			for x := range size.X {
				column, row := int(pixels[4*x])<<8|int(pixels[4*x+1]), int(pixels[4*x+2])<<8|int(pixels[4*x+3])
				want := float64(x*(c.cols-1)) / float64(size.X-1)
				if !near(float64(column), want, 0.51) || row != c.rows-1 {
					t.Fatalf("pixel %d of the last row of %v is sample %d,%d", x, size, column, row)
				}
			}
		}
	}
}
