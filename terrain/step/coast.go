package step

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/coast"
)

// Coast lets waves shape the edge of the sea.
type Coast struct{ coast.Params }

// Kind implements Op.
func (*Coast) Kind() Kind {
	return Kind{
		Name: "coast", Title: "Coast",
		Summary: "Cuts headlands back into cliffs and stacks, and fills bays with beaches, as waves do.",
	}
}

// Ports implements Op.
func (c *Coast) Ports() Ports {
	if c.Strength == 0 {
		return Ports{}
	}
	return surveying(refinedCoast{c})
}

// Resolve implements Resolver.
func (c *Coast) Resolve(site Site) { c.Size = new(c.SizeOn(site.Frame)) }

// Check implements Checker.
func (c *Coast) Check(site Site) error { return c.Params.Check(site.Frame) }

// Run implements Op.
func (c *Coast) Run(ctx context.Context, site Site, land *Land) (err error) {
	land.Survey, err = coast.Survey(ctx, land.Map, site.Frame, land.Levels.Sea, c.Params)
	if err != nil {
		return err
	}
	return refinedCoast{c}.Run(ctx, site, land)
}

// Refined implements Surveyor.
func (c *Coast) Refined() Op { return &refinedCoast{c} }

// Bounds implements Bounder.
func (*Coast) Bounds(_ Site, r terrain.Range) (terrain.Range, error) { return r, nil }

// refinedCoast carves a coast that has been planned.
type refinedCoast struct{ *Coast }

func (refinedCoast) Ports() Ports {
	return Ports{Reads: HeightChannel | SoilChannel | SeaChannel, Writes: HeightChannel | SoilChannel, NeedsEdges: true}
}

func (refinedCoast) Run(ctx context.Context, site Site, land *Land) error {
	land.renewSoil(site)
	plan := land.Survey.(*coast.Plan)
	if plan == nil {
		return ctx.Err()
	}
	return plan.Carve(ctx, land.Map, land.Soil, site.Frame)
}
