package render

import (
	"image"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A bake is all that a shade texture is drawn from. Its shader gets these
// uniforms and no others, so it cannot read something that changes unnoticed.
type bake struct {
	uniforms uniforms
	defines  string
	size     image.Point
	// heights and marks are the versions of those textures.
	heights, marks uint64
	objects        *Objects
	inset          *Inset
}

// A shade is a canvas that holds light for the whole map in some channels, and for
// a window near the eye in another. Each is drawn again only when its bake changes.
type shade struct {
	canvas
	whole, near bake
}

func (s *shade) forget() {
	s.size = image.Point{}
	s.whole = bake{}
	s.near = bake{}
}

func (r *Renderer) newBake(s *shot, side int, defines []string) bake {
	return bake{
		uniforms: s.landUniforms(),
		defines:  strings.Join(defines, "\n"),
		size:     r.limits.fit(image.Pt(side, side)),
		heights:  r.ground.heights.version,
		marks:    r.ground.marks.texture.version,
	}
}

// refresh calls draw on some channels of a shade, unless held says that they have what is wanted.
func (r *Renderer) refresh(to *shade, format texelFormat, channels string, held *bake, want bake, draw func()) error {
	if want.size != to.size {
		to.forget()
	}
	if want == *held {
		return nil
	}
	err := to.open(format, want.size)
	if err != nil {
		return err
	}
	r.setUniforms(want.uniforms)
	has := func(channel rune) bool { return strings.ContainsRune(channels, channel) }
	gl.ColorMask(has('r'), has('g'), has('b'), true)
	draw()
	gl.ColorMask(true, true, true, true)
	*held = want
	return nil
}

// bakeLandShade brings the land's shadows up to date. As a frame's first pass, it switches any insets on for all.
func (r *Renderer) bakeLandShade(s *shot) error {
	r.programs.everywhere = append(r.programs.everywhere, when(len(s.land.insets()) > 0, "INSETS")...)
	defines := slices.Concat(s.defines, s.marked())
	to, want := &r.landShade, r.newBake(s, s.landShadeSide(), defines)
	want.uniforms.landWindow = s.wholeMap().uniform()
	err := r.refresh(to, formatRGBA8, "rg", &to.whole, want, func() { r.drawScreen("shade", defines...) })
	if err != nil || s.landWindow() == s.wholeMap() {
		return err
	}
	want.uniforms.landWindow = s.landWindow().uniform()
	defines = append(defines, "WINDOW")
	want.inset = s.shadingInset()
	if want.inset != nil {
		r.ground.insets.list(shadingInsets, []ShownInset{{want.inset, 1}})
	}
	return r.refresh(to, formatRGBA8, "b", &to.near, want, func() { r.drawScreen("shade", defines...) })
}

// shadingInset returns the finest inset that spans most of the land's window, or else the coarsest, or nil.
func (s *shot) shadingInset() (inset *Inset) {
	cells := s.landWindow().size.X()
	for _, in := range s.land.insets() {
		if inset == nil || in.Level < inset.Level && InsetSide>>inset.Level < int(0.7*cells) {
			inset = in.Inset
		}
	}
	return inset
}

// landShadeSide is the texels along a side of the land's shade. It can be finer than a coarse mesh, but not much.
func (s *shot) landShadeSide() int {
	return s.shadeScale * min(s.shadeSide, 12*max(s.land.Map.Cols, s.land.Map.Rows))
}
