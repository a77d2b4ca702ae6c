package world

import (
	"context"
	"math"
	"slices"
	"time"

	"terrainview/terrain"
	"terrainview/terrain/step"
)

// An endless world is kept as a square of chunks around the camera.
const (
	streamChunk  = 256 // cells a side
	streamChunks = 8
	// EndlessSight is how many cells from the camera there is always land.
	EndlessSight = (streamChunks/2 - 1) * streamChunk
)

// Endless returns the recipe of land that goes on past the map's edges,
// and the kinds of step and the keys that it had to leave out for that.
func (r Recipe) Endless() (endless Recipe, leftOut []string) {
	if r.Wrap {
		leftOut = append(leftOut, "wrap")
	}
	r.Wrap, r.endless = false, true
	if _, imports := r.first().(*step.Import); imports {
		leftOut = append(leftOut, r.first().Kind().Name)
	}
	r.ReplaceImport()
	r = r.without(func(s *step.Step) bool {
		bounded := needsEdges(s.Op) || r.maskNeedsEdges(append(namedMasks(s.Op), s.Where, s.Except), map[string]bool{})
		if kind := s.Op.Kind().Name; bounded && !slices.Contains(leftOut, kind) {
			leftOut = append(leftOut, kind)
		}
		return bounded
	})
	return r, leftOut
}

func needsEdges(op step.Op) bool {
	if refined := step.Refined(op); refined != nil {
		op = refined
	}
	ports := op.Ports()
	return ports.NeedsEdges || ports.Reach == step.WholeMap || ports.Reads.Has(step.FlowChannel)
}

// maskNeedsEdges reports whether any of the named masks does, other than those already seen.
func (r Recipe) maskNeedsEdges(names []string, seen map[string]bool) bool {
	for _, name := range names {
		m := r.Mask(name)
		if m == nil || seen[name] {
			continue
		}
		seen[name] = true
		measure, err := step.Measure(m.Raster)
		if needsEdges(m) || err == nil && needsEdges(measure) || r.maskNeedsEdges([]string{m.Where, m.Except}, seen) {
			return true
		}
	}
	return false
}

// Around returns the region that an [Recipe.Endless] world keeps for a camera at x and z metres.
func (r Recipe) Around(x, z float64) Region {
	spacingX, spacingZ := r.Spacing()
	first := func(cell float64) int { return (int(math.Round(cell/streamChunk)) - streamChunks/2) * streamChunk }
	const side = streamChunks*streamChunk + 1
	return Region{X: first(x / spacingX), Z: first(z / spacingZ), Cols: side, Rows: side}
}

// FramedExtent returns the metres east and south that a camera frames of an endless world. That is
// the map's extent, or less if it would not be well within sight. A pose's target is in shares of it.
func (r Recipe) FramedExtent() (width, depth float64) {
	width, depth = r.Extent()
	spacingX, spacingZ := r.Spacing()
	sight := EndlessSight * min(spacingX, spacingZ)
	scale := min(sight/4/max(width, depth), 1)
	return width * scale, depth * scale
}

// SuitedTo returns the recipe, but gives an [Recipe.Endless] world's map its edges
// back if a request needs a whole map, as one for trees does.
func (r Recipe) SuitedTo(request Request) Recipe {
	request.Region = Region{Cols: 2, Rows: 2}
	r.endless = r.endless && r.Check(request) == nil
	return r
}

// Recentred returns a copy of the recipe whose map is centred on the place x and z metres into its endless world.
// What is drawn on the land stays where it is on it.
func (r Recipe) Recentred(x, z float64) Recipe {
	r.ReplaceImport()
	r = r.Clone()
	for _, s := range r.Steps {
		if stamp, ok := s.Op.(*step.Stamp); ok && stamp.At == nil {
			width, depth := r.Extent()
			stamp.At = &[2]float64{width / 2, depth / 2}
		}
	}
	var shift [2]float64
	for axis, metres := range [2]float64{x, z} {
		tiles := math.Round(metres/r.TileMetres() - float64(r.TileCount()[axis])/2)
		r.Offset[axis] += tiles
		shift[axis] = tiles * r.TileMetres()
	}
	r.movePoints(func(p [2]float64) [2]float64 { return [2]float64{p[0] - shift[0], p[1] - shift[1]} })
	return r
}

// Stream makes a region, from [Recipe.Around], of an [Recipe.Endless] world.
// It makes only the chunks that the last call did not, if the land is the same.
func (b *Builder) Stream(ctx context.Context, recipe Recipe, region Region) (*World, error) {
	recipe = recipe.Clone()
	p, err := newPlan(recipe, Request{Region: region})
	if err != nil {
		return nil, err
	}
	// The plan of a fixed region stands for the land wherever the camera is.
	anywhere, err := newPlan(recipe, Request{Region: Region{Cols: 2, Rows: 2}})
	if err != nil {
		return nil, err
	}
	if anywhere.ground().key != b.streamKey {
		b.Forget()
	}
	if b.streamed != nil && b.streamed.Region == region {
		w := b.streamed.Share()
		w.Recipe, w.Levels, w.Timings, w.plan = recipe, p.levels, nil, p
		return w, nil
	}

	start := time.Now()
	p.site = recipe.Site(region)
	w := &World{Recipe: recipe, Region: region, Levels: p.levels, plan: p}
	w.grid = (&run{plan: p, grids: &b.grids}).copyOf(nil)
	w.Map = &w.grid.value
	err = w.fillChunks(ctx, b.streamed)
	if err == nil {
		err = b.addRelief(ctx, w, p.ground().key)
	}
	if err != nil {
		w.Release()
		return nil, err
	}
	w.Timings = []Timing{{"stream", time.Since(start)}}
	b.forgetStream()
	b.streamed, b.streamKey = w.Share(), anywhere.ground().key
	return w, nil
}

// fillChunks copies the chunks that the last world, which may be nil, has, and builds the rest.
func (w *World) fillChunks(ctx context.Context, last *World) (err error) {
	for z := w.Region.Z; z < w.Region.Z+w.Region.Rows-1; z += streamChunk {
		for x := w.Region.X; x < w.Region.X+w.Region.Cols-1; x += streamChunk {
			cols, rows := min(streamChunk+1, w.Region.X+w.Region.Cols-x), min(streamChunk+1, w.Region.Z+w.Region.Rows-z)
			chunk := Region{X: x, Z: z, Cols: cols, Rows: rows}
			source := last
			if last == nil || !last.Region.Contains(chunk) {
				source, err = BuildPart(ctx, w.Recipe, Request{Region: chunk}, nil)
				if err != nil {
					return err
				}
			}
			for row := range chunk.Rows {
				copy(rowOf(chunk, row, w.Map, w.Region), rowOf(chunk, row, source.Map, source.Region))
			}
		}
	}
	return nil
}

// rowOf returns one of a region's rows within m, which covers the region whole.
func rowOf(r Region, row int, m *terrain.Heightmap, whole Region) []float32 {
	return m.Row(r.Z - whole.Z + row)[r.X-whole.X:][:r.Cols]
}
