package step

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/dune"
)

// Dunes lays sand that wind has shaped over the land.
type Dunes struct{ dune.Params }

// Kind implements Op.
func (*Dunes) Kind() Kind {
	return Kind{
		Name: "dunes", Title: "Dunes",
		Summary: "Covers gentle ground with dunes, from separate crescents to a sea of sand.",
	}
}

// Ports implements Op.
func (d *Dunes) Ports() Ports {
	if d.Supply == 0 {
		return Ports{}
	}
	return surveying(refinedDunes{d})
}

// Resolve implements Resolver.
func (d *Dunes) Resolve(site Site) { d.Size = new(d.SizeOn(site.Frame)) }

// Check implements Checker.
func (d *Dunes) Check(site Site) error { return d.Params.Check(site.Frame) }

// Run implements Op.
func (d *Dunes) Run(ctx context.Context, site Site, land *Land) (err error) {
	land.Survey, err = dune.FindFloor(ctx, land.Map, d.Params, dune.Site{Frame: site.Frame, SeaLevel: land.Levels.Sea})
	if err != nil {
		return err
	}
	return refinedDunes{d}.Run(ctx, site, land)
}

// Refined implements Surveyor.
func (d *Dunes) Refined() Op { return &refinedDunes{d} }

// Bounds implements Bounder.
func (d *Dunes) Bounds(site Site, r terrain.Range) (terrain.Range, error) {
	r.Max += d.Tallest(site.Frame)
	return r, nil
}

// refinedDunes lays dunes on a floor that has been found.
type refinedDunes struct{ *Dunes }

func (refinedDunes) Ports() Ports {
	return Ports{Reads: HeightChannel | SoilChannel | SeaChannel, Writes: HeightChannel | SoilChannel}
}

func (d refinedDunes) Run(ctx context.Context, site Site, land *Land) error {
	floor, _ := land.Survey.(*dune.Floor)
	land.renewSoil(site)
	where := dune.Site{Frame: site.Frame, SeaLevel: land.Levels.Sea, Floor: floor}
	return dune.Lay(ctx, land.Map, land.Soil, d.Params, where)
}
