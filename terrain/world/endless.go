package world

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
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
// back if a request needs a whole map, as one for spawn points does.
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
	var tiles [2]float64
	for axis, metres := range [2]float64{x, z} {
		tiles[axis] = math.Round(metres/r.TileMetres() - float64(r.TileCount()[axis])/2)
	}
	r.moveMap(tiles)
	return r
}

// moveMap moves the map so many tiles east and south over its land.
func (r *Recipe) moveMap(tiles [2]float64) {
	var shift [2]float64
	for axis, count := range tiles {
		r.Offset[axis] += count
		shift[axis] = count * r.TileMetres()
		if r.endless {
			r.moved[axis] += count
		}
	}
	r.movePoints(func(p [2]float64) [2]float64 { return [2]float64{p[0] - shift[0], p[1] - shift[1]} })
}

// isErodedElsewhere reports whether the recipe is of land without end, whose erosion was laid out from another map.
func (r Recipe) isErodedElsewhere() bool {
	return r.endless && r.moved != [2]float64{} && r.Has[*step.Erosion]()
}

// buildMoved is BuildPart for a recipe that isErodedElsewhere. It makes the same samples from that other map.
func buildMoved(ctx context.Context, recipe Recipe, request Request, progress Progress) (*World, error) {
	whole, tiles := recipe.Whole(), recipe.TileCount()
	east := int(math.Round(recipe.moved[0] * float64(whole.Cols-1) / float64(tiles[0])))
	south := int(math.Round(recipe.moved[1] * float64(whole.Rows-1) / float64(tiles[1])))
	request.Region = cmp.Or(request.Region, whole)
	request.Region.X += east
	request.Region.Z += south
	home := recipe.Clone()
	home.moveMap([2]float64{-recipe.moved[0], -recipe.moved[1]})
	w, err := BuildPart(ctx, home, request, progress)
	if err != nil {
		return nil, err
	}
	w.Recipe = recipe
	w.Region.X -= east
	w.Region.Z -= south
	for i := range w.Trees {
		w.Trees[i].X -= float32(float64(east) * w.Map.SpacingX)
		w.Trees[i].Z -= float32(float64(south) * w.Map.SpacingZ)
	}
	return w, nil
}

// Stream makes the request's Region, from [Recipe.Around], of an [Recipe.Endless] world, and leaves out
// the channels and rasters that need edges. It makes only what the last call did not, if the land is the same.
//
// Float32 could not tell far places apart, so the world's Trees are in metres from the corner of its Map.
// They are as far apart as it takes to bound their number, and [step.Land.TreesIn] has them all.
func (b *Builder) Stream(ctx context.Context, recipe Recipe, request Request) (*World, error) {
	recipe = recipe.Clone()
	request = recipe.withoutEdges(request)
	unlisted := recipe.unlisted()
	p, err := newPlan(unlisted, request)
	if err != nil {
		return nil, err
	}
	key, err := unlisted.keyAnywhere(request)
	if err != nil {
		return nil, err
	}
	if key != b.streamKey {
		b.Forget()
	}
	if b.streamed != nil && b.streamed.Region == request.Region {
		w := b.streamed.Share()
		w.Recipe, w.Levels, w.Timings, w.plan = recipe, p.levels, nil, p
		return w, nil
	}

	start := time.Now()
	p.site = recipe.Site(request.Region)
	w := &World{Recipe: recipe, Region: request.Region, Levels: p.levels, plan: p}
	w.Rasters = map[string]*terrain.Raster{}
	w.grid = (&run{plan: p, grids: &b.grids}).copyOf(nil)
	w.Map = &w.grid.value
	err = w.fillFrom(ctx, b.streamed, unlisted, request)
	if err == nil {
		err = w.SketchTrees(ctx)
	}
	if err == nil {
		err = b.addRelief(ctx, w, p.ground().key)
	}
	if err != nil {
		w.Release()
		return nil, err
	}
	w.Timings = []Timing{{"stream", time.Since(start)}}
	b.forgetStream()
	b.streamed, b.streamKey = w.Share(), key
	return w, nil
}

