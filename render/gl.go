// Package render draws land with OpenGL 3.3. It knows no recipe and no panel.
// All of it must run on the thread whose context is current, and the objects
// that it makes are reused from land to land and live as long as that context.
package render

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

var errOutOfMemory = errors.New("the graphics card is out of memory; try a lower resolution or a smaller window")

// Error returns the first of the OpenGL errors that have not been reported yet, and forgets the rest.
func Error() error {
	first := gl.GetError()
	// A driver may keep a flag for each kind of error, and one that has lost its context may never run out.
	const mostFlags = 16
	for i, code := 0, first; i < mostFlags && code != gl.NO_ERROR; i++ {
		code = gl.GetError()
	}
	switch first {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return errOutOfMemory
	default:
		return fmt.Errorf("OpenGL error %#x", first)
	}
}

// Finish waits until all that was asked for is drawn.
func Finish() { gl.Finish() }

// limits are what the driver can do.
type limits struct {
	// textureSide is the most texels along a side of a texture.
	textureSide int
	// pictureSide is the most pixels along a side of anything that is drawn into.
	pictureSide int
}

func driverLimits() limits {
	var texture, renderbuffer int32
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &texture)
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &renderbuffer)
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	return limits{
		textureSide: int(texture),
		pictureSide: int(min(texture, renderbuffer, viewport[0], viewport[1])),
	}
}

// fit shrinks a picture's size in proportion, if it is more than can be drawn into.
func (l limits) fit(size image.Point) image.Point {
	longer := max(size.X, size.Y)
	if longer <= l.pictureSide {
		return size
	}
	size = size.Mul(l.pictureSide).Div(longer)
	return image.Pt(max(size.X, 1), max(size.Y, 1))
}
