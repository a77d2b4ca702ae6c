package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render/flora"
	"terrainview/render/view"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
)

const (
	// placingsAcross is the width of the texture that holds the placings of impostors.
	placingsAcross = 1024
	// impostorsPerDraw lets their indices be 16 bits.
	impostorsPerDraw = 1 << 13
)

// treeConstants are the numbers that Go and the shaders of trees share.
var treeConstants = []string{
	fmt.Sprint("MODELS ", flora.Count),
	fmt.Sprint("VARIANTS ", flora.Variants),
	fmt.Sprint("SHRUB_KIND ", int(scatter.Shrub)),
	fmt.Sprint("ROCK_KIND ", int(scatter.Rock)),
	fmt.Sprint("VIEWS ", portraitViews),
	fmt.Sprint("PLACINGS_ACROSS ", placingsAcross),
	fmt.Sprint("SHRINKING ", shrinking),
}

// trees draws trees and rocks: as meshes near the eye, and as impostors further off.
type trees struct {
	plots   plots
	nursery nursery

	// A software renderer is slow at small instances, so impostors are plain quads that look up their placings.
	quads       vertexArray
	quadIndices buffer
	placings    Texture
	// staged is room to gather placings in, and held is the runs of them that the texture has.
	staged []placing
	held   [][]placing
}

// A lookout is where trees are seen from.
type lookout struct {
	// away returns the distance of a box, and sees whether any of it may show.
	away  func(view.Box) float64
	sees  func(view.Box) bool
	reach float64
}

// find returns the trees that show, a run for each stand, from the nearest on. A failure is kept in p.
func (t *trees) find(land *Land, from lookout, p *programs) (runs [][]placing, stands []*stand) {
	wanted := func(box view.Box) bool { return from.away(box) < from.reach && from.sees(box) }
	stands = slices.Clone(land.Objects.stands)
	if land.Objects.forest != nil {
		fetched, err := t.plots.fetch(land, wanted)
		p.err = cmp.Or(p.err, err)
		stands = append(stands, fetched...)
	}
	stretch := land.stretch()
	away := func(s *stand) float64 { return from.away(s.box(stretch)) }
	stands = slices.DeleteFunc(stands, func(s *stand) bool { return len(s.placings) == 0 || !wanted(s.box(stretch)) })
	slices.SortStableFunc(stands, func(a, b *stand) int { return cmp.Compare(away(a), away(b)) })
	for _, s := range stands {
		runs = append(runs, s.lasting(away(s)/from.reach))
	}
	return runs, stands
}

func (t *trees) draw(s *shot, p *programs) {
	runs, stands := t.find(s.land, lookout{away: s.seenFrom, sees: s.sees, reach: s.treeReach()}, p)
	if len(runs) == 0 {
		return
	}
	t.nursery.grow(p)
	defines := slices.Concat(s.defines, when(s.Settings.Clouds > 0, "CLOUDS"), when(s.Settings.Grass, "SWAY"),
		when(s.landWindow() != s.wholeMap(), "LAND_WINDOW"), when(s.treeWindow() != s.wholeMap(), "TREE_WINDOW"))
	t.drawMeshes(s, p, defines, s.nearTrees(stands))
	t.use(s, p, s.treeReach(), "impostor", defines...)
	t.drawImpostors(runs)
}

// use makes a program current that includes tree.glsl.
func (t *trees) use(s *shot, p *programs, reach float64, name string, defines ...string) uint32 {
	program := p.use(name, defines...)
	setColor := func(name string, c material.Color) {
		gl.Uniform3f(uniform(program, name), float32(c[0])/255, float32(c[1])/255, float32(c[2])/255)
	}
	setColor("leafColor", s.land.Objects.LeafColor)
	setColor("rockColor", s.land.Objects.RockColor)
	gl.Uniform2f(uniform(program, "reaches"), float32(reach), float32(s.meshReach()))
	t.nursery.setRadii(program)
	return program
}

// A nearTree is one that is drawn as a mesh.
type nearTree struct {
	placing
	// away is the share of its mesh's reach at which it is.
	away float64
}

// nearTrees returns those of some stands that show as meshes, from the largest on screen on.
func (s *shot) nearTrees(stands []*stand) (near []nearTree) {
	const slack = 1.05 // as the ground is drawn with more detail than the Map has
	heights := slack * s.meshReach()
	for _, stand := range stands {
		if s.seenFrom(stand.box(s.land.stretch())) > heights*stand.tallest {
			continue
		}
		for _, p := range stand.placings {
			x, z, height := float64(p.x), float64(p.z), float64(p.height)
			foot := mgl64.Vec3{x, s.land.surface(x, z), z}
			away := s.seenFrom(view.Box{Min: foot, Max: foot}) / (heights * height)
			if away >= 1 {
				continue
			}
			middle := foot.Add(mgl64.Vec3{0, height / 2, 0})
			room := height * 0.75
			if p.model() >= int(scatter.Shrub)*flora.Variants {
				room *= 3 // they are wider than tall
			}
			if s.sees(grown(view.Box{Min: middle, Max: middle}, room)) {
				near = append(near, nearTree{p, away})
			}
		}
	}
	slices.SortFunc(near, func(a, b nearTree) int { return cmp.Compare(a.away, b.away) })
	return near
}

func (t *trees) drawMeshes(s *shot, p *programs, defines []string, near []nearTree) {
	if len(near) == 0 {
		return
	}
	placing := uniform(t.use(s, p, s.treeReach(), "tree", defines...), "placing")
	t.nursery.bindMeshes()
	for _, tree := range near {
		gl.Uniform4f(placing, tree.x, tree.z, tree.height, tree.look)
		t.nursery.drawMesh(tree.model())
	}
}

// drawImpostors draws some runs of placings with the current program.
func (t *trees) drawImpostors(runs [][]placing) {
	count := t.hold(runs)
	t.placings.bind(placingsUnit)
	t.nursery.portraits.bind(foliageUnit)
	t.quads.bind()
	if t.quadIndices == 0 {
		var indices []uint16
		for quad := range uint16(impostorsPerDraw) {
			indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad+2, 4*quad+1, 4*quad+3)
		}
		fill(&t.quadIndices, gl.ELEMENT_ARRAY_BUFFER, indices)
	}
	for first := 0; first < count; first += impostorsPerDraw {
		quads := min(count-first, impostorsPerDraw)
		gl.DrawElementsBaseVertex(gl.TRIANGLES, int32(6*quads), gl.UNSIGNED_SHORT, nil, int32(4*first))
	}
}

// hold puts some runs of placings into the texture, unless it has them, and returns how many placings they are.
func (t *trees) hold(runs [][]placing) (count int) {
	for _, run := range runs {
		count += len(run)
	}
	same := func(a, b []placing) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
	if slices.EqualFunc(runs, t.held, same) {
		return count
	}
	t.held = runs
	size := image.Pt(placingsAcross, count/placingsAcross+1)
	t.staged = slices.Grow(t.staged[:0], size.X*size.Y)
	for _, run := range runs {
		t.staged = append(t.staged, run...)
	}
	t.placings.set(formatPlacings, size, gl.Ptr(&t.staged[:1][0].x))
	return count
}

var formatPlacings = texelFormat{gl.RGBA32F, gl.RGBA, gl.FLOAT}
