package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"terrainview/render/view"
	"terrainview/terrain/mesh"
)

// waters draws the sea, lakes and rivers.
type waters struct {
	// sea is the block's own, and ocean reaches the horizon.
	sea, ocean, lakes gpuMesh
	rivers            riverBuffers
}

func (w *waters) upload(land, old *Land, border []wall) {
	w.sea.set(seaMesh(land, border))
	w.ocean.set(oceanMesh(land))
	if land.Lakes != old.Lakes {
		w.lakes.set(land.Lakes)
	}
	if land.Rivers != old.Rivers {
		w.rivers.set(land.Rivers)
	}
}

// seaMesh returns the sea's surface and, on a block, its cut sides.
func seaMesh(land *Land, border []wall) *mesh.Mesh {
	if !land.hasSea() {
		return nil
	}
	width, depth := land.Map.Extent()
	x, z := float32(width), float32(depth)
	top := land.Levels.Sea
	corners := [4][3]float32{{0, top, 0}, {0, top, z}, {x, top, z}, {x, top, 0}}
	sea := new(mesh.Mesh)
	if !land.Borderless {
		addSeaSides(sea, land, corners, border)
	}
	// The surface comes last, to veil the sides of a border that lie behind it.
	sea.AddFace(corners[:]...)
	return sea
}

// addSeaSides adds the cut sides of a sea whose surface has the given corners.
func addSeaSides(sea *mesh.Mesh, land *Land, corners [4][3]float32, border []wall) {
	top, bed := land.Levels.Sea, land.Relief.Range.Min
	addSide := func(from, to [3]float32) {
		sea.AddFace(from, [3]float32{from[0], bed, from[2]}, [3]float32{to[0], bed, to[2]}, to)
	}
	for i, from := range corners {
		addSide(from, corners[(i+1)%4])
	}
	m := land.Map
	onSurface := func(p image.Point) [3]float32 {
		return [3]float32{float32(float64(p.X) * m.SpacingX), top, float32(float64(p.Y) * m.SpacingZ)}
	}
	for _, w := range border {
		if from, to := w.ends(); m.UnderSea(from.Y*m.Cols+from.X, top) || m.UnderSea(to.Y*m.Cols+to.X, top) {
			addSide(onSurface(from), onSurface(to))
		}
	}
}

// oceanMesh returns the sea's surface far beyond the map. As one face, it would be too large to be exact.
func oceanMesh(land *Land) *mesh.Mesh {
	if !land.hasSea() {
		return nil
	}
	lines := func(extent float64) []float32 {
		near, far := float32(land.size()), float32(oceanReach*land.size())
		return []float32{-far, -near, 0, float32(extent), float32(extent) + near, far}
	}
	xs, zs, y := lines(land.Extent.X()), lines(land.Extent.Y()), land.Levels.Sea
	sea := new(mesh.Mesh)
	for i, east := range xs[1:] {
		for j, south := range zs[1:] {
			west, north := xs[i], zs[j]
			sea.AddFace([][3]float32{{west, y, north}, {west, y, south}, {east, y, south}, {east, y, north}}...)
		}
	}
	return sea
}

func (w *waters) draw(s *shot, p *programs) {
	use := func(kind string) {
		p.use("water", slices.Concat(s.lighting(), []string{kind},
			when(s.Settings.Waves, "WAVES"), s.colored())...)
	}
	gl.Enable(gl.BLEND)
	defer gl.Disable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.SRC1_COLOR)
	defer gl.BlendFunc(gl.ONE, gl.ZERO)
	gl.Enable(gl.CULL_FACE)
	defer gl.Disable(gl.CULL_FACE)
	// Rivers leave no depth, so lakes and the sea cover their ends as they deepen.
	if w.rivers.indexCount > 0 {
		gl.DepthMask(false)
		if s.Settings.Mode == view.Natural && s.Settings.Quality > view.Low {
			p.use("gravel", slices.Concat(s.lighting(), s.colored())...)
			w.rivers.draw()
		}
		use("RIVER")
		w.rivers.draw()
		gl.DepthMask(true)
	}
	if w.lakes.indexCount > 0 {
		use("LAKE")
		w.lakes.draw(1)
	}
	sea := &w.sea
	if s.surroundings == ocean || s.surroundings == mirrored {
		sea = &w.ocean
	}
	if sea.indexCount > 0 {
		use("SEA")
		sea.draw(1)
	}
}
