package render

import (
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"terrainview/render/view"
)

// ground draws the land's surface and the walls of its block. Every patch
// shares one indexed vertex buffer, and reads its heights and normals from textures.
type ground struct {
	heights, normals, palette, paint, tint, roads Texture
	marks                                         marks
	insets                                        insetLayers
	materials                                     materials
	tree                                          quadtree
	// version is that of the Relief that was uploaded, which may since have been measured anew.
	version uint64
	// ringedBySea says that the sea covers all of the map's edge.
	ringedBySea bool

	patchArray, wallArray, borderArray        vertexArray
	patchVertices, patchIndices, wallVertices buffer
	borderVertices                            buffer
	patchPlacings, wallPlacings               buffer
}

const (
	patchSide       = patchCells + 1
	patchIndexCount = 6 * patchCells * patchCells
)

func (g *ground) init() {
	g.normals.Mipmaps = true
	g.paint.Mipmaps = true
	g.roads.Mipmaps = true

	var grid [][2]float32
	var indices []uint16
	for z := range uint16(patchSide) {
		for x := range uint16(patchSide) {
			grid = append(grid, [2]float32{float32(x), float32(z)})
			if north, south := z*patchSide+x, (z+1)*patchSide+x; x < patchCells && z < patchCells {
				indices = append(indices, north, south, north+1, north+1, south, south+1)
			}
		}
	}
	g.patchArray.bind()
	fill(&g.patchIndices, gl.ELEMENT_ARRAY_BUFFER, indices)
	fill(&g.patchVertices, gl.ARRAY_BUFFER, grid)
	attribute{location: 0, components: 2}.enable()
	g.wallArray.bind()
	fill(&g.wallVertices, gl.ARRAY_BUFFER, wallStrip(patchCells, patchCells))
	attribute{location: 0, components: 2}.enable()
}

func (g *ground) upload(land, old *Land) {
	g.marks.upload(land.Map)
	g.ringedBySea = land.isRingedBySea()
	if land.Relief != old.Relief || land.Relief.Version != g.version || land.Edits != old.Edits && old.Edits.any() {
		g.version = land.Relief.Version
		size := image.Pt(land.Map.Cols, land.Map.Rows)
		g.heights.set(formatHeight, size, gl.Ptr(land.Map.Heights))
		g.normals.set(formatNormal, size, unsafe.Pointer(&land.Relief.Normals[0]))
		g.tree.build(land.Relief)
	}
	if land.Palette != old.Palette && land.Palette != nil {
		g.palette.SetImage(land.Palette.table)
	}
	g.materials.upload(land, old)
	if land.Paint != old.Paint && land.Paint != nil {
		g.paint.SetImage(land.Paint)
	}
	wasTinted := land.Edits != old.Edits && old.Edits != nil && old.Edits.tinted
	if (land.Tint != old.Tint || wasTinted) && land.Tint != nil {
		g.tint.setAlpha(land.Tint)
	}
	if land.Roads != old.Roads && land.Roads != nil {
		g.roads.setAlpha(land.Roads)
	}
}

func (g *ground) deleteTextures() {
	for _, texture := range []*Texture{&g.heights, &g.normals, &g.palette, &g.paint, &g.tint, &g.roads} {
		texture.Delete()
	}
	g.marks.delete()
	g.insets.delete()
	g.materials.delete()
}

func (g *ground) bind() {
	g.heights.bind(heightsUnit)
	g.normals.bind(normalsUnit)
	g.palette.bind(paletteUnit)
	g.paint.bind(paintUnit)
	g.tint.bind(tintUnit)
	g.roads.bind(roadsUnit)
	g.marks.texture.bind(marksUnit)
	g.insets.bind()
}

// FacetedSide is the most samples along a side of a map that is lit in facets, as it would otherwise look melted.
const FacetedSide = 64

// facets returns the defines for how far triangles are lit as flat faces.
func facets(s *shot) []string {
	if s.Settings.Flat {
		return []string{"FLAT", "FACETS 1.0"}
	}
	return when(max(s.land.Map.Cols, s.land.Map.Rows) <= FacetedSide, "FACETS 0.7")
}

