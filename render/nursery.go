package render

import (
	"cmp"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"terrainview/render/flora"
)

const (
	// An impostor has so many pictures of its model, each with so many texels along a side.
	portraitViews = 6
	portraitSide  = 128
	// portraitLevels ends the mipmaps while a picture is still four texels wide.
	portraitLevels = 5
)

// A nursery holds the models of trees and rocks, and their pictures. It makes them when the first tree is seen.
type nursery struct {
	array             vertexArray
	vertices, indices buffer
	meshes            [flora.Count]struct{ firstVertex, firstIndex, indices int }
	radii             [flora.Count]float32
	leaves            Texture
	// portraits has a column for each model, and a row for each view.
	portraits canvas
}

// grow makes everything, unless it has. It leaves the framebuffer, viewport and depth test as they were.
func (n *nursery) grow(p *programs) {
	if n.portraits.id != 0 {
		return
	}
	n.leaves.Mipmaps = true
	n.leaves.SetImage(flora.Leaves())
	n.uploadMeshes()

	var target int32
	var viewport [4]int32
	gl.GetIntegerv(gl.FRAMEBUFFER_BINDING, &target)
	gl.GetIntegerv(gl.VIEWPORT, &viewport[0])
	if !gl.IsEnabled(gl.DEPTH_TEST) {
		gl.Enable(gl.DEPTH_TEST)
		defer gl.Disable(gl.DEPTH_TEST)
	}
	if err := n.drawPortraits(p); err != nil {
		p.err = cmp.Or(p.err, err)
		n.portraits.Delete()
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(target))
	gl.Viewport(viewport[0], viewport[1], viewport[2], viewport[3])
}

func (n *nursery) uploadMeshes() {
	var all flora.Model
	for i := range n.meshes {
		model := flora.New(i)
		n.radii[i] = model.Radius
		n.meshes[i].firstVertex = len(all.Vertices)
		n.meshes[i].firstIndex = len(all.Indices)
		n.meshes[i].indices = len(model.Indices)
		all.Vertices = append(all.Vertices, model.Vertices...)
		all.Indices = append(all.Indices, model.Indices...)
	}
	n.array.bind()
	fill(&n.indices, gl.ELEMENT_ARRAY_BUFFER, all.Indices)
	fill(&n.vertices, gl.ARRAY_BUFFER, all.Vertices)
	var v flora.Vertex
	stride := unsafe.Sizeof(v)
	attribute{location: 0, components: 3, stride: stride}.enable()
	attribute{location: 1, components: 3, stride: stride, offset: unsafe.Offsetof(v.Normal)}.enable()
	attribute{location: 2, components: 2, stride: stride, offset: unsafe.Offsetof(v.Place)}.enable()
	attribute{location: 3, components: 2, stride: stride, offset: unsafe.Offsetof(v.Openness), bytes: true}.enable()
}

func (n *nursery) drawPortraits(p *programs) error {
	size := image.Pt(flora.Count, portraitViews).Mul(portraitSide)
	var depth Texture
	defer depth.Delete()
	depth.set(formatDepth, size, nil)
	n.portraits.Mipmaps = true
	err := n.portraits.open(formatRGBA8, size)
	if err != nil {
		return err
	}
	attachDepth(depth.id)
	defer attachDepth(0)
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)

	program := p.use("portrait")
	n.setRadii(program)
	n.bindMeshes()
	for model := range int32(flora.Count) {
		for view := range int32(portraitViews) {
			gl.Viewport(model*portraitSide, view*portraitSide, portraitSide, portraitSide)
			gl.Uniform2i(uniform(program, "portrait"), model, view)
			n.drawMesh(int(model))
		}
	}
	n.portraits.bind(scratchUnit)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, portraitLevels)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	return Error()
}

// setRadii gives a program that includes portrait.glsl the width of each model.
func (n *nursery) setRadii(program uint32) {
	gl.Uniform1fv(uniform(program, "radii"), int32(len(n.radii)), &n.radii[0])
}

func (n *nursery) bindMeshes() {
	n.array.bind()
	n.leaves.bind(foliageUnit)
}

func (n *nursery) drawMesh(model int) {
	const indexBytes = 4
	m := n.meshes[model]
	gl.DrawElementsBaseVertexWithOffset(gl.TRIANGLES, int32(m.indices), gl.UNSIGNED_INT,
		uintptr(indexBytes*m.firstIndex), int32(m.firstVertex))
}
