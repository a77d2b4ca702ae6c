package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// checkFramebuffer reports why the bound framebuffer cannot be drawn into, if it cannot.
func checkFramebuffer() error {
	status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER)
	if status == gl.FRAMEBUFFER_COMPLETE {
		return nil
	}
	// A failed allocation is the usual cause, and says more.
	return cmp.Or(Error(), fmt.Errorf("the graphics driver refused a framebuffer (status %#x)", status))
}

// A framebuffer is made when first bound.
type framebuffer uint32

func (f *framebuffer) bind() {
	if *f == 0 {
		gl.GenFramebuffers(1, (*uint32)(f))
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(*f))
}

// A canvas is a texture that can be drawn into.
type canvas struct {
	Texture
	framebuffer framebuffer
}

// open sizes the canvas and directs drawing to it.
func (c *canvas) open(format texelFormat, size image.Point) error {
	c.framebuffer.bind()
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	if size == c.size {
		return nil
	}
	c.set(format, size, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, c.id, 0)
	return checkFramebuffer()
}

// A target holds the last picture drawn, so that showing it again costs one copy, and the stages on the way to it.
type target struct {
	// depth has a stencil too, which marks the pixels that show the ground.
	depth Texture
	// light is linear. landDepth is the metres ahead of the eye of the ground that shows.
	light, landDepth canvas
	// developed and picture are in the screen's colours, before and after their edges are smoothed.
	developed, picture canvas
}

// open sizes one of the target's canvases and directs drawing to it, with the depth buffer.
func (t *target) open(c *canvas, format texelFormat, size image.Point) error {
	if size != t.depth.size {
		t.depth.set(formatDepth, size, nil)
	}
	c.framebuffer.bind()
	attachDepth(t.depth.id)
	return c.open(format, size)
}

// attachDepth gives the bound framebuffer a depth texture or, for 0, takes it away so that it can be read.
func attachDepth(texture uint32) {
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, texture, 0)
}

// forget has the next frame allocate all of it anew.
func (t *target) forget() {
	for _, texture := range []*Texture{
		&t.depth, &t.light.Texture, &t.landDepth.Texture, &t.developed.Texture, &t.picture.Texture,
	} {
		texture.size = image.Point{}
	}
}

// copyTo stretches the canvas over an area of a framebuffer, which it leaves bound.
func (c *canvas) copyTo(to framebuffer, area image.Rectangle) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, uint32(c.framebuffer))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(to))
	gl.BlitFramebuffer(
		0, 0, int32(c.size.X), int32(c.size.Y),
		int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y),
		gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(to))
}

// Present copies the last picture drawn to an area of the window, in pixels from its
// bottom-left corner. If the last Draw failed, there is no picture and nothing is copied.
// Drawing then goes to the window.
func (r *Renderer) Present(area image.Rectangle) {
	const window = 0
	if r.target.picture.size != (image.Point{}) {
		r.target.picture.copyTo(window, area)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, window)
}

// ClearWindow directs drawing to the window, and fills it with a plain colour.
func ClearWindow() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.ClearColor(0.08, 0.09, 0.11, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// ReadPixels returns the bottom-left pixels of whatever was last drawn or presented to.
func ReadPixels(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	// OpenGL's first row is the bottom one.
	rows := slices.Collect(slices.Chunk(picture.Pix, picture.Stride))
	spare := make([]byte, picture.Stride)
	for y, row := range rows[:size.Y/2] {
		copy(spare, row)
		copy(row, rows[size.Y-1-y])
		copy(rows[size.Y-1-y], spare)
	}
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}
