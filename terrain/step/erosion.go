package step

import (
	"context"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/erosion"
)

// Erosion wears the land into valleys and ridges.
type Erosion struct{ erosion.Params }

// Kind implements Op.
func (*Erosion) Kind() Kind {
	return Kind{
		Name: "erosion", Title: "Erosion", Detailed: true,
		Summary: "Wears the land into branching valleys and sharp ridges, as rain, ice and gravity do.",
	}
}

// Ports implements Op.
func (e *Erosion) Ports() Ports {
	if !e.Active() {
		return Ports{}
	}
	ports := Ports{Reads: HeightChannel | HoldChannel | SeaChannel, Writes: HeightChannel, Reach: WholeMap}
	if e.Strength == 0 {
		ports.Scratch = NoScratch // droplets work in place
		return ports
	}
	ports.Reads |= SoilChannel
	ports.Writes |= SoilChannel
	ports.Scratch = 40
	if e.Rock > 0 || e.Glaciers > 0 {
		ports.Scratch += 16
	}
	return ports
}

// Run implements Op.
func (e *Erosion) Run(ctx context.Context, site Site, land *Land) (err error) {
	return e.wear(ctx, site, land, func(in erosion.Land, around erosion.Site) error {
		if !site.IsSurvey || e.Strength == 0 {
			return in.Erode(ctx, e.Params, around)
		}
		land.Survey, err = in.Survey(ctx, e.Params, around, site.IsImport)
		return err
	})
}

// wear calls erode on the land, and lays the soil that this gives over the old.
func (e *Erosion) wear(ctx context.Context, site Site, land *Land, erode func(erosion.Land, erosion.Site) error) error {
	in := e.input(land)
	if e.Strength > 0 && !site.Unread.Has(SoilChannel) {
		in.Soil = site.newRaster()
	}
	around := erosion.Site{
		Seed: noise.SubSeed(site.Seed, erosionStream), SeaLevel: land.Levels.Sea, Progress: site.Progress,
	}
	if err := erode(in, around); err != nil {
		return err
	}
	old := land.Soil
	land.Soil = in.Soil
	if old == nil || in.Soil == nil {
		return nil
	}
	return in.Soil.EachRow(ctx, func(z int, row []float32) {
		for x, soil := range row {
			row[x] += float32(old.At(x, z) * (1 - max(soil, -soil)))
		}
	})
}

func (e *Erosion) input(land *Land) erosion.Land {
	return erosion.Land{
		Map: land.Map, Hold: land.Hold,
		Rock: land.Masks[e.RockWhere], Scree: land.Masks[e.ScreeWhere],
		Fans: land.Masks[e.FansWhere], Glaciers: land.Masks[e.GlaciersWhere],
	}
}

// Refined implements Surveyor. Droplets that run alone do so on the map's own samples.
func (e *Erosion) Refined() Op {
	if e.Strength == 0 {
		return nil
	}
	return &fineErosion{*e}
}

// fineErosion adds gullies, ledges and scree to the valleys of the erosion grid.
type fineErosion struct{ Erosion }

func (e *fineErosion) Ports() Ports {
	ports := e.Erosion.Ports()
	ports.Reach, ports.Scratch = erosion.Reach, NoScratch
	return ports
}

func (e *fineErosion) Run(ctx context.Context, site Site, land *Land) error {
	source := func(ctx context.Context, cols, rows int, part terrain.Region) (erosion.Land, error) {
		elsewhere, err := site.Input(ctx, cols, rows, part)
		if err != nil {
			return erosion.Land{}, err
		}
		return e.input(elsewhere), nil
	}
	return e.wear(ctx, site, land, func(in erosion.Land, around erosion.Site) (err error) {
		survey, found := land.Survey.(*erosion.Survey)
		if !found {
			survey, err = erosion.NewEndless(ctx, site.Frame, source, e.Params, around)
			if err != nil {
				return err
			}
		}
		return survey.Refine(ctx, in, site.Frame, source, site.Progress)
	})
}
