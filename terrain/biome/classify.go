package biome

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"terrainview/internal/parallel"
	"terrainview/internal/setting"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/material"
)

// Params are the settings of Classify. Start from [Default]. The climate also
// decides where trees grow.
type Params struct {
	Moisture     float64  `key:"moisture" default:"0.48" range:"0..1" help:"How wet the climate is on average, from desert to rainforest. Land near water is wetter."`
	Temperature  float64  `key:"temperature" default:"0.7" range:"0..1" help:"How warm the climate is at sea level, from polar to tropical."`
	Cooling      float64  `key:"cooling" label:"Summit cooling" default:"0.68" range:"0..2" help:"How much colder the summit is than the sea. More brings the snow line down."`
	ClimateScale *float64 `key:"climate-scale" label:"Climate size" range:"0.01..1e6" slider:"1..1000,log" unit:"tiles" help:"Size of the wet, dry, warm and cold areas. Auto is a third of the map."`
	Variety      float64  `key:"climate-variety" label:"Climate variety" default:"1" range:"0..3" unit:"×" advanced:"true" help:"How much the climate differs from place to place. At 0, borders follow height, slope and water alone."`
	Rules        []Rule   `key:"biome" label:"Biomes" range:"0..64" help:"The biomes. Each place gets the first that fits it. With none, a built-in set is used."`
}

// Default returns the parameters with each at its default: a temperate climate, and DefaultRules.
func Default() Params { return setting.Defaults[Params]() }

// Check reports why the noise of a rule's patches does not suit a frame, if it does not.
func (p Params) Check(f terrain.Frame) error {
	for _, rule := range p.Rules {
		if _, err := rule.patchesOn(f); err != nil {
			return err
		}
	}
	return nil
}

// patchesOn returns the rule's own noise, or nil if it has none.
func (r Rule) patchesOn(f terrain.Frame) (*noise.Field, error) {
	if !r.Patches {
		return nil, nil
	}
	field, err := f.Field(r.Noise, patchStream)
	if err != nil {
		return nil, fmt.Errorf("biome %q: %w", r.Name, err)
	}
	return field, nil
}

// Water is the index of sea, lakes, rivers and the outside in every legend.
const Water = 0

// A Map gives each sample of a heightmap its biome. Any number of goroutines may read one.
type Map struct {
	// Index holds a place in Legend for each sample, in the heightmap's order.
	Index []uint8
	// Legend holds water, then the rules in their order, and then "Bare ground"
	// if the last rule does not take all land.
	Legend []Rule
	// Chill is how far the temperature at the sea is below 1, and Cooling how much lower it is at the top.
	Chill, Cooling float32
}

// With returns a map of the same climate and legend over other samples.
func (b Map) With(index []uint8) *Map {
	b.Index = index
	return &b
}

// Temperature returns the usual temperature at an elevation, without what the noises add.
func (b *Map) Temperature(elevation float32) float32 {
	return 1 - b.Chill - float32(b.Cooling*elevation)
}

// Check reports why b cannot be the biomes of m. It reads neither Index nor the heights.
func (b *Map) Check(m *terrain.Heightmap) error {
	if err := m.Check(); err != nil {
		return err
	}
	if b == nil || len(b.Index) != len(m.Heights) {
		return fmt.Errorf("the biomes are not those of this %d×%d land", m.Cols, m.Rows)
	}
	for i := range b.Legend {
		if err := setting.Validate(&b.Legend[i]); err != nil {
			return fmt.Errorf("biome %q: %w", b.Legend[i].Name, err)
		}
	}
	return nil
}

// How far each cause moves the climate. A noise's standard deviation is about 0.15.
const (
	moistureByNoise    = 0.9
	moistureByWater    = 0.2
	temperatureByNoise = 0.3
	// The detail noise is fine and rough, and frays borders that would be smooth
	// curves or contour lines.
	moistureByDetail    = 0.4
	temperatureByDetail = 0.3
	elevationByDetail   = 0.8 // a share of the elevation, so that the shore stays where it is
	steepnessByDetail   = 1.2 // a share of the steepness
)