// withoutEdges returns what an endless world can give of a request.
func (r Recipe) withoutEdges(request Request) Request {
	kept := Request{Region: request.Region, Channels: request.Channels, Steps: request.Steps}
	for _, channel := range request.Channels.All() {
		if op := step.Implicit(channel); op != nil && needsEdges(op) {
			kept.Channels &^= channel
		}
	}
	if kept.Channels.Has(step.TreeChannel) {
		kept.Channels |= step.ForestChannels
	}
	kept.Rasters = slices.DeleteFunc(slices.Clone(request.Rasters), func(name string) bool {
		if r.Mask(name) != nil {
			return r.maskNeedsEdges([]string{name}, map[string]bool{})
		}
		measure, err := step.Measure(name)
		return err == nil && needsEdges(measure)
	})
	return kept
}

// unlisted returns a copy of the recipe that makes woods, but no list of their trees.
func (r Recipe) unlisted() Recipe {
	r = r.Clone()
	for _, s := range r.Steps {
		if trees, ok := s.Op.(*step.Trees); ok {
			trees.Unlisted = true
		}
	}
	return r
}

// keyAnywhere stands for what a request asks of the land, wherever the camera is.
func (r Recipe) keyAnywhere(request Request) (Key, error) {
	request.Region = Region{Cols: 2, Rows: 2}
	p, err := newPlan(r, request)
	if err != nil {
		return Key{}, err
	}
	key := (&World{plan: p}).Key(request.Channels|step.HeightChannel, request.Rasters...)
	return sha256.Sum256(fmt.Appendf(key[:], "%q", request.Rasters)), nil
}

// fillFrom copies what the last world, which may be nil, has of w's region, and builds the rest.
func (w *World) fillFrom(ctx context.Context, last *World, recipe Recipe, request Request) error {
	missing := []Region{w.Region}
	if last != nil {
		if kept := w.Region.Within(last.Region); kept.Cols > 1 && kept.Rows > 1 {
			w.paste(last, kept)
			missing = stripsAround(kept, w.Region)
		}
	}
	// Each strip is one build, which has one margin and runs on all cores.
	for _, request.Region = range missing {
		strip, err := BuildPart(ctx, recipe, request, nil)
		if err != nil {
			return err
		}
		w.paste(strip, strip.Region)
	}
	return nil
}

// stripsAround returns the rectangles that cover the cells of a region outside a part of it.
func stripsAround(part, region Region) []Region {
	east, south := part.X+part.Cols-1, part.Z+part.Rows-1
	return slices.DeleteFunc([]Region{
		{X: region.X, Z: region.Z, Cols: region.Cols, Rows: part.Z - region.Z + 1},
		{X: region.X, Z: south, Cols: region.Cols, Rows: region.Z + region.Rows - south},
		{X: region.X, Z: part.Z, Cols: part.X - region.X + 1, Rows: part.Rows},
		{X: east, Z: part.Z, Cols: region.X + region.Cols - east, Rows: part.Rows},
	}, func(strip Region) bool { return strip.Cols < 2 || strip.Rows < 2 })
}

// paste copies a part of another world of the same land.
func (w *World) paste(from *World, part Region) {
	p := step.Paste{To: w.plan.site.Frame, From: from.Region, Part: part}
	p.Land(&w.Land, &from.Land)
	for name, raster := range from.Rasters {
		w.Rasters[name] = p.Raster(w.Rasters[name], raster)
	}
}

// rowOf returns one of a region's rows within m, which covers the region whole.
func rowOf(r Region, row int, m *terrain.Heightmap, whole Region) []float32 {
	return m.Row(r.Z - whole.Z + row)[r.X-whole.X:][:r.Cols]
}
