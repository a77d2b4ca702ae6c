package render

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/terrain"
	"terrainview/terrain/water"
)

// Rivers are ribbons that know which way they flow.
type Rivers struct {
	vertices  []riverVertex
	triangles [][3]uint32
}

// A riverVertex is the attributes of ribbon.glsl.
type riverVertex struct {
	// position is on the water, in the middle of the river.
	position [3]float32
	// bank is -1 on the left and 1 on the right. along is the way from the source, in
	// widths. width is in metres, and shown is 0 at a spring or a mouth, and soon 1.
	bank, along, width, shown float32
	// east and south are the unit vector downstream, and fall is the drop in each metre of that.
	east, south, fall float32
}

// NewRivers returns the ribbons of the rivers on m, or nil if it has none. w may be nil.
func NewRivers(w *water.Water, m *terrain.Heightmap) *Rivers {
	if w == nil || len(w.Rivers) == 0 || w.Check(m) != nil {
		return nil
	}
	all := new(Rivers)
	// Tributaries are listed last and drawn first, so that the river that they join covers their ends.
	for _, river := range slices.Backward(w.Rivers) {
		all.add(river, m)
	}
	return all
}

func (r *Rivers) add(river water.River, m *terrain.Heightmap) {
	const fadeIn, fadeOut = 6.0, 3.0 // widths
	mapWidth, mapDepth := m.Extent()
	point := func(i int) mgl64.Vec3 {
		p := river.Points[min(max(i, 0), len(river.Points)-1)]
		return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	// A river that comes out of a lake or from over the edge is as wide as it starts, and has no spring.
	isSpring := river.Widths[0] < 0.8*river.Widths[len(river.Widths)-1]
	along, first := 0.0, len(r.vertices)
	for i := range river.Points {
		p, width := point(i), max(float64(river.Widths[i]), 1e-3)
		step, run := p.Sub(point(i-1)), point(i+2).Sub(point(i-2))
		length := max(math.Hypot(run.X(), run.Z()), 1e-9)
		run = run.Mul(1 / length)
		along += step.Len() / width
		shown := 1.0
		if isSpring {
			shown = min(along/fadeIn, 1)
		}
		for _, bank := range [2]float64{-1, 1} {
			r.vertices = append(r.vertices, riverVertex{
				position: [3]float32{river.Points[i][0], river.Level(i), river.Points[i][2]},
				bank:     float32(bank), along: float32(along), width: float32(width), shown: float32(shown),
				east: float32(run.X()), south: float32(run.Z()), fall: float32(-run.Y()),
			})
		}
		// On a map that wraps, a river may leave by one edge and come back by the other.
		jumps := m.Wraps && (math.Abs(step.X()) > mapWidth/2 || math.Abs(step.Z()) > mapDepth/2)
		if n := uint32(len(r.vertices)); i > 0 && !jumps {
			r.triangles = append(r.triangles, [3]uint32{n - 4, n - 3, n - 2}, [3]uint32{n - 2, n - 3, n - 1})
		}
	}
	// Standing water reaches up the last of the bed, and takes over from the river there.
	if river.Ends == water.IntoSea || river.Ends == water.IntoLake {
		for i := first; i < len(r.vertices); i++ {
			v := &r.vertices[i]
			v.shown *= min((float32(along)-v.along)/fadeOut, 1)
		}
	}
}

// riverBuffers are Rivers on the graphics card.
type riverBuffers struct {
	array               vertexArray
	vertices, triangles buffer
	indexCount          int32
}

// set replaces the rivers, with none if rivers is nil.
func (b *riverBuffers) set(rivers *Rivers) {
	if rivers == nil {
		rivers = new(Rivers)
	}
	b.indexCount = int32(3 * len(rivers.triangles))
	b.array.bind()
	fill(&b.triangles, gl.ELEMENT_ARRAY_BUFFER, rivers.triangles)
	fill(&b.vertices, gl.ARRAY_BUFFER, rivers.vertices)
	var v riverVertex
	attribute{location: 0, components: 3, stride: unsafe.Sizeof(v)}.enable()
	attribute{location: 1, components: 4, stride: unsafe.Sizeof(v), offset: unsafe.Offsetof(v.bank)}.enable()
	attribute{location: 2, components: 3, stride: unsafe.Sizeof(v), offset: unsafe.Offsetof(v.east)}.enable()
}

func (b *riverBuffers) draw() {
	b.array.bind()
	gl.DrawElements(gl.TRIANGLES, b.indexCount, gl.UNSIGNED_INT, nil)
}
