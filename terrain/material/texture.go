package material

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"

	"terrainview/internal/picture"
)

// MaxTextureSide is the most pixels that are kept along a side of a texture.
const MaxTextureSide = 2048

// A Picture is a texture in memory. It is never changed.
type Picture struct {
	*image.RGBA
	// Path is that of its file, and Digest changes with its pixels.
	Path, Digest string
	Mean         Color
}

// A Texture names the file of a picture that tiles, and holds that once it is loaded.
type Texture struct {
	File string `key:"texture" refers:"file" help:"A PNG or JPEG that tiles, which gives the material its detail."`

	picture *Picture
}

// Picture returns what has been loaded from the file, or nil.
func (t *Texture) Picture() *Picture {
	if t.picture == nil || t.picture.Path != t.File {
		return nil
	}
	return t.picture
}

// Files returns the file, if there is one.
func (t *Texture) Files() []string {
	if t.File == "" {
		return nil
	}
	return []string{t.File}
}

// Loaded reports whether the file, if any, is in memory. The digest changes with its content.
func (t *Texture) Loaded() (digest string, ok bool) {
	if p := t.Picture(); p != nil {
		return p.Digest, true
	}
	return "", t.File == ""
}

// Load reads the file, if there is one.
func (t *Texture) Load(context.Context) error {
	t.picture = nil
	if t.File == "" {
		return nil
	}
	pixels, err := picture.Read(t.File, MaxTextureSide)
	if err != nil {
		return fmt.Errorf("texture: %w", err)
	}
	digest := fmt.Sprintf("%x %v", sha256.Sum256(pixels.Pix), pixels.Rect)
	t.picture = &Picture{RGBA: pixels, Path: t.File, Digest: digest, Mean: meanOf(pixels)}
	return nil
}

// meanOf returns a picture's mean colour, in which each pixel counts as far as it is opaque.
func meanOf(pixels *image.RGBA) (mean Color) {
	var sums [4]uint64
	for i, level := range pixels.Pix {
		sums[i%4] += uint64(level)
	}
	opacity := max(sums[3], 1)
	for i := range mean {
		mean[i] = uint8((255*sums[i] + opacity/2) / opacity)
	}
	return mean
}
