package render

import (
	"image"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"

	"terrainview/internal/texture"
	"terrainview/render/view"
	"terrainview/terrain/material"
)

// materials holds a land's [material.Atlas] on the graphics card. The colours are all that the low quality
// reads, so the rest is uploaded when it is first drawn.
type materials struct {
	color                      Texture
	weights, surfaces, designs textureArray
	// weighted is the atlas that weights has, and pictures are the materials' own textures that designs has.
	weighted *material.Atlas
	pictures []*material.Picture
}

var surfacePictures = sync.OnceValue(texture.Surfaces)

func (m *materials) upload(land, old *Land) {
	if land.Materials != old.Materials && land.Materials != nil {
		m.color.Mipmaps = true
		m.color.set(formatRGBA8, land.Materials.Color.Rect.Size(), gl.Ptr(land.Materials.Color.Pix))
	}
}

func (m *materials) delete() {
	m.color.Delete()
	m.weights.delete()
	m.designs.delete()
	m.weighted, m.pictures = nil, nil
}

// showsSurfaces reports whether the ground is drawn with its materials' borders and surfaces, or in their blend alone.
func (s *shot) showsSurfaces() bool {
	return s.land.Materials != nil && !s.Settings.Flat && (s.Settings.Quality > view.Low || len(s.land.designs()) > 0)
}

// designs returns the places of the materials that have textures of their own.
func (l *Land) designs() (places []int) {
	for i, m := range l.Materials.Materials {
		if m.Texture != nil {
			places = append(places, i)
		}
	}
	return places
}

// colored returns the defines for a shader that includes ground.glsl.
func (s *shot) colored() []string {
	return slices.Concat(when(s.land.Materials != nil, "MATERIALS"), when(s.land.Paint != nil, "PAINT"))
}

// surfaced returns the defines for a shader that includes surface.glsl.
func (s *shot) surfaced() []string {
	if !s.showsSurfaces() {
		return nil
	}
	designs := len(s.land.designs())
	return slices.Concat([]string{"SHEETS " + strconv.Itoa(len(s.land.Materials.Weights))},
		when(designs > 0, "DESIGNS "+strconv.Itoa(designs)), when(s.land.Materials.HasTrees, "CROWNS"))
}

// bind binds what a shot reads.
func (m *materials) bind(s *shot) {
	if s.land.Materials == nil {
		return
	}
	m.color.bind(paintUnit)
	if !s.showsSurfaces() {
		return
	}
	if m.surfaces.id == 0 {
		m.surfaces.set(surfacePictures(), true)
	}
	if atlas := s.land.Materials; m.weighted != atlas {
		m.weighted = atlas
		m.weights.set(atlas.Weights, false)
		m.uploadDesigns(s.land)
	}
	m.weights.bind(weightsUnit)
	m.surfaces.bind(surfacesUnit)
	m.designs.bind(designsUnit)
}

// uploadDesigns gives the materials' own textures one size, which is that of the largest, up to a limit.
func (m *materials) uploadDesigns(land *Land) {
	const maxSide = 1024
	var pictures []*material.Picture
	side := 1
	for _, i := range land.designs() {
		picture := land.Materials.Materials[i].Texture
		pictures = append(pictures, picture)
		side = min(max(side, picture.Rect.Dx(), picture.Rect.Dy()), maxSide)
	}
	if len(pictures) == 0 || slices.Equal(pictures, m.pictures) {
		return
	}
	m.pictures = pictures
	var layers []*image.NRGBA
	for _, picture := range pictures {
		layer := image.NewRGBA(image.Rect(0, 0, side, side))
		draw.BiLinear.Scale(layer, layer.Rect, picture.RGBA, picture.Rect, draw.Src, nil)
		layers = append(layers, (*image.NRGBA)(layer)) // still premultiplied, as the shader expects
	}
	m.designs.set(layers, true)
}

func colorVector(c material.Color) mgl32.Vec3 {
	return mgl32.Vec3{float32(c[0]), float32(c[1]), float32(c[2])}.Mul(1.0 / 255)
}

// repeatsAt returns the eye's place in repeats of a texture, wrapped in float64, and the repeats in a metre.
func repeatsAt(eye mgl64.Vec3, metres float64) mgl32.Vec4 {
	return vec4(math.Mod(eye.X()/metres, 1), math.Mod(eye.Y()/metres, 1), math.Mod(eye.Z()/metres, 1), 1/metres)
}

// setMaterialColors gives the current program the colours of the materials that shaders know by name.
func setMaterialColors(s *shot, program uint32) {
	if s.land.Materials == nil {
		return
	}
	for name, i := range map[string]int{"roadColor": material.Road, "rockColor": material.Rock} {
		color := colorVector(s.land.Materials.Materials[i].Color)
		gl.Uniform3fv(uniform(program, name), 1, &color[0])
	}
}

// setMaterialUniforms sets those of terrain.frag in the current program.
func setMaterialUniforms(s *shot, program uint32) {
	setMaterialColors(s, program)
	if !s.showsSurfaces() {
		return
	}
	atlas, eye := s.land.Materials, s.Camera.Eye()
	// Each matrix has a column for each material of its sheet.
	sheets := len(atlas.Weights)
	looks, stony, others := make([]mgl32.Mat4, sheets), make([]mgl32.Mat4, sheets), make([]mgl32.Mat4, sheets)
	for i, m := range atlas.Materials {
		var is [material.SnowSurface + 1]float32
		is[m.Surface] = 1
		var textured float32
		if m.Texture != nil {
			textured = 1
		}
		looks[i/4].SetCol(i%4, colorVector(m.Color).Vec4(m.Roughness))
		stony[i/4].SetCol(i%4, mgl32.Vec4(is[material.SandSurface:]))
		others[i/4].SetCol(i%4, mgl32.Vec4{is[material.SoilSurface], is[material.GrassSurface], m.Strata, textured})
	}
	for name, matrices := range map[string][]mgl32.Mat4{"looks": looks, "stony": stony, "others": others} {
		gl.UniformMatrix4fv(uniform(program, name), int32(sheets), false, &matrices[0][0])
	}

	// The largest crags are a small part of the land, and the sizes are the same on any land that has them.
	const smallest, grain, crowns = 4.3, 3.1, 170 // metres in a repeat
	const apart = 7
	var sizes []mgl32.Vec4
	largest := smallest * math.Pow(apart, math.Round(math.Log(s.land.size()/14/smallest)/math.Log(apart)))
	middling := largest / apart / apart
	for _, metres := range []float64{largest, largest / apart, middling, min(middling/apart, smallest), grain, crowns} {
		sizes = append(sizes, repeatsAt(eye, metres))
	}
	gl.Uniform4fv(uniform(program, "repeats"), int32(len(sizes)), &sizes[0][0])
	gl.Uniform1f(uniform(program, "treeReach"), float32(s.treeReach()))

	for n, i := range s.land.designs() {
		m, index := atlas.Materials[i], "["+strconv.Itoa(n)+"]"
		repeats, mean := repeatsAt(eye, m.TextureSize), colorVector(m.Texture.Mean).Vec4(float32(i))
		gl.Uniform4fv(uniform(program, "designRepeats"+index), 1, &repeats[0])
		gl.Uniform4fv(uniform(program, "designMeans"+index), 1, &mean[0])
	}
}
