package step

import (
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/biome"
)

// Biomes sets the climate, which decides what grows where.
type Biomes struct {
	Colored bool `key:"biomes" label:"Colour the land" default:"true" help:"Colours the land by biome. Without it, the biomes still decide where trees grow."`
	biome.Params
}

// A BiomeMap is the biome of each sample.
type BiomeMap struct {
	*biome.Map
	// Colored says, for each place in the legend, whether the biome lends the ground its colour.
	Colored []bool
}

// Kind implements Op.
func (*Biomes) Kind() Kind {
	return Kind{
		Name: "biomes", Title: "Biomes",
		Summary: "Gives the land a climate, with forest, grassland, desert and snow.",
	}
}

// Ports implements Op.
func (*Biomes) Ports() Ports {
	return Ports{Reads: habitatChannels, Writes: BiomeChannel, Reach: WholeMap, Scratch: NoScratch}
}

// Check implements Checker.
func (b *Biomes) Check(site Site) error { return b.Params.Check(site.Frame) }

// Run implements Op.
func (b *Biomes) Run(ctx context.Context, site Site, land *Land) error {
	wetness, err := land.habitat(site.Frame).FindWetness(ctx)
	if err != nil {
		return err
	}
	land.Survey = wetness
	return refinedBiomes{b}.Run(ctx, site, land)
}

// Refined implements Surveyor.
func (b *Biomes) Refined() Op { return &refinedBiomes{b} }

// refinedBiomes classifies any part of a map, given the wetness of the whole.
type refinedBiomes struct{ *Biomes }

func (b refinedBiomes) Ports() Ports { return withReach(b.Biomes.Ports(), 1) }

func (b refinedBiomes) Run(ctx context.Context, site Site, land *Land) (err error) {
	habitat := land.habitat(site.Frame)
	habitat.Wetness, _ = land.Survey.(*biome.Wetness)
	if habitat.Wetness == nil {
		habitat.Endless = true
		habitat.Wetness, err = wetnessAround(ctx, site, habitat.WetnessFrame())
		if err != nil {
			return err
		}
	}
	biomes, err := biome.Classify(ctx, habitat, b.Params)
	if err != nil {
		return err
	}
	land.Biomes = &BiomeMap{biomes, slices.Repeat([]bool{b.Colored}, len(biomes.Legend))}
	return nil
}

// wetnessAround finds the wetness of land without end, which has no survey, from that land on a coarse frame.
func wetnessAround(ctx context.Context, site Site, f terrain.Frame) (*biome.Wetness, error) {
	coarse, err := site.Input(ctx, f.X.Steps+1, f.Z.Steps+1, f.Region())
	if err != nil {
		return nil, err
	}
	return biome.WetnessOf(ctx, coarse.habitat(f))
}
