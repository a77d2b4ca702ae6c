package step

import (
	"context"

	"terrainview/terrain"
)

// Curve sends each height to a new one.
type Curve struct {
	Curve terrain.Curve `key:"curve" label:"Height curve" default:"0,0 0.5,0.35 1,1" help:"Sends each height (across) to a new one (up), both as shares of height. As text: IN,OUT pairs, such as '0,0 0.5,0.2 1,1'."`
}

// Kind implements Op.
func (*Curve) Kind() Kind {
	return Kind{
		Name: "curve", Title: "Height curve",
		Summary: "Bends the heights along a curve, to flatten lowlands or sharpen peaks.",
	}
}

// Ports implements Op.
func (c *Curve) Ports() Ports {
	if len(c.Curve) == 0 {
		return Ports{}
	}
	return Ports{Reads: HeightChannel, Writes: HeightChannel}
}

// Run implements Op.
func (c *Curve) Run(ctx context.Context, site Site, land *Land) error {
	spline := c.Curve.Spline()
	return land.Map.EachRun(ctx, func(heights []float32) { spline.Apply(heights, site.Height, 0) })
}

// Bounds implements Bounder.
func (c *Curve) Bounds(site Site, r terrain.Range) (terrain.Range, error) {
	shares := c.Curve.Bounds(terrain.Range{Min: r.Min / site.Height, Max: r.Max / site.Height})
	return shares.Times(site.Height), nil
}
