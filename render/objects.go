package render

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/flora"
	"terrainview/render/view"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
)

// Objects are trees, rocks and markers, sorted for drawing.
type Objects struct {
	// LeafColor is that of a forest as a whole, and RockColor that of its stones.
	LeafColor, RockColor material.Color

	// stands hold the listed trees and rocks, and forest, unless nil, finds more around the camera.
	stands  []*stand
	forest  *Forest
	markers []scatter.Object
	// tallest is the greatest height of any, and spacing about how far apart they are, in metres.
	tallest, spacing float64
}

// NewObjects sorts the objects on a map of the given extent. They show from any distance.
func NewObjects(extent mgl64.Vec2, objects []scatter.Object) *Objects {
	const standsPerSide = 12
	all := &Objects{
		LeafColor: material.Color{61, 74, 43}, RockColor: material.Color{130, 126, 120},
		spacing: math.Sqrt(extent.X() * extent.Y() / float64(len(objects)+1)),
	}
	along := func(metres float32, of float64) int {
		return min(int(float64(metres)/of*standsPerSide), standsPerSide-1)
	}
	var sorted [standsPerSide * standsPerSide][]scatter.Object
	for _, o := range objects {
		all.tallest = max(all.tallest, float64(o.Height))
		if o.Kind == scatter.Spawn {
			all.markers = append(all.markers, o)
			continue
		}
		i := along(o.Z, extent.Y())*standsPerSide + along(o.X, extent.X())
		sorted[i] = append(sorted[i], o)
	}
	for _, some := range sorted {
		if len(some) > 0 {
			all.stands = append(all.stands, newStand(some, 0))
		}
	}
	return all
}

// WithForest returns a copy that also has a forest's trees.
func (o Objects) WithForest(forest Forest) *Objects {
	const tallestShare = 1.5 // of the average
	o.forest = &forest
	o.tallest = max(o.tallest, tallestShare*forest.Height)
	o.spacing = forest.Spacing
	return &o
}

// A placing is a tree or a rock, as treeOf in tree.glsl takes it.
type placing struct {
	x, z, height float32
	// The whole part of look is the model. Its fraction is the share of the reach within
	// which the tree shows, and being random, it also stands for its turn, lean and hue.
	look float32
}

func (p placing) model() int { return int(p.look) }

func (p placing) lasting() float32 { return p.look - float32(p.model()) }

// shrinking is the last share of its distance, over which a tree dwindles away.
const shrinking = 0.14

// newPlacing places an object. One that is under some metres tall gives way the sooner for it.
func newPlacing(o scatter.Object, small float32) placing {
	const first, last = 2.0 / 3 / (1 - shrinking), 0.999
	variant, luck := math.Modf(float64(o.Rotation) * 1000)
	lasting := float32(first+luck*(last-first)) * min(o.Height/small, 1)
	model := int(o.Kind)*flora.Variants + int(variant)%flora.Variants
	return placing{x: o.X, z: o.Z, height: o.Height, look: float32(model) + lasting}
}

// A stand is some trees and rocks that are near each other.
type stand struct {
	// placings start with those that show from furthest away.
	placings []placing
	// feet holds all of theirs, in true metres.
	feet    view.Box
	tallest float64
}

func newStand(objects []scatter.Object, small float32) *stand {
	s := &stand{placings: make([]placing, len(objects))}
	for i, o := range objects {
		s.placings[i] = newPlacing(o, small)
		s.tallest = max(s.tallest, float64(o.Height))
		foot := mgl64.Vec3{float64(o.X), float64(o.Y), float64(o.Z)}
		if i == 0 {
			s.feet = view.Box{Min: foot, Max: foot}
		}
		for axis, x := range foot {
			s.feet.Min[axis] = min(s.feet.Min[axis], x)
			s.feet.Max[axis] = max(s.feet.Max[axis], x)
		}
	}
	slices.SortFunc(s.placings, func(a, b placing) int { return cmp.Compare(b.lasting(), a.lasting()) })
	return s
}

// box returns the space that the stand fills on stretched land, where objects keep their own size.
func (s *stand) box(stretch float64) view.Box {
	box := s.feet
	box.Min[1] *= stretch
	box.Max[1] *= stretch
	return grown(box, s.tallest)
}

func grown(box view.Box, metres float64) view.Box {
	room := mgl64.Vec3{metres, metres, metres}
	return view.Box{Min: box.Min.Sub(room), Max: box.Max.Add(room)}
}

// lasting returns those of the stand that still show at some share of the reach.
func (s *stand) lasting(share float64) []placing {
	hasGone := func(i int) bool { return float64(s.placings[i].lasting()) <= share }
	return s.placings[:sort.Search(len(s.placings), hasGone)]
}

// boundless is the reach of trees that never give way to canopy, in metres.
const boundless = 1e12

// treeReach returns the metres from the eye within which a forest is single trees. Over the outer third
// of that they give way to canopy. It is 0 where there are none.
func (s *shot) treeReach() float64 {
	const (
		crownShare   = 0.35 // of a tree's height
		mostSpacings = 600  // which bounds how many trees there are to draw
	)
	switch o := s.land.Objects; {
	case o == nil:
		return 0
	case o.forest != nil && o.forest.fits(s.land.Map):
		return min(crownShare*o.forest.Height*s.focal/s.crownPixels, mostSpacings*o.spacing)
	case len(o.stands) > 0:
		return boundless
	}
	return 0
}

// meshReach returns how many of its own heights from the eye a tree is drawn as a mesh.
func (s *shot) meshReach() float64 {
	const mostSpacings = 60
	return min(s.focal/s.treePixels, mostSpacings*s.land.Objects.spacing/s.land.Objects.tallest)
}
