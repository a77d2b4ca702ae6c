// Package flora makes the detailed models of trees, shrubs and rocks, and the texture of their leaves.
// It needs no OpenGL.
package flora

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"terrainview/terrain/scatter"
)

const (
	// Variants is how many models each kind has.
	Variants = 5
	// Count is the number of all models. The kinds up to scatter.Rock have them, in their order.
	Count = Variants * (int(scatter.Rock) + 1)
)

type vec3 = mgl32.Vec3

var up = vec3{0, 1, 0}

// A Vertex is a corner of a model's triangles, which show from both sides.
type Vertex struct {
	// Normal is that of the mass of foliage, for a leaf.
	Position, Normal vec3
	// Place is in the texture of Leaves.
	Place mgl32.Vec2
	// Openness is 255 where all the sky can be seen, and less within a crown. Wood is 255 on bark, and else 0.
	Openness, Wood uint8
	_              [2]uint8
}

// A Model is 1 tall, with its foot at the origin.
type Model struct {
	Vertices []Vertex
	Indices  []uint32
	// Radius is how far it reaches from the vertical.
	Radius float32
}

// New returns one of the Count models.
func New(number int) *Model {
	b := builder{random: rand.New(rand.NewPCG(7, uint64(number)))}
	switch variant := number % Variants; scatter.Kind(number / Variants) {
	case scatter.Conifer:
		b.conifer(conifers[variant])
	case scatter.Broadleaf:
		b.broadleaf(broadleaves[variant])
	case scatter.Shrub:
		b.shrub()
	default:
		b.boulder()
	}
	var top float32
	for _, v := range b.Vertices {
		top = max(top, v.Position.Y())
	}
	for i := range b.Vertices {
		at := &b.Vertices[i].Position
		*at = at.Mul(1 / top)
		b.Radius = max(b.Radius, mgl32.Vec2{at.X(), at.Z()}.Len())
	}
	return &b.Model
}

type builder struct {
	Model
	random *rand.Rand
}

func (b *builder) between(low, high float32) float32 { return lerp(low, high, b.random.Float32()) }

// direction returns a unit vector at random.
func (b *builder) direction() vec3 { return onSphere(b.between(0, 2*math.Pi), b.between(-1, 1)) }

// sheet adds a grid of vertices, which corner gives by their shares of the way across it and along it.
func (b *builder) sheet(cols, rows int, corner func(across, along float32) Vertex) {
	for row := range rows + 1 {
		for col := range cols + 1 {
			if row > 0 && col > 0 {
				last := uint32(len(b.Vertices))
				before := last - uint32(cols) - 1
				b.Indices = append(b.Indices, before-1, before, last, before-1, last, last-1)
			}
			b.Vertices = append(b.Vertices, corner(float32(col)/float32(cols), float32(row)/float32(rows)))
		}
	}
}

// A limb is a tapering tube of bark, which curves from its start toward bend and on to its end.
type limb struct {
	start, bend, end vec3
	// thick and thin are its radii at both ends, and flare how much thicker again it is at the ground.
	thick, thin, flare float32
}

func (l limb) at(along float32) vec3 {
	return mgl32.QuadraticBezierCurve3D(along, l.start, l.bend, l.end)
}

func (b *builder) limb(l limb, sides, joints int) {
	axis := l.end.Sub(l.start).Normalize()
	east, south := perpendiculars(axis)
	b.sheet(sides, joints, func(across, along float32) Vertex {
		// The bark is mirrored at each joint, so that it is not stretched along the whole limb.
		place := barkTile.place(across, float32(int(along*float32(joints)+0.5)%2))
		if l.flare > 0 {
			along *= along // which gathers joints at the foot
		}
		centre, around := l.at(along), onSphere(2*math.Pi*across, 0)
		out := east.Mul(around.X()).Add(south.Mul(around.Z()))
		radius := lerp(l.thick, l.thin, along) * (1 + l.flare*clamp(1-centre.Y()/0.04))
		return Vertex{
			Position: centre.Add(out.Mul(radius)), Normal: out, Wood: math.MaxUint8,
			Place: place, Openness: toByte(0.75 - 0.5*centre.Y()),
		}
	})
}

// onSphere returns the unit vector with a heading in radians, and a height from -1 to 1.
func onSphere(heading, height float32) vec3 {
	sin, cos := math.Sincos(float64(heading))
	out := math.Sqrt(float64(max(1-height*height, 0)))
	return vec3{float32(out * cos), height, float32(out * sin)}
}

// perpendiculars returns two unit vectors at right angles to another, and to each other.
func perpendiculars(axis vec3) (a, b vec3) {
	a = axis.Cross(vec3{0.83, 0.01, 0.56}).Normalize()
	return a, axis.Cross(a)
}

// goldenAngle spreads any number of things evenly round an axis. It is in radians.
const goldenAngle = 2.39996

func lerp(from, to, share float32) float32 { return from + share*(to-from) }

func clamp(share float32) float32 { return mgl32.Clamp(share, 0, 1) }

func toByte(share float32) uint8 { return uint8(math.MaxUint8*clamp(share) + 0.5) }
