package world

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
)

// A Material is a material in a recipe. It lies over the palette's and over earlier ones,
// unless it has the name of one of the palette's, which it then changes. Start from [NewMaterial].
type Material struct {
	Name  string             `key:"name" help:"What exports call it. The name of one of the palette's materials changes that one."`
	Color material.AutoColor `key:"color" label:"Colour" help:"Its colour. Auto is its texture's mean, or else the palette's."`
	step.Scope
	material.Texture
	TextureSize float64 `key:"texture-size" label:"Texture size" default:"4" range:"0.001..1e6" slider:"0.25..200,log" unit:"m" when:"texture" help:"How far the texture reaches before it repeats."`

	Surface   *material.Surface `key:"surface" help:"What it is like from close by. Auto is the palette's, or else soil."`
	Roughness *float64          `key:"roughness" range:"0..1" help:"From 0 for a mirror to 1 for no gloss. Auto is the palette's, or else 0.9."`
	Strata    *float64          `key:"strata" range:"0..1" help:"How strongly it is banded by height. Auto is the palette's, or else 0."`
	Splat     *material.Splat   `key:"splat" label:"Counts as" help:"The channel of the splat map that it counts under. Auto is the palette's, or else follows its surface."`

	// Comments are those that a recipe's file has on the material.
	Comments setting.Comments
}

// NewMaterial returns a material that lies everywhere, or that changes nothing of the palette's of that name.
func NewMaterial(name string) Material {
	m := setting.Defaults[Material]()
	m.Name = name
	return m
}

// Equal reports whether two materials would be saved alike.
func (m Material) Equal(other Material) bool {
	return setting.Of(&m).Equal(setting.Of(&other)) && maps.Equal(m.Comments, other.Comments)
}

// Clone returns a copy that can be edited without changing m.
func (m Material) Clone() Material {
	m.Comments = m.Comments.Clone()
	return setting.Clone(m)
}

// InPalette returns the place of the palette's material that m changes, or -1.
func (m *Material) InPalette() int { return material.Index(m.Name) }

// Resolve returns the material with auto worked out for a palette.
func (m *Material) Resolve(palette material.Palette) material.Material {
	resolved := material.Material{Name: m.Name, Color: material.Color{138, 131, 120}, Roughness: 0.9}
	if i := m.InPalette(); i >= 0 {
		resolved = palette.Materials()[i]
	} else {
		resolved.Splat = cmp.Or(m.Surface, &resolved.Surface).Splat()
	}
	if picture := m.Picture(); picture != nil {
		resolved.Texture, resolved.TextureSize, resolved.Color = picture, m.TextureSize, picture.Mean
	}
	resolved.Color = m.Color.Or(resolved.Color)
	resolved.Surface = *cmp.Or(m.Surface, &resolved.Surface)
	resolved.Splat = *cmp.Or(m.Splat, &resolved.Splat)
	if m.Roughness != nil {
		resolved.Roughness = float32(*m.Roughness)
	}
	if m.Strata != nil {
		resolved.Strata = float32(*m.Strata)
	}
	return resolved
}

// Resolved returns a copy of m with its automatic settings filled in, as Resolve gives them.
func (m *Material) Resolved(palette material.Palette) Material {
	toHundredths := func(share float32) *float64 { return new(math.Round(100*float64(share)) / 100) }
	filled, resolved := m.Clone(), m.Resolve(palette)
	filled.Color, filled.Surface, filled.Splat = resolved.Color.Given(), &resolved.Surface, &resolved.Splat
	filled.Roughness = cmp.Or(m.Roughness, toHundredths(resolved.Roughness))
	filled.Strata = cmp.Or(m.Strata, toHundredths(resolved.Strata))
	return filled
}

// Material returns the recipe's material of a name, or nil.
func (r Recipe) Material(name string) *Material {
	i := slices.IndexFunc(r.Materials, func(m Material) bool { return m.Name == name })
	if i < 0 {
		return nil
	}
	return &r.Materials[i]
}

// GroundMaterials returns all that the ground can be made of, in the order of their
// weights: the palette's materials as the recipe changes them, and then its own.
func (r Recipe) GroundMaterials() []material.Material {
	palette := r.GroundPalette()
	all := palette.Materials()
	for _, m := range r.Materials {
		if i := m.InPalette(); i >= 0 {
			all[i] = m.Resolve(palette)
		} else {
			all = append(all, m.Resolve(palette))
		}
	}
	return all
}

func (r Recipe) validateMaterial(i int) error {
	m := &r.Materials[i]
	switch {
	case m.Name == "":
		return errors.New("it needs a name")
	case r.Material(m.Name) != m:
		return errors.New("an earlier material has the same name")
	}
	fields := setting.Of(m)
	return cmp.Or(fields.Validate(), r.checkReferences(fields))
}
