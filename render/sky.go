package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"terrainview/render/view"
)

// A sky holds the light of one hour, which is worked out again only when the sun moves.
type sky struct {
	sun     view.Sun
	light   view.Daylight
	texture Texture
}

func (s *sky) bind(sun view.Sun) {
	if sun != s.sun || s.texture.id == 0 {
		s.sun = sun
		s.light = sun.Daylight()
		texels := make([]mgl32.Vec4, 0, view.SkySide*view.SkySide)
		for _, row := range s.light.Sky {
			for _, color := range row {
				texels = append(texels, join(color, 1))
			}
		}
		s.texture.set(formatSky, image.Pt(view.SkySide, view.SkySide), unsafe.Pointer(&texels[0]))
	}
	s.texture.bind(skyUnit)
}

// backdropCells is the side of the grid that a backdrop is drawn as.
const backdropCells = 12

// drawSky fills what the depth buffer leaves open.
func (r *Renderer) drawSky(s *shot) {
	if !s.hasBackdrop {
		r.drawScreen("sky", s.marked()...)
		return
	}
	r.programs.use("sky", append(s.marked(), "BACKDROP")...)
	r.bare.bind()
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2*(backdropCells+1), backdropCells)
}
