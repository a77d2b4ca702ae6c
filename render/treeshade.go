package render

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
)

// bakeTreeShade brings the shadows of trees and rocks up to date.
func (r *Renderer) bakeTreeShade(s *shot) error {
	// With the camera near the ground, far shadows are seen edge on, and so are not worth their time.
	const lowSpacings = 200
	if s.land.Objects == nil {
		return nil
	}
	to, reach, near := &r.treeShade, s.treeReach(), s.treeWindow()
	if near == s.wholeMap() {
		return r.castShadows(s, near, reach, "r", &to.whole)
	}
	far := reach
	if s.land.Objects.forest != nil {
		far = min(reach, max(lowSpacings*s.land.Objects.spacing, 2*near.size.X()*s.land.Map.SpacingX))
	}
	err := r.castShadows(s, s.wholeMap(), far, "r", &to.whole)
	if err != nil {
		return err
	}
	return r.castShadows(s, near, reach, "g", &to.near)
}

// castShadows flattens the trees within a reach onto a window, along the sunlight, unless held says that it has.
func (r *Renderer) castShadows(s *shot, w window, reach float64, channel string, held *bake) error {
	const longestShadow = 5 // heights
	o, trees := s.land.Objects, &r.models.trees
	if texel := w.size.X() * s.land.Map.SpacingX / float64(s.treeShadeSide); o.forest != nil && texel > o.tallest/4 {
		reach = 0
	}
	eye, drop := s.steadyEye(reach)
	want := r.newBake(s, s.treeShadeSide, []string{fmt.Sprint(reach)})
	want.objects = o
	want.uniforms.treeWindow = w.uniform()
	want.uniforms.eyeAndTime = join(eye, 0)
	want.uniforms.gustDriftLODRangeAndDrop[3] = float32(drop)
	from := lookout{
		away:  func(box view.Box) float64 { return max(distanceTo(box, eye), drop) },
		sees:  func(box view.Box) bool { return w.isNear(s.land.Map, box, longestShadow*o.tallest) },
		reach: reach,
	}
	return r.refresh(&r.treeShade, formatRG8, channel, held, want, func() {
		gl.ClearColor(1, 1, 1, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		runs, _ := trees.find(s.land, from, &r.programs)
		if len(runs) == 0 {
			return
		}
		gl.ColorMask(true, true, true, true)
		trees.nursery.grow(&r.programs)
		gl.ColorMask(channel == "r", channel == "g", false, false)
		gl.Enable(gl.BLEND)
		defer gl.Disable(gl.BLEND)
		gl.BlendFunc(gl.ZERO, gl.SRC_COLOR)
		trees.use(s, &r.programs, reach, "impostor", slices.Concat(s.defines, []string{"SHADOW"})...)
		trees.drawImpostors(runs)
	})
}

// steadyEye returns the eye, and in the top view the camera's distance. They move in
// steps that are small beside a reach, so that shadows seldom need a new bake.
func (s *shot) steadyEye(reach float64) (eye mgl64.Vec3, drop float64) {
	if reach == 0 || reach == boundless {
		return eye, 0
	}
	steady := func(metres float64) float64 { return math.Round(metres/reach*10) * reach / 10 }
	eye = mgl64.Vec3{steady(s.eye.X()), steady(s.eye.Y()), steady(s.eye.Z())}
	if s.fromTop() {
		eye[1] = s.land.Box().Centre().Y()
		return eye, steady(s.Camera.Distance)
	}
	return eye, 0
}
