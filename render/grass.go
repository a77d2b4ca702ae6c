package render

import (
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/noise"
	"terrainview/render/view"
)

const (
	plotMetres = 4.0
	// grassThinning is the squared distance, in m², at which half the blades are left.
	grassThinning = 30.0
	bladeVertices = 9
)

// drawGrass draws the plots near the eye. The shader places the blades, so there are no buffers.
func drawGrass(s *shot, p *programs) {
	program := p.use("grass", slices.Concat(s.lighting(), s.colored(),
		when(s.land.Roads != nil, "ROADS"))...)
	gl.Uniform2f(uniform(program, "turf"), float32(s.blades), float32(s.grassReach))
	plotUniform := uniform(program, "plot")

	// Plots are fixed to the world, and not to the map in memory, so grass stays put as land streams.
	eye := s.Camera.Eye()
	plots := math.Ceil(s.grassReach / plotMetres)
	for down := -plots; down <= plots; down++ {
		for across := -plots; across <= plots; across++ {
			col, row := math.Floor(eye.X()/plotMetres)+across, math.Floor(eye.Z()/plotMetres)+down
			x, z := col*plotMetres-eye.X(), row*plotMetres-eye.Z()
			box := s.plotBox(s.eye.X()+x, s.eye.Z()+z)
			away := distanceTo(box, s.eye)
			if away > s.grassReach || !s.sees(box) {
				continue
			}
			seed := uint16(noise.SubSeed(int64(col), int64(row)))
			blades := int32(float64(s.blades)/(1+away*away/grassThinning) + 1)
			gl.Uniform4f(plotUniform, float32(x), float32(z), plotMetres, float32(seed))
			gl.DrawArrays(gl.TRIANGLES, 0, bladeVertices*blades)
		}
	}
}

// plotBox returns the space that a plot's blades fill, with room for their lean and for bumps.
func (s *shot) plotBox(x, z float64) view.Box {
	low, high := math.Inf(1), math.Inf(-1)
	for corner := range 4 {
		height := s.land.surface(x+float64(corner&1)*plotMetres, z+float64(corner>>1)*plotMetres)
		low, high = min(low, height), max(high, height)
	}
	return view.Box{
		Min: mgl64.Vec3{x - 1, low - 1, z - 1},
		Max: mgl64.Vec3{x + plotMetres + 1, high + 2, z + plotMetres + 1},
	}
}
