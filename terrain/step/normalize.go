package step

import (
	"context"
	"sync"

	"terrainview/terrain"
)

// Normalize stretches the map's own lowest and highest points over 0 to the recipe's height.
type Normalize struct{ _ unique }

// Kind implements Op.
func (*Normalize) Kind() Kind {
	return Kind{
		Name: "normalize", Title: "Normalize",
		Summary: "Stretches the lowest and highest points over 0 to the map's height.",
	}
}

// Ports implements Op.
func (*Normalize) Ports() Ports {
	return Ports{Reads: HeightChannel, Writes: HeightChannel, Reach: WholeMap, MovesSeaBed: true, Scratch: NoScratch}
}

// Run implements Op.
func (*Normalize) Run(ctx context.Context, site Site, land *Land) error {
	if site.IsSurvey {
		land.Survey = &knownRanges{ranges: map[[2]int]terrain.Range{}}
	}
	return land.Map.Normalize(ctx, site.MapHeight)
}

// Refined implements Surveyor.
func (n *Normalize) Refined() Op { return refinedNormalize{n} }

// Bounds implements Bounder.
func (*Normalize) Bounds(site Site, _ terrain.Range) (terrain.Range, error) {
	return terrain.Range{Max: site.MapHeight}, nil
}

// refinedNormalize stretches any part of a map by the range of the whole.
type refinedNormalize struct{ *Normalize }

func (n refinedNormalize) Ports() Ports {
	ports := n.Normalize.Ports()
	ports.Reach = 0
	ports.NeedsEdges = true
	return ports
}

func (refinedNormalize) Run(ctx context.Context, site Site, land *Land) error {
	heights, err := land.Survey.(*knownRanges).find(ctx, site, land.Map)
	if err != nil {
		return err
	}
	return land.Map.NormalizeFrom(ctx, heights, site.MapHeight)
}

// knownRanges holds the range of the heights that a Normalize is given, by the whole map's columns and rows.
// Each is found once, by the first part that needs it.
type knownRanges struct {
	mutex  sync.Mutex
	ranges map[[2]int]terrain.Range
}

func (k *knownRanges) find(ctx context.Context, site Site, part *terrain.Heightmap) (terrain.Range, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	size := [2]int{site.X.Steps + 1, site.Z.Steps + 1}
	if heights, ok := k.ranges[size]; ok {
		return heights, nil
	}
	heights, err := wholeRange(ctx, site, part)
	if err == nil {
		k.ranges[size] = heights
	}
	return heights, err
}

// wholeRange returns the range of the map that a part belongs to. It is the same for all parts, and for the whole.
func wholeRange(ctx context.Context, site Site, part *terrain.Heightmap) (terrain.Range, error) {
	whole := terrain.Region{Cols: site.X.Steps + 1, Rows: site.Z.Steps + 1}
	extremes := terrain.Extremes{
		Cols: whole.Cols, Rows: whole.Rows,
		Part: func(ctx context.Context, cols, rows int, region terrain.Region) (*terrain.Raster, error) {
			land, err := site.Input(ctx, cols, rows, region)
			if err != nil {
				return nil, err
			}
			return land.Map, nil
		},
	}
	switch {
	case max(whole.Cols, whole.Rows) > terrain.ScannedSide:
		heights, _, err := extremes.Search(ctx)
		return heights, err
	case site.Region().Contains(whole):
		return part.Range(), nil
	}
	return extremes.Scan(ctx)
}
