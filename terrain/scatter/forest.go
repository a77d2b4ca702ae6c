package scatter

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"terrainview/internal/setting"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/biome"
)

// A Forest is all the trees, shrubs and rocks that some settings give a land, however many they are.
// It keeps none of them, but finds those that are asked for. Any number of goroutines may use one.
type Forest struct {
	params TreeParams
	// spacing is the true one, in metres, and places has it.
	spacing float64
	places  *pattern
	// height is the metres of an average conifer.
	height       float32
	maxSteepness float32
	// groves holds the noise that gathers trees, on groveFrame.
	groves     *terrain.Raster
	groveFrame terrain.Frame
}

// Ground is what a Forest stands on: the land that it was made for, or any part of that.
type Ground struct {
	biome.Land
	Biomes *biome.Map
	// Allows, unless nil, reports whether anything may stand at a place.
	Allows func(*Place) bool
}

const (
	// lifeHeight is the metres of an average conifer.
	lifeHeight = 23
	// heightPerSpacing lets the crowns of a full forest just touch.
	heightPerSpacing = 1.9
	// undergrowth is the share of any biome's trees that are shrubs.
	undergrowth = 0.1
)

// NewForest returns the forest of a land. It reads no heights, and its work does not grow with the map.
func NewForest(ctx context.Context, land biome.Land, p TreeParams) (*Forest, error) {
	if err := cmp.Or(land.Check(), setting.Validate(&p)); err != nil {
		return nil, err
	}
	whole := land.Footprint()
	f := &Forest{params: p, spacing: p.trueSpacingOn(whole), height: lifeHeight, maxSteepness: biome.Steepness(p.Slope)}
	if p.Height != nil {
		f.height = float32(*p.Height)
	} else if !p.LifeSize {
		// Trees that are set far apart do not grow to fill the room.
		f.height = float32(heightPerSpacing * min(f.spacing, visibleSpacing(whole)))
	}
	places, err := f.newPattern(ctx, land, f.spacing)
	if err != nil {
		return nil, err
	}
	f.places = places
	return f, f.fillGroves(ctx, land)
}

// Params returns the forest's settings.
func (f *Forest) Params() TreeParams { return f.params }

func (f *Forest) newPattern(ctx context.Context, land biome.Land, spacing float64) (*pattern, error) {
	switch {
	case f.places != nil && spacing == f.spacing:
		return f.places, nil
	case f.params.LifeSize:
		return newPattern(ctx, land, spacing, tileCount, treeStream)
	}
	return newPattern(ctx, land, spacing, maxPoissonCount, treeStream)
}

// fillGroves makes a coarse grid of the noise that gathers trees.
func (f *Forest) fillGroves(ctx context.Context, land biome.Land) error {
	const (
		groveMetres   = 220
		cellsPerGrove = 12
		mostGroves    = 64
	)
	whole := land.Footprint()
	// A map with more trees across it has both more groves and larger ones.
	scale, cells := land.Tiles()/math.Sqrt(sideOf(whole)/visibleSpacing(whole))/1.2, 256
	if f.params.LifeSize {
		groves := min(max(whole.Extent())/groveMetres, mostGroves)
		scale, cells = land.Tiles()/groves, int(groves*cellsPerGrove)+1
	}
	field, err := land.Frame().Field(biome.ClimateNoise(scale, 3, 0.6), groveStream)
	if err != nil {
		return err
	}
	nodes := land.Overlay(cells)
	f.groveFrame = nodes
	f.groves = terrain.NewHeightmap(nodes.X.Count, nodes.Z.Count, nodes.SpacingX, nodes.SpacingZ)
	return field.Fill2(ctx, f.groves.Heights, nodes.X, nodes.Z, noise.Raw)
}

// List returns the objects on the ground, in metres from the whole map's corner,
// as far apart as [TreeParams.SpacingOn] says.
func (f *Forest) List(ctx context.Context, g Ground) ([]Object, error) {
	return f.scatter(ctx, g, g.Frame().Region(), f.params.SpacingOn(g.Footprint()), false)
}

// Sketch returns the objects on the ground, in metres from the corner of its Map,
// as far apart as it takes to keep them to about 135,000 places.
func (f *Forest) Sketch(ctx context.Context, g Ground) ([]Object, error) {
	return f.scatter(ctx, g, g.Frame().Region(), max(f.spacing, sideOf(g.Map)/mostAcross), true)
}

// In returns all the objects on the cells of a region of the whole map, as far as the ground
// has those, in metres from the corner of its Map. Its time follows the region's area.
func (f *Forest) In(ctx context.Context, g Ground, region terrain.Region) ([]Object, error) {
	return f.scatter(ctx, g, region.Within(g.Frame().Region()), f.spacing, true)
}

