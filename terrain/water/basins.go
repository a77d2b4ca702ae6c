package water

import (
	"context"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
)

// basins are level sheets, of water or of silt, as found on one grid. Between its samples
// each has a smooth cover, from 1 well inside it to 0 at a cell and a half outside.
type basins struct {
	// cells are the samples under a sheet, and those in their vicinity.
	cells
	// levels has the height of the sheet over each sample, or Dry.
	levels *terrain.Raster
}

// rimCover is the cover at the samples just outside a sheet, where the ground is known to hold it.
const rimCover = 0.12

// newBasins returns the sheets with the given level at each of m's samples, or nil if all are Dry.
func newBasins(m *terrain.Heightmap, level func(i int) float32) *basins {
	var b *basins
	for i := range m.Heights {
		here := level(i)
		if here == Dry {
			continue
		}
		if b == nil {
			b = &basins{cells: newCells(m), levels: shapeOf(m)}
			b.levels.Heights = slices.Repeat([]float32{Dry}, len(m.Heights))
		}
		b.levels.Heights[i] = here
		b.markAround(i)
	}
	return b
}

// cover returns how much of the sheets at one level lies around a place. It is a quadratic B-spline.
func (b *basins) cover(at vector, level float32) (cover float64) {
	weights := func(cells float64) (nearest int, weights [3]float64) {
		round := math.Round(cells)
		t := cells - round
		return int(round), [3]float64{mul(0.5-t, 0.5-t) / 2, 0.75 - mul(t, t), mul(0.5+t, 0.5+t) / 2}
	}
	x, across := weights(at.X / b.levels.SpacingX)
	z, down := weights(at.Y / b.levels.SpacingZ)
	for row := range 3 {
		for col := range 3 {
			if b.levels.Heights[index(b.levels, x+col-1, z+row-1)] == level {
				cover += mul(across[col], down[row])
			}
		}
	}
	return cover
}

// around appends the levels of the sheets in the vicinity of sample i, and reports whether one lies on them all.
func (b *basins) around(levels []float32, i int) (all []float32, isInside bool) {
	isInside = true
	for _, next := range vicinity(b.levels, i) {
		level := b.levels.Heights[next]
		isInside = isInside && level != Dry && level == b.levels.Heights[i]
		if level != Dry && !slices.Contains(levels, level) {
			levels = append(levels, level)
		}
	}
	return levels, isInside
}

// levelAt returns the level of the highest sheet that may lie at a place, or Dry.
func (b *basins) levelAt(at vector) float32 {
	highest := float32(Dry)
	if b == nil {
		return highest
	}
	if i := nearest(b.levels, at.X, at.Y); b.isNear[i] {
		levels, _ := b.around(make([]float32, 0, 9), i)
		for _, level := range levels {
			if b.cover(at, level) > rimCover {
				highest = max(highest, level)
			}
		}
	}
	return highest
}

// each calls visit, from all cores, for each sample of a canvas that is near a sheet
// and lower than margin metres above it. The sea and the outside are left out.
func (b *basins) each(
	ctx context.Context, c *Canvas, margin float32, visit func(i int, at vector, level float32, cover float64),
) error {
	if b == nil {
		return nil
	}
	east, south := c.Frame.Metres()
	return b.eachRun(ctx, c, func(z, start, end, cell int) {
		row := c.Map.Row(z)
		levels, isInside := b.around(make([]float32, 0, 9), cell)
		for _, level := range levels {
			for x := start; x < end; x++ {
				if row[x] >= level+margin || !c.isLand(z*len(row)+x) {
					continue
				}
				at, cover := vector{east[x], south[z]}, 1.0
				if !isInside {
					cover = b.cover(at, level)
				}
				visit(z*len(row)+x, at, level, cover)
			}
		}
	})
}

// silt raises the ground under the sheets to their levels.
func (b *basins) silt(ctx context.Context, c *Canvas) error {
	return b.each(ctx, c, 0, func(i int, _ vector, level float32, cover float64) {
		c.Map.Heights[i] = num.Lerp(c.Map.Heights[i], level, float32(ease(cover/(2*rimCover))))
	})
}

// seal raises a low sill wherever the ground around a lake would let it out. Elsewhere the shore is the ground's own.
func (b *basins) seal(ctx context.Context, c *Canvas, old *Water) error {
	if b == nil {
		return nil
	}
	const openCover = 0.55 // from which a lake's bed stays as it is
	freeboard := float32(min(b.levels.SpacingX, b.levels.SpacingZ) / 200)
	return b.each(ctx, c, freeboard, func(i int, at vector, level float32, cover float64) {
		if old != nil && old.Surface[i] != Dry && old.Surface[i] < level {
			return
		}
		share := ease((openCover - cover) / (openCover - rimCover))
		if cover <= rimCover && !b.isBeside(c, at, level) {
			share = ease(cover / rimCover)
		}
		if crest := level + freeboard; share == 1 {
			c.Map.Heights[i] = crest
		} else {
			c.Map.Heights[i] = num.Lerp(c.Map.Heights[i], crest, float32(share))
		}
	})
}

// isBeside reports whether a lake may reach any of the samples of a canvas around a place.
func (b *basins) isBeside(c *Canvas, at vector, level float32) bool {
	for k := range 9 {
		step := vector{mul(float64(k%3-1), c.Map.SpacingX), mul(float64(k/3-1), c.Map.SpacingZ)}
		if b.cover(at.moved(step, 1), level) > rimCover {
			return true
		}
	}
	return false
}

// fill puts the lakes in a surface.
func (b *basins) fill(ctx context.Context, c *Canvas, surface []float32) error {
	return b.each(ctx, c, 0, func(i int, _ vector, level float32, cover float64) {
		if cover > rimCover {
			surface[i] = max(surface[i], level)
		}
	})
}
