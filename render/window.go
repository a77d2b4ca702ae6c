package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
	"terrainview/terrain"
)

// A window is a rectangle of the map that a shade covers, in cells.
type window struct{ corner, size mgl64.Vec2 }

// uniform returns the window as window.glsl takes it.
func (w window) uniform() mgl32.Vec4 {
	return vec4(w.corner.X(), w.corner.Y(), 1/w.size.X(), 1/w.size.Y())
}

// isNear reports whether a box on m comes within some metres of the window.
func (w window) isNear(m *terrain.Heightmap, box view.Box, metres float64) bool {
	end := w.corner.Add(w.size)
	return box.Max.X()+metres > w.corner.X()*m.SpacingX && box.Min.X()-metres < end.X()*m.SpacingX &&
		box.Max.Z()+metres > w.corner.Y()*m.SpacingZ && box.Min.Z()-metres < end.Y()*m.SpacingZ
}

func (s *shot) wholeMap() window {
	return window{size: mgl64.Vec2{float64(s.land.Map.Cols - 1), float64(s.land.Map.Rows - 1)}}
}

// landWindow is where the land's shadows are baked finer: at most at six texels to a cell, or one to two of an inset's.
func (s *shot) landWindow() window {
	texels := max(6, math.Ldexp(1, s.land.finestLevel()-1))
	return s.windowOf(float64(s.landShadeSide()) / texels * s.land.Map.SpacingX)
}

// treeWindow is where trees' shadows are baked finer: at most at a few hundred texels to a tree's height.
func (s *shot) treeWindow() window {
	if s.land.Objects == nil {
		return s.wholeMap()
	}
	return s.windowOf(10 * s.land.Objects.tallest)
}

// windowOf returns a square of at least some metres around what the camera is near, or the whole map if that is
// hardly larger. Its size and place change in steps, so that a moving camera seldom needs a new bake.
func (s *shot) windowOf(metres float64) window {
	m := s.land.Map
	centre := s.Camera.Target.Sub(s.Camera.Eye()).Add(s.eye)
	away := s.Camera.Distance
	if s.Camera.Rig.Travels() {
		centre = s.eye
		away = 4 * (s.eye.Y() - s.land.surface(s.eye.X(), s.eye.Z()))
	}
	side := math.Exp2(math.Ceil(math.Log2(max(metres, 2*away))))
	if width, depth := m.Extent(); s.Settings.Quality == view.Low || side > 0.6*max(width, depth) {
		return s.wholeMap()
	}
	start := func(middle float64) float64 { return (math.Round(8*middle/side) - 4) * side / 8 }
	return window{
		corner: mgl64.Vec2{start(centre.X()) / m.SpacingX, start(centre.Z()) / m.SpacingZ},
		size:   mgl64.Vec2{side / m.SpacingX, side / m.SpacingZ},
	}
}