// The climate's fields come first, and then those of the rules with patches.
const (
	moistureField = iota
	temperatureField
	detailField
	climateFields
)

// A tile's noise stays in the cache, and its rows share the work for each column.
const tileCols, tileRows = 256, 128

var tilePool = sync.Pool{New: func() any { return new([tileCols * tileRows]float32) }}

// Classify finds the biome of each sample. Nothing in the climate depends on the
// resolution, so more samples show the same biomes, but for the finer slopes. A part
// has those of the whole, except along its border, where slopes lack a neighbour.
// It refuses a setting out of range, a malformed land and a height that is not finite.
func Classify(ctx context.Context, land Land, p Params) (*Map, error) {
	if err := setting.Validate(&p); err != nil {
		return nil, err
	}
	if err := land.Check(); err != nil {
		return nil, err
	}
	if err := land.Map.CheckHeights(ctx, math.MaxFloat32); err != nil {
		return nil, err
	}
	biomes := &Map{
		Index: make([]uint8, len(land.Map.Heights)), Legend: legendOf(p.Rules),
		Chill: float32(1 - p.Temperature), Cooling: float32(p.Cooling),
	}
	c, err := newClassifier(ctx, land, p, biomes)
	if err != nil {
		return nil, err
	}
	across, down := (land.Map.Cols+tileCols-1)/tileCols, (land.Map.Rows+tileRows-1)/tileRows
	failures := make([]error, across*down)
	err = parallel.For(ctx, across*down, 1, func(tile, _ int) {
		failures[tile] = c.classifyTile(ctx, tile%across*tileCols, tile/across*tileRows)
	})
	if err := cmp.Or(err, cmp.Or(failures...)); err != nil {
		return nil, err
	}
	return biomes, nil
}

// A classifier holds the state of one call of Classify.
type classifier struct {
	Land
	params   Params
	index    []uint8
	matchers []matcher
	fields   []*noise.Field
	// across and down place the columns and rows on the grid of the wetness.
	across, down []tap
}

// A matcher is a rule, ready to be applied.
type matcher struct {
	bounds
	// field is the index of the rule's own noise, or 0 if it has none.
	field     int
	threshold float32
}

func newClassifier(ctx context.Context, land Land, p Params, biomes *Map) (*classifier, error) {
	c := &classifier{Land: land, params: p, index: biomes.Index}
	if c.Wetness == nil {
		wetness, err := land.FindWetness(ctx)
		if err != nil {
			return nil, err
		}
		c.Wetness = wetness
	}
	cols, rows := land.Frame().Indices()
	c.across = tapsOf(cols, land.X.Steps, c.Wetness.frame.X)
	c.down = tapsOf(rows, land.Z.Steps, c.Wetness.frame.Z)
	scale := land.Tiles() / 3
	if p.ClimateScale != nil {
		scale = *p.ClimateScale
	}
	climates := [climateFields]struct {
		noise  noise.Params
		stream int64
	}{
		moistureField:    {ClimateNoise(scale, 3, 0.5), moistureStream},
		temperatureField: {ClimateNoise(scale, 2, 0.5), temperatureStream},
		detailField:      {ClimateNoise(scale/9, 4, 0.7), detailStream},
	}
	for _, climate := range climates {
		field, err := land.Frame().Field(climate.noise, climate.stream)
		if err != nil {
			return nil, err
		}
		c.fields = append(c.fields, field)
	}
	for _, rule := range biomes.Legend[Water+1:] {
		m := matcher{bounds: rule.bounds(), threshold: float32(rule.Threshold)}
		field, err := rule.patchesOn(land.Frame())
		if err != nil {
			return nil, err
		}
		if field != nil {
			m.field = len(c.fields)
			c.fields = append(c.fields, field)
		}
		c.matchers = append(c.matchers, m)
	}
	return c, nil
}

