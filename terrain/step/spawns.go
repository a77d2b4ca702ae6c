package step

import (
	"context"

	"terrainview/terrain/scatter"
)

// Spawns scatters spawn points.
type Spawns struct{ scatter.SpawnParams }

// Kind implements Op.
func (*Spawns) Kind() Kind {
	return Kind{
		Name: "spawns", Title: "Spawn points",
		Summary: "Scatters spawn points for gameplay over dry ground that can be walked on.",
	}
}

// Ports implements Op.
func (*Spawns) Ports() Ports {
	return Ports{Reads: groundChannels, Writes: SpawnChannel, Reach: WholeMap, Scratch: NoScratch}
}

// Check implements Checker.
func (s *Spawns) Check(site Site) error {
	if site.IsSurvey {
		return nil
	}
	return s.SpawnParams.Check(site.area())
}

// Resolve implements Resolver.
func (s *Spawns) Resolve(site Site) { s.Spacing = new(twoDigits(s.SpacingOn(site.Footprint()))) }

// Bytes implements Sizer.
func (s *Spawns) Bytes(site Site) int {
	if site.IsSurvey {
		return 0
	}
	return scatterBytes(site, s.SpacingOn(site.Footprint()))
}

// Run implements Op.
func (s *Spawns) Run(ctx context.Context, site Site, land *Land) (err error) {
	if site.IsSurvey {
		return nil
	}
	land.Spawns, err = scatter.Spawns(ctx, land.habitat(site.Frame), land.Biomes.Map, s.SpawnParams)
	land.Spawns = land.offRoad(land.Spawns)
	return err
}

// Refined implements Surveyor.
func (s *Spawns) Refined() Op { return &finishing{Op: s, run: s.Run} }