// drawGround draws the ground into a canvas of the target, which must be open.
//
// Most triangles are a pixel or two across, and are shaded in blocks of 4 or 16 pixels. So the
// mesh is drawn with its depth alone, and then each pixel that shows it is shaded once.
func (r *Renderer) drawGround(s *shot, to *canvas) error {
	g, p, t := &r.ground, &r.programs, &r.target
	g.tree.choose(s, image.Point{})
	if !s.fromTop() { // which sees them edge on
		g.drawWalls(s, p)
	}
	if s.land.Structure != nil {
		return nil
	}
	// Facets, wires and contours need the slopes of their own triangle.
	if facets(s) != nil || s.Settings.Wireframe || s.contoured() != nil && !s.fromTop() {
		g.drawPatches(s, useTerrain(s, p))
		return nil
	}

	err := t.open(&t.landDepth, formatHeight, s.tile.Size())
	if err != nil {
		return err
	}
	gl.Clear(gl.COLOR_BUFFER_BIT)
	gl.Enable(gl.STENCIL_TEST)
	defer gl.Disable(gl.STENCIL_TEST)
	gl.StencilFunc(gl.ALWAYS, 1, 1)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.REPLACE)
	g.drawPatches(s, p.use("depth", s.marked()...))

	to.framebuffer.bind()
	t.landDepth.bind(landDepthUnit)
	gl.StencilFunc(gl.EQUAL, 1, 1)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.KEEP)
	gl.Disable(gl.DEPTH_TEST)
	defer gl.Enable(gl.DEPTH_TEST)
	useTerrain(s, p, "DEFERRED")
	r.coverScreen()
	return nil
}

// useTerrain makes the ground's program current.
func useTerrain(s *shot, p *programs, defines ...string) uint32 {
	settings := s.Settings
	program := p.use("terrain", slices.Concat(defines, s.lighting(), s.contoured(), facets(s),
		when(settings.Mode == view.Natural && !s.Unlit, "NATURAL"), when(s.Unlit, "UNLIT"),
		when(settings.Wireframe, "WIREFRAME"),
		s.colored(), s.surfaced(), when(s.land.Roads != nil, "ROADS"))...)
	setMaterialUniforms(s, program)
	return program
}

// drawPatches draws the patches that were chosen, and those of any mirror images, with the current program.
func (g *ground) drawPatches(s *shot, program uint32) {
	g.patchArray.bind()
	gl.Enable(gl.CULL_FACE)
	defer gl.Disable(gl.CULL_FACE)
	defer gl.FrontFace(gl.CCW)
	for i, offset := range s.surroundings.copies() {
		if i > 0 {
			g.tree.choose(s, offset)
		}
		gl.FrontFace([2]uint32{gl.CCW, gl.CW}[(offset.X+offset.Y)&1])
		gl.Uniform2f(uniform(program, "mapOffset"), float32(offset.X), float32(offset.Y))
		fill(&g.patchPlacings, gl.ARRAY_BUFFER, g.tree.patches)
		attribute{location: 1, components: 3, perInstance: true}.enable()
		gl.DrawElementsInstanced(gl.TRIANGLES, patchIndexCount, gl.UNSIGNED_SHORT, nil, int32(len(g.tree.patches)))
	}
}

func (g *ground) drawWalls(s *shot, p *programs) {
	defines := slices.Concat(s.marked(), s.colored(), s.defines)
	setMaterialColors(s, p.use("wall", defines...))
	g.wallArray.bind()
	fill(&g.wallPlacings, gl.ARRAY_BUFFER, g.tree.walls)
	attribute{location: 1, components: 4, perInstance: true}.enable()
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2*patchSide, int32(len(g.tree.walls)))
	if len(g.marks.border) == 0 {
		return
	}
	program := p.use("wall", append(defines, "BORDER")...)
	setMaterialColors(s, program)
	gl.Uniform1f(uniform(program, "rootStride"), float32(int(1)<<len(g.tree.levels)))
	// These walls are one cell long, and follow any insets within that.
	pieces := min(1<<s.land.finestLevel(), patchCells)
	g.borderArray.bind()
	fill(&g.borderVertices, gl.ARRAY_BUFFER, wallStrip(pieces, 1))
	attribute{location: 0, components: 2}.enable()
	gl.BindBuffer(gl.ARRAY_BUFFER, uint32(g.marks.placings))
	attribute{location: 1, components: 4, perInstance: true}.enable()
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, int32(2*(pieces+1)), int32(len(g.marks.border)))
}

// wallStrip returns the vertices of a wall of some length and so many pieces: along it, and 0 or 1 for top or base.
func wallStrip(pieces int, length float32) (strip [][2]float32) {
	for i := range pieces + 1 {
		along := length * float32(i) / float32(pieces)
		strip = append(strip, [2]float32{along, 0}, [2]float32{along, 1})
	}
	return strip
}
