package step

import (
	"context"

	"terrainview/terrain"
)

// flat is the ground that a stack starts from.
type flat struct{}

func (*flat) Kind() Kind { return Kind{Name: "flat"} }

func (*flat) Ports() Ports { return Ports{Writes: HeightChannel} }

func (*flat) Run(ctx context.Context, _ Site, land *Land) error {
	return land.Map.EachRun(ctx, func(heights []float32) { clear(heights) })
}

func (*flat) Bounds(Site, terrain.Range) (terrain.Range, error) { return terrain.Range{}, nil }
