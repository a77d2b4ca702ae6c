package step

import (
	"context"

	"terrainview/terrain/water"
)

// flow finds how much land drains through each sample.
type flow struct{}

func (*flow) Kind() Kind { return Kind{Name: "flow"} }

func (*flow) Ports() Ports {
	return Ports{Reads: HeightChannel | SeaChannel, Writes: FlowChannel, Reach: WholeMap, Scratch: 11}
}

func (*flow) Run(ctx context.Context, site Site, land *Land) (err error) {
	if site.IsSurvey {
		land.Flow, land.Survey, err = water.FindStreams(ctx, land.Map, land.Levels.Sea)
		return err
	}
	land.Flow, err = water.Flow(ctx, land.Map, land.Levels.Sea)
	return err
}

// Refined implements Surveyor.
func (*flow) Refined() Op { return new(fineFlow) }

// fineFlow is flow on a map that is finer than the erosion grid.
type fineFlow struct{ flow }

func (f *fineFlow) Ports() Ports {
	ports := f.flow.Ports()
	ports.Reach, ports.Scratch, ports.NeedsEdges = water.FlowReach, 0, true
	return ports
}

func (*fineFlow) Run(ctx context.Context, site Site, land *Land) (err error) {
	land.Flow, err = land.Survey.(*water.Streams).Flow(ctx, land.canvas(site))
	return err
}
