package scatter

import (
	"cmp"
	"context"
	"math"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/biome"
)

// TreeParams are the settings of Trees. Start from [DefaultTrees].
type TreeParams struct {
	Spacing  *float64 `key:"tree-spacing" label:"Tree spacing" range:"0.001..1e6" slider:"1..200,log" unit:"m" help:"The least distance between two trees or rocks. Auto is 7 m, but a large map lists fewer trees than it has."`
	Density  float64  `key:"tree-density" label:"Tree density" default:"1" range:"0..10" slider:"0..3" unit:"×" help:"Multiplies the share of places that have a tree or rock in each biome."`
	Clumping float64  `key:"tree-clumping" label:"Clumping" default:"0.6" range:"0..1" help:"How much a noise gathers trees into groves with clearings between. 0 spreads them evenly."`
	Slope    float64  `key:"tree-slope" label:"Steepest slope" default:"62" range:"0..90" unit:"°" advanced:"true" help:"The steepest ground that has trees or rocks. They thin out on the way to it."`
	Height   *float64 `key:"tree-height" label:"Tree height" range:"0.001..1e6" slider:"1..200,log" unit:"m" advanced:"true" help:"The height of an average conifer, which the other kinds follow. Auto is 23 m, and less toward the tree line."`
	LifeSize bool     `key:"life-size" label:"Life size" default:"true" format1:"false" advanced:"true" help:"Gives trees and rocks their true size and spacing. Without it they grow with the map, so that each can be seen from afar."`
}

// DefaultTrees returns the parameters of Trees with each at its default.
func DefaultTrees() TreeParams { return setting.Defaults[TreeParams]() }

const (
	// lifeSpacing gives a full forest 110 trees to the hectare, whose crowns close. It is in metres.
	lifeSpacing = 7
	// mostAcross is how many automatic spacings a list may span, which gives it about 135,000 places.
	mostAcross = 500
)

// SpacingOn returns the metres between the places of the list of a whole map, m. That is Spacing,
// or if that is nil, 7 m up to a side of 3.5 km and from there on a 500th of the side.
// It reads only m's extent, and does not check it.
func (p TreeParams) SpacingOn(m *terrain.Heightmap) float64 {
	if p.Spacing == nil && p.LifeSize {
		return max(lifeSpacing, sideOf(m)/mostAcross)
	}
	return p.trueSpacingOn(m)
}

// trueSpacingOn returns the metres between all the places of a whole map, listed or not.
func (p TreeParams) trueSpacingOn(m *terrain.Heightmap) float64 {
	if p.LifeSize {
		return valueOr(p.Spacing, lifeSpacing)
	}
	return valueOr(p.Spacing, visibleSpacing(m))
}

// Check refuses a setting out of range, and a spacing that is too fine for a map
// of m's extent. The map need have no heights.
func (p TreeParams) Check(m *terrain.Heightmap) error {
	if err := cmp.Or(setting.Validate(&p), m.CheckGrid()); err != nil {
		return err
	}
	return checkSpacing("tree-spacing", p.SpacingOn(m), m)
}

// visibleSpacing is the metres between trees that are large enough to be seen from over the whole map.
func visibleSpacing(m *terrain.Heightmap) float64 {
	side := sideOf(m)
	return min(max(0.25*math.Sqrt(side), side/400), side/20)
}

// Trees scatters trees, shrubs and rocks over dry land, no two closer than the
// spacing as seen from above. A denser setting only adds objects, or makes a rock a
// tree. It refuses a malformed land, another land's biomes, a setting out of range,
// and a spacing that would give over about 4 million places.
func Trees(ctx context.Context, land biome.Land, biomes *biome.Map, p TreeParams) ([]Object, error) {
	if err := cmp.Or(land.Check(), biomes.Check(land.Map), p.Check(land.Map)); err != nil {
		return nil, err
	}
	forest, err := NewForest(ctx, land, p)
	if err != nil {
		return nil, err
	}
	return forest.List(ctx, Ground{Land: land, Biomes: biomes})
}

// Scale returns the metres of an average conifer, and those between places, if the trees are LifeSize.
func (p TreeParams) Scale() (height, spacing float64) {
	return valueOr(p.Height, lifeHeight), valueOr(p.Spacing, lifeSpacing)
}
