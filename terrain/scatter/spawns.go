package scatter

import (
	"cmp"
	"context"
	"math/rand/v2"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/biome"
)

// SpawnParams are the settings of Spawns. Start from [DefaultSpawns].
type SpawnParams struct {
	Spacing *float64 `key:"spawn-spacing" label:"Spawn spacing" range:"0.001..1e6" slider:"5..5000,log" unit:"m" help:"The least distance between two spawn points. Auto is a twelfth of the map."`
	Slope   float64  `key:"spawn-slope" label:"Steepest slope" default:"45" range:"0..90" unit:"°" advanced:"true" help:"The steepest ground that has spawn points."`
}

// DefaultSpawns returns the parameters of Spawns with each at its default.
func DefaultSpawns() SpawnParams { return setting.Defaults[SpawnParams]() }

// SpacingOn returns Spacing, or if that is nil a twelfth of m's side, in metres.
// It reads only m's extent, and does not check it.
func (p SpawnParams) SpacingOn(m *terrain.Heightmap) float64 {
	return valueOr(p.Spacing, sideOf(m)/12)
}

// Check refuses a setting out of range, and a spacing that is too fine for a map
// of m's extent. The map need have no heights.
func (p SpawnParams) Check(m *terrain.Heightmap) error {
	if err := cmp.Or(setting.Validate(&p), m.CheckGrid()); err != nil {
		return err
	}
	return checkSpacing("spawn-spacing", p.SpacingOn(m), m)
}

// Spawns scatters spawn points over dry land that is gentle enough, in the way of
// Trees but without regard to them. Their Height suits a marker.
func Spawns(ctx context.Context, land biome.Land, biomes *biome.Map, p SpawnParams) ([]Object, error) {
	if err := cmp.Or(land.Check(), biomes.Check(land.Map), p.Check(land.Map)); err != nil {
		return nil, err
	}
	whole := land.Footprint()
	spacing := p.SpacingOn(whole)
	places, err := newPattern(ctx, land, spacing, maxPoissonCount, spawnStream)
	if err != nil {
		return nil, err
	}
	height := float32(min(spacing/2, sideOf(whole)/24))
	choose := func(at *site, random *rand.Rand) (Kind, float32, bool) {
		return Spawn, height, random.Float64() < at.rule.Spawns
	}
	spawns := placer{
		Land: land, biomes: biomes, pattern: places, maxSteepness: biome.Steepness(p.Slope), choose: choose,
	}
	return spawns.place(ctx, land.Frame().Region())
}
