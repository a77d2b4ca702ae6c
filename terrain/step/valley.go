package step

import (
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/sculpt"
)

// Valley cuts a valley along a line.
type Valley struct {
	Points    [][2]float64 `key:"points" range:"-1e9..1e9" count:"0..500" unit:"m" help:"The points that the floor runs through, from its head to its mouth, east and south of the map's north-west corner."`
	Width     *float64     `key:"width" range:"0.001..1e9" slider:"10..10000,log" unit:"m" help:"The distance from rim to rim. Auto is 0.15 × the map's longer side."`
	Levels    []float64    `key:"level" range:"-1e6..1e6" count:"0..500" slider:"0..3000" unit:"m" help:"The height of the floor: one for all the points, or one for each. It never climbs. With none, it finds its own way down through the ground."`
	Roughness float64      `key:"roughness" default:"0.7" range:"0..1" help:"How uneven the sides are. At 0 it is a smooth trough."`
}

// Kind implements Op.
func (*Valley) Kind() Kind {
	return Kind{
		Name: "valley", Title: "Valley", Drawn: true,
		Summary: "Cuts a valley that falls from the first point of a line to the last.",
	}
}

// Ports implements Op.
func (v *Valley) Ports() Ports {
	switch {
	case len(v.Points) == 0:
		return Ports{}
	case len(v.Levels) == 0:
		return Ports{Reads: HeightChannel | SeaChannel, Writes: HeightChannel, Reach: WholeMap}
	}
	return Ports{Reads: HeightChannel, Writes: HeightChannel}
}

func (v *Valley) landform(site Site) sculpt.Landform {
	width := site.widthOr(v.Width, valleyShare)
	return sculpt.Landform{Points: v.Points, Levels: v.Levels, Width: width, Roughness: v.Roughness}
}

// Resolve implements Resolver.
func (v *Valley) Resolve(site Site) { v.Width = new(v.landform(site).Width) }

// Check implements Checker.
func (v *Valley) Check(site Site) error { return checkLevels(v.landform(site)) }

// Run implements Op.
func (v *Valley) Run(ctx context.Context, site Site, land *Land) error {
	if len(v.Levels) == 0 {
		land.Survey = v.landform(site).Floor(land.Map, land.Levels.Sea)
	}
	return v.cut(ctx, site, land)
}

func (v *Valley) cut(ctx context.Context, site Site, land *Land) error {
	floor, _ := land.Survey.([]float64) // there is none if it has levels
	return v.landform(site).Cut(ctx, land.Map, site.Frame, floor)
}

// Refined implements Surveyor.
func (v *Valley) Refined() Op { return &finishing{Op: v, run: v.cut} }

// Hold implements Holder.
func (v *Valley) Hold() Op { return &lineHold{Points: v.Points, Width: v.Width, Share: valleyShare} }

// Bounds implements Bounder.
func (v *Valley) Bounds(site Site, heights terrain.Range) (terrain.Range, error) {
	if len(v.Levels) > 0 {
		heights.Min = min(heights.Min, float32(slices.Min(v.Levels)))
	} else {
		heights.Min -= float32(v.landform(site).DeepestCut())
	}
	return heights, nil
}
