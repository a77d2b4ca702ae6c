package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A texelFormat is how a texture is stored, and how its source is laid out.
type texelFormat struct {
	stored             int32
	channels, dataType uint32
}

var (
	formatR8     = texelFormat{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	formatRG8    = texelFormat{gl.RG8, gl.RG, gl.UNSIGNED_BYTE}
	formatRGBA8  = texelFormat{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	formatNormal = texelFormat{gl.RG16_SNORM, gl.RG, gl.SHORT}
	formatLight  = texelFormat{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	formatSky    = texelFormat{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	formatDepth  = texelFormat{gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8}
	formatHeight = texelFormat{gl.R32F, gl.RED, gl.FLOAT}
)

// A Texture is a 2D picture on the graphics card. The zero value is empty and clamps at its edges.
type Texture struct {
	// Mipmaps keeps it smooth when drawn small. Set it before the first picture.
	Mipmaps bool
	repeat  bool
	id      uint32
	size    image.Point
	// version counts the changes to its picture.
	version uint64
}

// ID returns the texture's OpenGL name.
func (t *Texture) ID() uint32 { return t.id }

// SetImage replaces the texture's picture.
func (t *Texture) SetImage(picture *image.RGBA) {
	t.set(formatRGBA8, picture.Rect.Size(), gl.Ptr(picture.Pix))
}

// setAlpha replaces the texture's picture with one of a single channel.
func (t *Texture) setAlpha(picture *image.Alpha) {
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride))
	defer gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	t.set(formatR8, picture.Rect.Size(), unsafe.Pointer(unsafe.SliceData(picture.Pix)))
}

// Delete frees the texture's memory, and leaves it empty.
func (t *Texture) Delete() {
	gl.DeleteTextures(1, &t.id)
	t.id = 0
	t.version++
	t.size = image.Point{}
}

// set stores texels, or leaves them undefined if nil. A texture keeps its first format.
func (t *Texture) set(format texelFormat, size image.Point, texels unsafe.Pointer) {
	t.version++
	if t.id == 0 {
		gl.GenTextures(1, &t.id)
	}
	gl.ActiveTexture(gl.TEXTURE0 + scratchUnit)
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	width, height := int32(size.X), int32(size.Y)
	if size != t.size {
		t.size = size
		gl.TexImage2D(gl.TEXTURE_2D, 0, format.stored, width, height, 0, format.channels, format.dataType, texels)
		setSampling(gl.TEXTURE_2D, t.Mipmaps, t.repeat)
	} else if texels != nil {
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, format.channels, format.dataType, texels)
	}
	if t.Mipmaps {
		gl.GenerateMipmap(gl.TEXTURE_2D)
	}
}

func setSampling(target uint32, mipmaps, repeat bool) {
	shrink, wrap := int32(gl.LINEAR), int32(gl.CLAMP_TO_EDGE)
	if mipmaps {
		shrink = gl.LINEAR_MIPMAP_LINEAR
	}
	if repeat {
		wrap = gl.REPEAT
	}
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, shrink)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	for _, axis := range []uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.TexParameteri(target, axis, wrap)
	}
}

func (t *Texture) bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, t.id)
}

// A textureArray is pictures of one size, with mipmaps, that take one texture unit.
type textureArray struct {
	id uint32
	// size is the width, the height and the number of pictures.
	size [3]int32
}

func (t *textureArray) set(layers []*image.NRGBA, repeat bool) {
	if t.id == 0 {
		gl.GenTextures(1, &t.id)
	}
	t.bind(scratchUnit)
	const target = gl.TEXTURE_2D_ARRAY
	width, height := int32(layers[0].Rect.Dx()), int32(layers[0].Rect.Dy())
	if size := [3]int32{width, height, int32(len(layers))}; size != t.size {
		t.size = size
		gl.TexImage3D(target, 0, gl.RGBA8, width, height, size[2], 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		setSampling(target, true, repeat)
	}
	for i, layer := range layers {
		gl.TexSubImage3D(target, 0, 0, 0, int32(i), width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(layer.Pix))
	}
	gl.GenerateMipmap(target)
}

func (t *textureArray) bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, t.id)
}

func (t *textureArray) delete() {
	gl.DeleteTextures(1, &t.id)
	*t = textureArray{}
}
