package render

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"terrainview/render/view"
	"terrainview/terrain/scatter"
)

// models draws a land's Objects and its Structure.
type models struct {
	trees             trees
	marker, structure gpuMesh
	markers           buffer
}

// A markerPlacing is the instance attributes of model.vert.
type markerPlacing struct{ x, y, z, height float32 }

func (m *models) upload(land, old *Land) {
	if land.Structure != old.Structure {
		m.structure.set(land.Structure)
	}
	if land.Objects == old.Objects {
		return
	}
	m.trees.plots = plots{}
	if land.Objects == nil || len(land.Objects.markers) == 0 {
		return
	}
	var placings []markerPlacing
	for _, o := range land.Objects.markers {
		placings = append(placings, markerPlacing{o.X, o.Y, o.Z, o.Height})
	}
	m.marker.set(scatter.Spawn.Model())
	fill(&m.markers, gl.ARRAY_BUFFER, placings)
	attribute{location: 3, components: 4, perInstance: true}.enable()
}

func (m *models) draw(s *shot, p *programs) {
	if s.land.Structure != nil {
		p.use("model", slices.Concat(s.defines, when(s.Settings.Quality > view.Low, "STONY"))...)
		gl.VertexAttrib4f(3, 0, 0, 0, 1) // at the origin, at its own size
		m.structure.draw(1)
	}
	if s.land.Objects == nil {
		return
	}
	if count := len(s.land.Objects.markers); count > 0 {
		p.use("model", slices.Concat(s.defines, when(s.Settings.Clouds > 0, "CLOUDS"))...)
		m.marker.draw(count)
	}
	m.trees.draw(s, p)
}