func (f *Forest) scatter(
	ctx context.Context, g Ground, region terrain.Region, spacing float64, isLocal bool,
) ([]Object, error) {
	area := *g.Map
	area.Cols, area.Rows = max(region.Cols, 1), max(region.Rows, 1)
	if err := checkSpacing("tree-spacing", spacing, &area); err != nil {
		return nil, err
	}
	places, err := f.newPattern(ctx, g.Land, spacing)
	if err != nil {
		return nil, err
	}
	choose := func(at *site, random *rand.Rand) (Kind, float32, bool) {
		grove := f.groveAt(at.X, at.Z)
		kind, ok := f.kindAt(at, grove, random)
		if !ok || g.Allows != nil && !g.Allows(&at.Place) {
			return 0, 0, false
		}
		return kind, f.heightOf(kind, random.Float32(), grove, g.Biomes.Temperature(at.elevation)), true
	}
	p := placer{
		Land: g.Land, biomes: g.Biomes, pattern: places, maxSteepness: f.maxSteepness, choose: choose, isLocal: isLocal,
	}
	return p.place(ctx, region)
}

// groveAt returns how far the clumping favours a place, in metres: down to -1 in a clearing, and up to 1 in a grove.
func (f *Forest) groveAt(x, z float64) float64 {
	return float64(f.params.Clumping * min(max(8*f.groveFrame.Surface(f.groves, x, z), -1), 1))
}

// densityOn returns what the biomes' shares are multiplied by on ground of some steepness.
// The last half of the steepness allowed thins everything out to nothing.
func (f *Forest) densityOn(steepness float32) float64 {
	steepShare := float64(steepness) / float64(max(f.maxSteepness, math.SmallestNonzeroFloat32))
	return f.params.Density * min(2*(1-steepShare), 1)
}

func (f *Forest) kindAt(at *site, grove float64, random *rand.Rand) (kind Kind, ok bool) {
	density := f.densityOn(at.steepness)
	switch {
	case random.Float64() >= at.rule.Trees*density*(1+grove):
		return Rock, random.Float64() < at.rule.Rocks*density
	case random.Float64() < undergrowth:
		return Shrub, true
	}
	return Kind(at.rule.Plant), true
}

// Each kind's least and greatest height, in average conifers.
var (
	visibleSizes = [...][2]float32{Conifer: {0.7, 1.3}, Broadleaf: {0.6, 1.1}, Shrub: {0.2, 0.36}, Rock: {0.08, 0.26}}
	lifeSizes    = [...][2]float32{
		Conifer: {0.65, 1.35}, Broadleaf: {0.5, 1.1}, Shrub: {0.05, 0.16}, Rock: {0.02, 0.15},
	}
)

// heightOf returns the metres of an object, given its luck from 0 to 1, and what its place has.
func (f *Forest) heightOf(kind Kind, luck float32, grove float64, temperature float32) float32 {
	const (
		// Plants are stunted between these temperatures. The built-in forests end at 0.32.
		mild, bitter = 0.48, 0.28
		stunted      = 0.45
		// shelter is how much taller they are in the heart of a grove.
		shelter = 0.12
	)
	size, vigour := lifeSizes[kind], float32(1)
	switch {
	case !f.params.LifeSize:
		size = visibleSizes[kind]
	case kind == Rock:
		luck *= luck * luck // boulders are few
	default:
		warmth := min(max((temperature-bitter)/(mild-bitter), 0), 1)
		vigour = terrain.Lerp(stunted, 1, warmth) * (1 + float32(shelter*grove))
	}
	return f.height * vigour * (size[0] + float32(luck*(size[1]-size[0])))
}

// Cover returns the share of the ground around a sample of its Map that lies under
// the crowns of trees, from 0 to 1. Shrubs do not count, and it does not heed Allows.
func (f *Forest) Cover(g *Ground, col, row int) float32 {
	rule := &g.Biomes.Legend[g.Biomes.Index[row*g.Map.Cols+col]]
	if rule.Trees == 0 || rule.Plant == biome.Shrub {
		return 0
	}
	east, south := g.Map.Gradient(col, row)
	density := f.densityOn(float32(east*east) + float32(south*south))
	chance := rule.Trees * density * (1 + f.groveAt(g.Metres(col, row)))
	// Trees that are far apart for their height leave gaps, even with one on every place.
	crown := min(float64(f.height)/lifeHeight*lifeSpacing/f.spacing, 1)
	return float32(min(max(chance, 0), 1) * crown * crown)
}

// Metres returns where a sample of Map lies from the whole map's corner.
func (g *Ground) Metres(col, row int) (x, z float64) {
	col, row = col+g.X.First, row+g.Z.First
	if g.Period != (noise.Period{}) {
		col, row = modulo(col, g.X.Steps), modulo(row, g.Z.Steps)
	}
	return float64(col) * g.Map.SpacingX, float64(row) * g.Map.SpacingZ
}
