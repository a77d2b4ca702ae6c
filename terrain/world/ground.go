package world

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/material"
	"terrainview/terrain/step"
)

// WithGround returns a request that also asks for all that [World.Ground] needs.
func (r Recipe) WithGround(request Request) Request {
	request.Channels |= r.groundChannels()
	request.Margin = max(request.Margin, material.Margin(r.Site(r.Whole()).Frame, r.endless))
	request.Rasters = slices.Clone(request.Rasters)
	for _, name := range r.groundMasks() {
		if !slices.Contains(request.Rasters, name) {
			request.Rasters = append(request.Rasters, name)
		}
	}
	return request
}

func (r Recipe) groundChannels() step.Channels {
	channels := r.ColorChannels() | r.Channels()&step.WaterChannel
	if r.Channels().Has(step.TreeChannel) {
		channels |= step.TreeChannel | step.BiomeChannel
	}
	writesSoil := func(s step.Step) bool { return !s.Muted && s.Op.Ports().Writes.Has(step.SoilChannel) }
	if slices.ContainsFunc(r.Steps, writesSoil) {
		channels |= step.SoilChannel
	}
	return channels
}

// groundMasks returns the names of the masks that the materials need.
func (r Recipe) groundMasks() (names []string) {
	for _, m := range r.Materials {
		for _, name := range []string{m.Where, m.Except} {
			if name != "" && r.canLay(m) {
				names = append(names, name)
			}
		}
	}
	return names
}

// canLay reports whether a material's masks can be made. Land without end leaves out those that need edges.
func (r Recipe) canLay(m Material) bool {
	return !r.endless || !r.maskNeedsEdges([]string{m.Where, m.Except}, map[string]bool{})
}

// GroundKey stands for all that the world's Ground is made from.
func (w *World) GroundKey() Key {
	r := w.Recipe
	land := w.Key(r.groundChannels()|step.HeightChannel|step.SeaChannel|step.SummitChannel, r.groundMasks()...)
	bytes := fmt.Append(land[:], w.Levels, r.GroundPalette())
	for _, m := range r.Materials {
		texture, _ := m.Loaded()
		bytes = append(setting.Of(&m).AppendDigest(bytes), texture...)
	}
	return sha256.Sum256(bytes)
}

// Ground returns the materials and the colours of a region of the whole map, or with the zero Region, of all the
// world. The world must be from a request [Recipe.WithGround], and the region within the one that this asked for.
// The Ground's samples are those of the world's Map. It reads the world, which must not be released before it.
func (w *World) Ground(ctx context.Context, region Region) (*material.Ground, error) {
	layers, err := w.layers()
	if err != nil {
		return nil, err
	}
	region = cmp.Or(region, w.Region)
	bounds := image.Rect(0, 0, region.Cols, region.Rows).Add(image.Pt(region.X-w.Region.X, region.Z-w.Region.Z))
	land := material.Land{
		Map: w.Map, Frame: w.Recipe.Site(w.Region).Frame, Endless: w.Recipe.endless,
		IsSouthern: w.Recipe.isSouthern(), Levels: w.Levels, Soil: w.Soil, Forest: w.Crowns(),
		HasDunes: w.Recipe.hasDunes(),
	}
	if forest := w.Rasters[resampledForest]; forest != nil {
		land.Forest = forest.At
	}
	land.Roads = step.RoadRows(w.Roads, land.Frame)
	if w.Water != nil {
		land.Water = w.Water.Surface
	}
	if w.Biomes != nil {
		land.Biomes, land.Legend = w.Biomes.Index, groundLegend(w.Biomes)
	}
	return material.NewGround(ctx, land, layers, bounds)
}

// layers returns the recipe's GroundMaterials, with their masks.
func (w *World) layers() (layers []material.Layer, err error) {
	r := w.Recipe
	for _, name := range r.groundMasks() {
		if w.Rasters[name] == nil {
			return nil, fmt.Errorf("the world was built without the mask %.60q, which a material needs", name)
		}
	}
	for _, resolved := range r.GroundMaterials() {
		layer := material.Layer{Material: resolved}
		switch m := r.Material(resolved.Name); {
		case m == nil:
		case r.canLay(*m):
			layer.Where, layer.Except = w.Rasters[m.Where], w.Rasters[m.Except]
		default:
			layer.IsAbsent = m.Where != ""
		}
		layers = append(layers, layer)
	}
	return layers, nil
}

func (r Recipe) hasDunes() bool {
	return slices.ContainsFunc(r.Steps, func(s step.Step) bool {
		_, isDunes := s.Op.(*step.Dunes)
		return isDunes && s.Active()
	})
}

// isSouthern reports whether the map is real land whose middle is south of the equator.
func (r Recipe) isSouthern() bool {
	source := r.Source()
	if source == nil {
		return false
	}
	m := source.Data().Map
	latitude, known := m.Georeference.Latitude(float64(m.Cols-1)/2, float64(m.Rows-1)/2)
	return known && latitude < 0
}

func groundLegend(biomes *step.BiomeMap) []material.Biome {
	const wooded = 0.5
	legend := make([]material.Biome, len(biomes.Legend))
	for i, rule := range biomes.Legend {
		isColored := biomes.Colored[i] && i != biome.Water
		legend[i] = material.Biome{Color: rule.Color, IsWooded: rule.Trees >= wooded, IsColored: isColored}
	}
	return legend
}

// resampledForest is the key among a resampled world's Rasters of its forest cover, which stands in for its woods.
const resampledForest = "\x00forest"

// resampleRasters gives w the soil, the forest cover and the rasters of the world that it is resampled from.
func (w *World) resampleRasters(ctx context.Context, old *World, across, down terrain.Stretch) (err error) {
	if old.Woods != nil {
		old.Rasters[resampledForest], err = old.ForestCover(ctx)
		if err != nil {
			return err
		}
	}
	w.Rasters = map[string]*terrain.Raster{}
	for name, raster := range old.Rasters {
		w.Rasters[name], err = terrain.ResamplePart(ctx, raster, across, down)
		if err != nil {
			return err
		}
	}
	if old.Soil != nil {
		w.Soil, err = terrain.ResamplePart(ctx, old.Soil, across, down)
	}
	return err
}