// classifyTile classifies the tile whose first sample is in the given column and row.
func (c *classifier) classifyTile(ctx context.Context, west, north int) error {
	m := c.Map
	x, z := c.X, c.Z
	x.First += west
	x.Count = min(tileCols, m.Cols-west)
	z.First += north
	z.Count = min(tileRows, m.Rows-north)
	noises := make([][]float32, len(c.fields))
	for i, field := range c.fields {
		values := tilePool.Get().(*[tileCols * tileRows]float32)
		defer tilePool.Put(values)
		output := noise.Raw
		if i < climateFields {
			output.Gain = float32(c.params.Variety)
		}
		if err := field.Fill2(ctx, values[:], x, z, output); err != nil {
			return err
		}
		noises[i] = values[:]
	}
	taps, grid := c.across[west:][:x.Count], c.Wetness.grid
	byNode := func(a, b tap) int { return cmp.Compare(a.before, b.before) }
	first, last := slices.MinFunc(taps, byNode).before, slices.MaxFunc(taps, byNode).after
	wetness := make([]float32, last+1)
	for row := north; row < north+z.Count; row++ {
		between := c.down[row]
		above, below := grid.Row(int(between.before)), grid.Row(int(between.after))
		for node := first; node <= last; node++ {
			wetness[node] = between.mix(above[node], below[node])
		}
		c.classifyRow(west, row, taps, wetness, noises)
		for i := range noises {
			noises[i] = noises[i][x.Count:]
		}
	}
	return nil
}

// classifyRow does one sample for each tap. The noises start at the first of them,
// and wetness has the row's at each node.
func (c *classifier) classifyRow(west, row int, taps []tap, wetness []float32, noises [][]float32) {
	m := c.Map
	n := len(taps)
	start := row*m.Cols + west
	sea := c.SeaLevel
	levels := c.Levels()
	perMetre := 1 / levels.Span()
	isZoned := levels.Zones != material.Zones{}
	moisture := float32(c.params.Moisture)
	temperature := float32(c.params.Temperature)
	cooling := float32(c.params.Cooling)
	wetter, warmer, detail := noises[moistureField][:n], noises[temperatureField][:n], noises[detailField][:n]
	heights, index := m.Heights[start:][:n], c.index[start:][:n]
	for i, t := range taps {
		mark := m.Mark(start + i)
		if mark != terrain.Dry && (heights[i] < sea || mark != 0) || c.Flooded(start+i) {
			index[i] = Water
			continue
		}
		elevation := float32((heights[i] - sea) * perMetre)
		if isZoned {
			elevation = levels.Elevation(heights[i])
		}
		if mark == terrain.Dry {
			elevation = max(elevation, material.Lowland)
		}
		east, south := m.Gradient(west+i, row)
		index[i] = firstMatch(c.matchers, noises, i, conditions{
			elevation: elevation * (1 + float32(elevationByDetail*detail[i])),
			moisture: moisture + float32(moistureByWater*t.mix(wetness[t.before], wetness[t.after])) +
				float32(moistureByNoise*wetter[i]) + float32(moistureByDetail*detail[i]),
			temperature: temperature - float32(cooling*elevation) +
				float32(temperatureByNoise*warmer[i]) + float32(temperatureByDetail*detail[i]),
			steepness: (float32(east*east) + float32(south*south)) * (1 + float32(steepnessByDetail*detail[i])),
		})
	}
}

// firstMatch returns the place in the legend of the first rule that takes sample i of the noises.
func firstMatch(matchers []matcher, noises [][]float32, i int, c conditions) uint8 {
	last := len(matchers) - 1
	for k := range matchers[:last] {
		m := &matchers[k]
		if m.temperature.excludes(c.temperature) || m.elevation.excludes(c.elevation) ||
			m.moisture.excludes(c.moisture) || m.steepness.excludes(c.steepness) {
			continue
		}
		if m.field == 0 || noises[m.field][i] > m.threshold {
			return uint8(Water + 1 + k)
		}
	}
	return uint8(Water + 1 + last)
}
