package world

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"terrainview/terrain"
	"terrainview/terrain/step"
)

// inputOn is the [step.Site.Input] of a refined node.
func (r *run) inputOn(ctx context.Context, n *node, cols, rows int, part Region) (*step.Land, error) {
	resized := r.recipe.Resized(cols, rows)
	if min(cols, rows, part.Cols, part.Rows) < 2 || resized.pad(part, 0) != part {
		return nil, fmt.Errorf("%v is no part of a map of %d×%d samples", part, cols, rows)
	}
	if n.ports.Reads&^copiedChannels != 0 {
		return r.makeInput(ctx, n, resized, part)
	}
	id := inputID{n, cols, rows, r.wantedOf(n)}
	kept, ok := r.inputs.get(id, part)
	if !ok && !r.isNested {
		return r.makeInput(ctx, n, resized, part)
	}
	if !ok {
		region := resized.pad(roundedOut(part), 0)
		land, err := r.makeInput(ctx, n, resized, region)
		if err != nil {
			return nil, err
		}
		kept = keptInput{id, resized.opSite(region).Frame, land}
		r.inputs.put(kept)
	}
	return kept.copyOf(part), nil
}

// makeInput makes what a node reads on a part of the same map at another size.
func (r *run) makeInput(ctx context.Context, n *node, resized Recipe, part Region) (*step.Land, error) {
	p := new(*r.plan)
	p.recipe, p.region = resized, part
	if err := p.place(n.needs()); err != nil {
		return nil, err
	}
	other := &run{
		plan: p, grids: new(pool[terrain.Heightmap]), found: r.found,
		inputs: r.inputs, isNested: true, wanted: map[*node]step.Channels{},
	}
	n.askInputs(other.wanted, r.wantedOf(n))
	if err := other.makeAll(ctx, n.needs()); err != nil {
		return nil, err
	}
	in := other.inputOf(n)
	weights, err := other.weightsOf(ctx, n)
	if err != nil {
		return nil, err
	}
	in.land.Mask, in.land.Carved = weights, nil
	rasters := slices.AppendSeq([]*terrain.Raster{weights, in.land.Raster}, maps.Values(in.land.Masks))
	crop(&in.land, in.grid == nil, rasters, p.site.Frame, part)
	if in.grid == nil && in.land.Map != nil && part == p.site.Region() {
		in.land.Map = in.land.Map.Clone() // the Op may change it, and an import may share it
	}
	return &in.land, nil
}

// An inputCache keeps the inputs that refined Ops ask for while they make another's. Without it, a stack of
// them would take time exponential in their number, as each runs all before it again at every coarser size.
type inputCache struct {
	mutex sync.Mutex
	// kept starts with the smallest.
	kept []keptInput
}

const (
	// maxKeptSamples is how many samples an inputCache holds, over all its inputs.
	maxKeptSamples = 1 << 22
	// copiedChannels are those that an inputCache can copy parts of.
	copiedChannels = step.HeightChannel | step.HoldChannel | step.SoilChannel | step.RasterChannel |
		step.SurveyedLists | step.SeaChannel | step.SummitChannel
)

// An inputID is the input of a node on a map of one size, when some of its own channels are wanted.
type inputID struct {
	node       *node
	cols, rows int
	wanted     step.Channels
}

// A keptInput is never changed.
type keptInput struct {
	id    inputID
	frame terrain.Frame
	land  *step.Land
}

func (k keptInput) samples() int { return k.frame.X.Count * k.frame.Z.Count }

// roundedOut returns the whole blocks that hold a region, which regions with much the same margins share.
func roundedOut(r Region) Region {
	const block = 16
	down := func(sample int) int { return sample &^ (block - 1) }
	x, z := down(r.X), down(r.Z)
	return Region{X: x, Z: z, Cols: down(r.X+r.Cols-1) + block - x, Rows: down(r.Z+r.Rows-1) + block - z}
}

// get returns an input that holds a part.
func (c *inputCache) get(id inputID, part Region) (keptInput, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, k := range c.kept {
		if k.id == id && k.frame.Region().Contains(part) {
			return k, true
		}
	}
	return keptInput{}, false
}

// put makes room by dropping the largest inputs, which are asked for least often.
func (c *inputCache) put(input keptInput) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.kept = slices.DeleteFunc(c.kept, func(k keptInput) bool {
		return k.id == input.id && input.frame.Region().Contains(k.frame.Region())
	})
	c.kept = append(c.kept, input)
	slices.SortStableFunc(c.kept, func(a, b keptInput) int { return cmp.Compare(a.samples(), b.samples()) })
	samples := 0
	c.kept = slices.DeleteFunc(c.kept, func(k keptInput) bool {
		samples += k.samples()
		return samples > maxKeptSamples
	})
}

// copyOf returns a part of the input, with grids of its own.
func (k keptInput) copyOf(part Region) *step.Land {
	isWhole := part == Region{Cols: k.id.cols, Rows: k.id.rows}
	copied := func(raster *terrain.Raster) *terrain.Raster {
		if raster == nil {
			return nil
		}
		return raster.Part(part.X-k.frame.X.First, part.Z-k.frame.Z.First, part.Cols, part.Rows)
	}
	land := new(*k.land)
	for _, raster := range []**terrain.Raster{&land.Map, &land.Hold, &land.Soil, &land.Raster, &land.Mask} {
		*raster = copied(*raster)
	}
	land.Masks = map[string]*terrain.Raster{}
	for name, weights := range k.land.Masks {
		land.Masks[name] = copied(weights)
	}
	if land.Map != nil {
		land.Map.Wraps = isWhole && k.frame.Wraps()
	}
	return land
}
