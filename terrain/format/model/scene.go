package model

import (
	"image"
	"math"

	"terrainview/terrain/geom"
	"terrainview/terrain/mesh"
)

// An Object is a named node of a GLB scene. It has a Mesh, a Grid or neither.
type Object struct {
	Name string
	Mesh *mesh.Mesh
	// Grid is land with a vertex for each sample, which is written straight from its heights.
	Grid *mesh.Window
	// Textures, unless nil, cover the land.
	Textures *Textures
	// Color is the sRGB colour of a mesh that has no Colors and no Textures.
	Color [3]uint8
	// Transparency runs from 0, opaque, to 1. A transparent object is seen from both sides.
	Transparency float64
	// Gloss runs from 0, matt, to 1.
	Gloss float64
	// Collides gives its node the suffix for which Godot makes a static body.
	Collides bool

	// Copies, unless nil, places the Mesh many times and not where it is itself. Each is a node of its own.
	Copies []Placement
	// Merged makes all the Copies one mesh, for a longer file and a shorter tree.
	Merged bool

	// Place, unless nil, puts the node there, and keeps it as a marker if it has nothing to show.
	Place *Placement
	// Extras are for scripts to read: Blender has them as custom properties, and Godot as metadata.
	Extras   map[string]any
	Children []Object
}

// Textures are PNG files that cover some land. Any may be nil.
type Textures struct {
	Window mesh.Window
	// Size is the files' usual one, at which the middles of the corner pixels lie on the window's corners.
	Size image.Point
	// Color is sRGB, Roughness is grey, and Normal is as [mesh.Mesh.BakeNormals] gives it.
	Color, Roughness, Normal []byte
}

// uv returns where a sample of the window lies in the textures, as two numbers from 0 to 65535: u, and above it v.
func (t *Textures) uv(x, z int) uint32 {
	along := func(i, samples, pixels int) uint32 {
		pixel := float64(i*(pixels-1))/float64(samples-1) + 0.5
		return uint32(math.Round(pixel / float64(pixels) * math.MaxUint16))
	}
	return along(x, t.Window.Samples.Dx(), t.Size.X) | along(z, t.Window.Samples.Dy(), t.Size.Y)<<16
}

// A Placement scales a copy of a mesh, turns it about +Y, and moves it.
type Placement struct {
	Position [3]float32
	// Yaw is in radians, counter-clockwise from above.
	Yaw   float32
	Scale float32
}

// MaxCopies is the most copies that a GLB places.
const MaxCopies = 1 << 20

// halfTurn returns the sine and cosine of half the yaw, with the same bits on any processor.
func (p Placement) halfTurn() (sin, cos float64) {
	// The remainder is exact, and keeps the angles where cosine is accurate.
	half := float64(math.Remainder(float64(p.Yaw), 2*math.Pi) / 2)
	return math.Copysign(geom.Cosine(math.Pi/2-math.Abs(half)), half), geom.Cosine(half)
}

// A transform is a Placement that is ready for many vertices.
type transform struct {
	Placement
	sin, cos float32
}

func (p Placement) transform() transform {
	sin, cos := p.halfTurn()
	return transform{p, float32(2 * sin * cos), float32(float64(cos*cos) - float64(sin*sin))}
}

func (t *transform) turn(v [3]float32) [3]float32 {
	return [3]float32{float32(t.cos*v[0]) + float32(t.sin*v[2]), v[1], float32(t.cos*v[2]) - float32(t.sin*v[0])}
}

func (t *transform) place(v [3]float32) [3]float32 {
	v = t.turn(v)
	for axis := range v {
		v[axis] = float32(v[axis]*t.Scale) + t.Position[axis]
	}
	return v
}

func countCopies(objects []Object) (copies int) {
	for _, object := range objects {
		copies += len(object.Copies) + countCopies(object.Children)
	}
	return copies
}

// suffix returns what tells Godot to make a static body of a mesh, and whether to keep the mesh too.
func (o Object) suffix() string {
	switch {
	case !o.Collides:
		return ""
	case o.Transparency == 1:
		return "-colonly"
	}
	return "-col"
}

// hasTriangles reports whether the object itself shows anything.
func (o Object) hasTriangles() bool {
	return o.Grid != nil || o.Mesh != nil && len(o.Mesh.Triangles) > 0 && (o.Copies == nil || len(o.Copies) > 0)
}
