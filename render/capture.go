package render

import (
	"image"
	"image/draw"

	"github.com/go-gl/mathgl/mgl64"
)

// captureTile keeps a large picture within any graphics card's memory.
const captureTile = 2048

// samplePlaces are a turned grid within a pixel, which gives level and upright edges four steps each.
var samplePlaces = []mgl64.Vec2{{-0.125, -0.375}, {0.375, -0.125}, {0.125, 0.375}, {-0.375, 0.125}}

// Capture draws a frame of any size, a tile at a time, and returns it.
func (r *Renderer) Capture(frame Frame) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rectangle{Max: frame.Size})
	side := min(captureTile, r.limits.pictureSide)
	for y := 0; y < frame.Size.Y; y += side {
		for x := 0; x < frame.Size.X; x += side {
			tile := image.Rect(x, y, x+side, y+side).Intersect(picture.Rect)
			part, err := r.captureTile(frame, tile)
			if err != nil {
				return nil, err
			}
			draw.Draw(picture, tile, part, image.Point{}, draw.Src)
		}
	}
	return picture, Error()
}

// captureTile returns the mean of a tile's pictures, one for each sample of a pixel.
func (r *Renderer) captureTile(frame Frame, tile image.Rectangle) (*image.RGBA, error) {
	shifts := []mgl64.Vec2{{}}
	if frame.Antialias {
		shifts = samplePlaces
	}
	frame.Antialias = false
	mean := image.NewRGBA(image.Rectangle{Max: tile.Size()})
	sums := make([]uint16, len(mean.Pix))
	for _, shift := range shifts {
		err := r.draw(frame, tile, shift)
		if err != nil {
			return nil, err
		}
		for i, value := range ReadPixels(tile.Size()).Pix {
			sums[i] += uint16(value)
		}
	}
	for i, sum := range sums {
		mean.Pix[i] = uint8((int(sum) + len(shifts)/2) / len(shifts))
	}
	return mean, nil
}
