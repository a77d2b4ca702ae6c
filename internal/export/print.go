package export

import (
	"context"
	"fmt"
	"io"
	"slices"

	"terrainview/internal/document"
	"terrainview/internal/memory"
	"terrainview/terrain"
	"terrainview/terrain/format/model"
	"terrainview/terrain/world"
)

const (
	// plinth is the base's thickness, as a share of the whole map's longer side.
	plinth = 0.02
	// printTolerance is in millimetres, and finer than a printer's layer.
	printTolerance = 0.05
)

// A solid is a Print worked out for one recipe.
type solid struct {
	// width and depth are the whole map's, in metres.
	width, depth float64
	// across and up are the file's units for a metre.
	across, up float64
}

func newSolid(p document.Print, recipe world.Recipe) solid {
	s := solid{across: 1}
	s.width, s.depth = recipe.Extent()
	if p.Size != nil {
		s.across = *p.Size / max(s.width, s.depth)
	}
	s.up = s.across * p.Exaggerate
	return s
}

func (j *Job) printsWater() bool { return j.traits.has(printed) && j.request.Print.ShowsWater() }

// surfaceAt returns the height of a sample's water, or of its ground if that is dry.
func surfaceAt(w *world.World, x, z int) float32 {
	i := z*w.Map.Cols + x
	surface := w.Map.Heights[i]
	if w.Map.UnderSea(i, w.Levels.Sea) {
		surface = w.Levels.Sea
	}
	if w.Water != nil {
		surface = max(surface, w.Water.Surface[i])
	}
	return surface
}

// aboveSea returns the range of heights that a sea at the given level leaves, with no dry ground below it.
func aboveSea(heights terrain.Range, level float32) terrain.Range {
	return terrain.Range{Min: max(heights.Min, level), Max: max(heights.Max, level)}
}

// DescribePrint gives the size of a recipe's print, whose land has these heights.
func DescribePrint(p document.Print, recipe world.Recipe, heights terrain.Range) string {
	source := recipe.Source()
	hasDryGround := source != nil && slices.Contains(source.Data().Map.Marks, terrain.Dry)
	if p.ShowsWater() && !hasDryGround {
		heights = aboveSea(heights, recipe.Levels().Sea)
	}
	return describePrint(p, recipe, heights)
}

// describePrint is DescribePrint, given the range of the print's own top.
func describePrint(p document.Print, recipe world.Recipe, top terrain.Range) string {
	s, unit := newSolid(p, recipe), "mm"
	if p.Size == nil {
		unit = "units"
	}
	return fmt.Sprintf("The solid is %.0f × %.0f %s, with %.1f %[3]s of relief.",
		s.width*s.across, s.depth*s.across, unit, s.up*float64(top.Max-top.Min))
}

// planPrint leaves out the triangles that a print of a given size could not show.
func (j *Job) planPrint() {
	r := &j.request
	if r.Print.Size == nil {
		return
	}
	if r.MaxError == nil {
		r.MaxError = new(printTolerance / newSolid(r.Print, j.recipe).up)
	}
	if j.spanSource == exactSpan && !j.sharded() { // or the range is not the land's own
		j.notes = func(span terrain.Range) string { return describePrint(r.Print, j.recipe, span) + "\n" }
	}
}

var stl = output{
	extension: ".stl", traits: tiled | spanned | meshed | printed, sampleBytes: 100,
	isEmpty: (*piece).hasNoLand, write: writeSolid,
}

// flooded returns the piece with its water's surface for its heights.
func (p *piece) flooded() *piece {
	wet := *p
	wet.heights = p.heights.Clone()
	for z := range wet.heights.Rows {
		west, north := p.inWorld(0, z)
		row := wet.heights.Row(z)
		for x := range row {
			row[x] = surfaceAt(p.world, west+x, north)
		}
	}
	return &wet
}

func writeSolid(ctx context.Context, to io.Writer, p *piece, r Request) error {
	if r.Print.ShowsWater() {
		p = p.flooded()
	}
	land, err := p.mesh(ctx, r.MaxError, false)
	if err != nil {
		return err
	}
	s := newSolid(r.Print, p.world.Recipe)
	scale := [3]float64{s.across, s.up, s.across}
	for i, position := range land.Positions {
		for axis, metres := range position {
			land.Positions[i][axis] = float32(float64(metres) * scale[axis])
		}
	}
	if err := memory.Check(solidBytes * len(land.Positions)); err != nil {
		return err
	}
	// All tiles stand on one floor.
	low, _ := land.Bounds()
	aboveLowest := float64(low[1] - float32(float64(p.span.Min)*s.up))
	if err := land.Solidify(aboveLowest + float64(plinth*max(s.width, s.depth)*s.across)); err != nil {
		return err
	}
	return model.WriteSTL(to, land)
}
