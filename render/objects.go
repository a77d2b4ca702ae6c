package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/view"
	"terrainview/terrain/scatter"
)

// grovesPerSide divides the map for culling objects and choosing their models.
const grovesPerSide = 12

// Objects are trees, rocks and markers, sorted for drawing.
type Objects struct {
	placings []placing
	groves   []grove
	// tallest is the greatest height of any, in metres.
	tallest float64
}

// A placing is the instance attributes of model.vert.
type placing struct{ x, y, z, height, turn, sway float32 }

// A grove is a run of placings of one kind that stand near each other.
type grove struct {
	kind         scatter.Kind
	first, count int
	box          view.Box
	tallest      float64
}

// drawnBox returns the grove's box on stretched land, where objects keep their own size.
func (g grove) drawnBox(stretch float64) view.Box {
	box := g.box
	room := g.tallest * max(1-stretch, 0)
	box.Min[1] = box.Min.Y()*stretch - room
	box.Max[1] = box.Max.Y()*stretch + room
	return box
}

// NewObjects sorts the objects on a map of the given extent. It returns nil for none.
func NewObjects(extent mgl64.Vec2, objects []scatter.Object) *Objects {
	if len(objects) == 0 {
		return nil
	}
	sorted := make([][]placing, len(scatter.Kinds())*grovesPerSide*grovesPerSide)
	along := func(metres float32, of float64) int {
		return min(int(float64(metres)/of*grovesPerSide), grovesPerSide-1)
	}
	for _, o := range objects {
		i := (int(o.Kind)*grovesPerSide+along(o.Z, extent.Y()))*grovesPerSide + along(o.X, extent.X())
		p := placing{x: o.X, y: o.Y, z: o.Z, height: o.Height, turn: o.Rotation}
		if o.Kind.IsPlant() {
			p.sway = 1
		}
		sorted[i] = append(sorted[i], p)
	}

	all := new(Objects)
	for i, placings := range sorted {
		if len(placings) == 0 {
			continue
		}
		kind := scatter.Kind(i / (grovesPerSide * grovesPerSide))
		g := grove{kind: kind, first: len(all.placings), count: len(placings)}
		for n, p := range placings {
			height := float64(p.height)
			g.tallest = max(g.tallest, height)
			for axis, x := range [3]float64{float64(p.x), float64(p.y), float64(p.z)} {
				if n == 0 {
					g.box.Min[axis], g.box.Max[axis] = x, x
				}
				g.box.Min[axis] = min(g.box.Min[axis], x-height)
				g.box.Max[axis] = max(g.box.Max[axis], x+height)
			}
		}
		all.tallest = max(all.tallest, g.tallest)
		all.groves = append(all.groves, g)
		all.placings = append(all.placings, placings...)
	}
	return all
}

// models draws objects as instances, and a land's Structure.
type models struct {
	// byKind holds each kind's model for afar, and its full one.
	byKind    []struct{ far, near gpuMesh }
	placings  buffer
	structure gpuMesh
}

func (m *models) upload(land, old *Land) {
	if land.Structure != old.Structure {
		m.structure.set(land.Structure)
	}
	if land.Objects == old.Objects || land.Objects == nil {
		return
	}
	fill(&m.placings, gl.ARRAY_BUFFER, land.Objects.placings)
	if m.byKind == nil {
		m.byKind = make([]struct{ far, near gpuMesh }, len(scatter.Kinds()))
		for _, kind := range scatter.Kinds() {
			m.byKind[kind].far.set(kind.Sketch())
			m.byKind[kind].near.set(kind.Model())
		}
	}
}

func (m *models) draw(s *shot, p *programs) {
	if s.land.Structure != nil {
		p.use("model", slices.Concat(s.defines, when(s.Settings.Quality > view.Low, "STONY"))...)
		gl.VertexAttrib4f(3, 0, 0, 0, 1) // at the origin, at its own size
		gl.VertexAttrib2f(4, 0, 0)
		m.structure.draw(1)
	}
	if s.land.Objects == nil {
		return
	}
	p.use("model", slices.Concat(s.defines,
		when(s.Settings.Clouds > 0, "CLOUDS"),
		when(s.Settings.Grass, "SWAY"))...)
	// With no back faces, a walker inside a crown can still see out.
	gl.Enable(gl.CULL_FACE)
	defer gl.Disable(gl.CULL_FACE)
	for _, g := range s.land.Objects.groves {
		box := g.drawnBox(s.land.stretch())
		switch pixels := g.tallest * s.focal / s.seenFrom(box); {
		case pixels < 0.5 || !s.sees(box):
		case pixels < s.treePixels:
			m.drawGrove(&m.byKind[g.kind].far, g)
		default:
			m.drawGrove(&m.byKind[g.kind].near, g)
		}
	}
}

// drawShadows flattens the objects in a window onto the map, along the sunlight.
func (m *models) drawShadows(s *shot, p *programs, w window) {
	p.use("model", append(slices.Clone(s.defines), "SHADOW")...)
	for _, g := range s.land.Objects.groves {
		const longestShadow = 5 // heights
		switch {
		case w == s.wholeMap():
			m.drawGrove(&m.byKind[g.kind].far, g)
		case w.isNear(s.land.Map, g.box, longestShadow*g.tallest):
			m.drawGrove(&m.byKind[g.kind].near, g)
		}
	}
}

func (m *models) drawGrove(model *gpuMesh, g grove) {
	var p placing
	model.array.bind()
	gl.BindBuffer(gl.ARRAY_BUFFER, uint32(m.placings))
	// OpenGL 3.3 cannot start at an instance, so the attributes start there instead.
	stride := unsafe.Sizeof(p)
	first := uintptr(g.first) * stride
	attribute{location: 3, components: 4, stride: stride, offset: first, perInstance: true}.enable()
	turn := first + unsafe.Offsetof(p.turn)
	attribute{location: 4, components: 2, stride: stride, offset: turn, perInstance: true}.enable()
	model.draw(g.count)
}

// treeReach returns the metres from the eye within which a forest is single trees. Over the outer third
// of that they give way to canopy. It is 0 where there are none.
func (s *shot) treeReach() float64 {
	if s.land.Objects == nil {
		return 0
	}
	return s.land.size()
}
