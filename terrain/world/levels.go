package world

import (
	"errors"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/format"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
)

// Levels returns the sea level and the summit, with auto worked out.
// They follow from the settings alone, so that tiles of one map agree.
func (r Recipe) Levels() material.Levels {
	levels := material.Levels{Sea: float32(0.4 * r.Height), Top: float32(0.8 * r.Height)}
	source := r.Source()
	isNormalized := r.isNormalized()
	if isNormalized {
		levels.Top = float32(r.Height)
	} else if source != nil {
		levels = importLevels(source.Data(), source.Heights(float32(r.Height)), float32(source.Scale))
	}
	if base, ok := r.first().(*step.Noise); ok {
		levels.Exaggeration = r.exaggeration(base)
	}
	if r.SeaLevel != nil {
		levels.Sea = float32(*r.SeaLevel)
	}
	if r.Summit != nil {
		levels.Top = float32(*r.Summit)
	}
	if source != nil && !isNormalized {
		levels.Zones = r.zonesOf(source, levels)
	}
	return levels
}

// isNormalized reports whether a step stretches all of the map over its height.
func (r Recipe) isNormalized() bool {
	return slices.ContainsFunc(r.Steps, func(s step.Step) bool { return s.Active() && s.NormalizesAll() })
}

// highMountain is the metres above which even a picture with no scale is taken for real land.
const highMountain = 2500

// zonesOf returns the zones of an import, or none if it is not land on the Earth.
func (r Recipe) zonesOf(source *step.Import, levels material.Levels) material.Zones {
	const beach = 2.5 // metres
	data, heights, scale := source.Data(), source.Heights(float32(r.Height)), float32(source.Scale)
	lifeSize := terrain.Range{Min: heights.Min / scale, Max: heights.Max / scale}
	if data.Unscaled && lifeSize.Max < highMountain || !data.Map.Georeference.IsEarth() {
		return material.Zones{}
	}
	above := func(share float32) float32 { return levels.Sea + float32(share*levels.Span()) }
	lines := likelyLines(lifeSize)
	if data.Lines != nil {
		lines = *data.Lines
	}
	zones := material.Zones{
		Shore: min(levels.Sea, terrain.RealSeaLevel*scale), Tree: lines.Tree * scale, Snow: lines.Snow * scale,
	}
	if data.HasSea || r.SeaLevel != nil {
		zones.Shore = min(levels.Sea+float32(beach*scale), above(material.Lowland))
	}
	if r.Summit != nil {
		zones.Tree, zones.Snow = above(material.TreeLine), above(material.SnowLine)
	}
	return zones
}

// likelyLines guesses the lines of land whose latitude is not known. They are
// those of the Alps, but higher on a plateau or among higher peaks, which lie in warmer places.
func likelyLines(heights terrain.Range) terrain.MountainLines {
	const (
		tree, snow             = 2200, 3000
		alpineFloor, alpineTop = 1000, 4800
		mostLift               = 2000
	)
	lift := min(max(heights.Min-alpineFloor, heights.Max-alpineTop, 0), mostLift)
	return terrain.MountainLines{Tree: tree + lift, Snow: snow + lift}
}

// GroundPalette returns the Palette, or in place of the temperate one, the lunar
// one for an import of another body that has not been given a sea.
func (r Recipe) GroundPalette() material.Palette {
	source := r.Source()
	isBarren := source != nil && !source.Data().Map.Georeference.IsEarth() && r.SeaLevel == nil
	if isBarren && r.Palette == material.Temperate {
		return material.Lunar
	}
	return r.Palette
}

// importLevels puts the sea where it really is, or for inland maps, a little below
// the lowest point. Only high mountains reach the top. The map is scale times life size.
func importLevels(data *format.Dataset, heights terrain.Range, scale float32) material.Levels {
	realSea := terrain.RealSeaLevel * scale
	span := heights.Max - heights.Min
	levels := material.Levels{Sea: heights.Min - float32(0.08*span), Top: heights.Max}
	switch {
	case data.HasSea:
		levels.Sea = realSea
	case data.Unscaled || heights.Min > realSea:
		levels.Sea = max(levels.Sea, realSea)
	}
	if levels.Top < highMountain*scale {
		levels.Top += float32(0.6 * span)
	}
	return levels
}

// exaggeration estimates the base noise's usual slope, as a multiple of a steep hillside's.
func (r Recipe) exaggeration(base *step.Noise) float32 {
	const hillside, steps = 0.75, 4
	spacing, _ := r.Spacing()
	var amplitudes, squares float64
	amplitude, cell := 1.0, base.Params.Scale*r.TileMetres()
	for range base.Params.Octaves {
		// An octave finer than the samples is no steeper than they allow.
		slope := r.Height * base.Strength() * amplitude / max(cell, 3*spacing)
		amplitudes += amplitude
		squares += float64(slope * slope)
		amplitude *= base.Params.Persistence
		cell /= base.Params.Lacunarity
	}
	ratio := math.Sqrt(squares) / amplitudes / hillside
	// Erosion wears slopes down to real ones, unless it is kept to one place.
	widespread := r.without(func(s *step.Step) bool { return s.Where != "" })
	if erosion, ok := widespread.Find[*step.Erosion](); ok {
		ratio -= float64((ratio - 1) * erosion.Strength)
	}
	return float32(math.Round(ratio*steps) / steps)
}

// Bounds returns a range that holds every height that a recipe can give, without building it.
// It fails if a step such as erosion cannot tell, and no later one normalizes the map.
func (r Recipe) Bounds() (terrain.Range, error) {
	site := r.Site(r.Whole())
	first := 0
	for i, s := range r.Steps {
		if s.Active() && s.NormalizesAll() {
			first = i
		}
	}
	var bounds terrain.Range
	for i, s := range r.Steps {
		if i < first || !s.Shapes() {
			continue
		}
		bounder, ok := s.Op.(step.Bounder)
		if !ok {
			return bounds, r.stepError(i, errors.New("it needs the whole map to tell the range of its heights"))
		}
		next, err := bounder.Bounds(site, bounds)
		if err != nil {
			return bounds, r.stepError(i, err)
		}
		// A mask passes earlier heights on, and so does the sea bed outside an import's data.
		if s.Scope != (step.Scope{}) || site.HasOutside && i > first {
			next = next.Union(bounds)
		}
		bounds = next
	}
	// Going by shares of the height rounds the ends, on which shards from any release must agree to the bit.
	bounds.Min = float32(bounds.Min / site.Height * site.Height)
	bounds.Max = float32(bounds.Max / site.Height * site.Height)
	rounding := float32(1e-5 * max(bounds.Max, -bounds.Min, site.Height))
	return terrain.Range{Min: bounds.Min - rounding, Max: bounds.Max + rounding}, nil
}
