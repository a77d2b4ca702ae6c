package world

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
)

// A canvas is the Op that draws all but the last of a painter's strokes, on a grid that it writes as heights.
//
// A cache keeps it like any other output, so a stroke that grows does not draw the earlier ones again.
// Nor does a new stroke or an undo, as the next canvas is made from the one that is kept.
type canvas struct {
	Strokes []*sculpt.Stroke `key:"stroke"`
	painter step.Painter
}

func (*canvas) Kind() step.Kind { return step.Kind{Name: "strokes"} }

// Ports leaves the sea's bed to the painter, which has the last stroke.
func (c *canvas) Ports() step.Ports {
	reads := c.painter.Ports().Writes & step.HeightChannel
	return step.Ports{Reads: reads, Writes: step.HeightChannel, MovesSeaBed: true}
}

func (c *canvas) Run(ctx context.Context, site step.Site, land *step.Land) error {
	c.painter.Prime(land.Map)
	return sculpt.Draw(ctx, land.Map, site.Frame, c.Strokes)
}

func (n *node) isCanvas() bool { return n.slot != n.key }

// addCanvas leaves a painter's node only its last stroke, to draw on a canvas with the others.
func (p *planner) addCanvas(n *node, painter step.Painter) {
	base := p.paintings[painter]
	if base == nil {
		base = p.newPainting(n.owner, painter)
	}
	if base == nil {
		return
	}
	n.canvas = base.canvas
	n.strokes = base.last
	if n.canvas.ports.Reads == 0 {
		p.paintings[painter] = base
	} else if !p.hasImport {
		n.ports.Reads &^= step.HeightChannel // with no sea bed to put back, the canvas has all that it needs
	}
}

// A painting is a painter's strokes in two parts.
type painting struct {
	canvas *node
	last   []*sculpt.Stroke
}

// newPainting returns nil for a painter with no strokes.
func (p *planner) newPainting(of owner, painter step.Painter) *painting {
	strokes := painter.Drawing()
	if len(strokes) == 0 {
		return nil
	}
	first := strokes[:len(strokes)-1]
	n := &node{op: &canvas{first, painter}, strokes: first, owner: of}
	n.ports = n.op.Ports()
	if n.ports.Reads.Has(step.HeightChannel) {
		n.inputs[heightInput] = p.writer(step.HeightChannel)
	}
	start := fmt.Append(nil, p.grid, painter.Canvas())
	n.slot = sha256.Sum256(p.appendInput(start, step.HeightChannel, n.inputs[heightInput]))
	settings := digest(n.op)
	n.key = sha256.Sum256(slices.Concat(n.slot[:], settings[:]))
	return &painting{p.insert(n), strokes[len(first):]}
}

// rest returns the strokes that a canvas lacks, if it has no others than the first of them.
func (n *node) rest(strokes []*sculpt.Stroke) (rest []*sculpt.Stroke, ok bool) {
	if sculpt.CommonStrokes(n.strokes, strokes) < len(n.strokes) {
		return nil, false
	}
	return strokes[len(n.strokes):], true
}

// redraw makes a canvas, and takes what it can from an earlier version.
// If that has only strokes that are still there, the land starts as a copy of it.
func (p *plan) redraw(ctx context.Context, n *node, land *step.Land, earlier *entry) error {
	if rest, ok := earlier.node.rest(n.strokes); ok {
		return sculpt.Draw(ctx, land.Map, p.site.Frame, rest)
	}
	recipe := p.recipe
	if recipe.Wrap {
		return n.op.Run(ctx, p.site, land)
	}
	// After an undo, only a small part is drawn again.
	changed := recipe.regionOf(sculpt.Difference(earlier.node.strokes, n.strokes))
	reach := sculpt.Reach(recipe.opSite(changed).Frame, n.strokes)
	padded := recipe.pad(changed, reach)
	part := step.Land{Map: padded.Of(land.Map)}
	if err := n.op.Run(ctx, recipe.opSite(padded), &part); err != nil {
		return err
	}
	copy(land.Map.Heights, earlier.land.Map.Heights)
	for row := range changed.Rows {
		copy(rowOf(changed, row, land.Map, recipe.Whole()), rowOf(changed, row, part.Map, padded))
	}
	return nil
}

// regionOf returns a region of the map, of at least 2×2 samples, that has all those in an area.
func (r Recipe) regionOf(area sculpt.Area) Region {
	if area.Empty() {
		return Region{Cols: 2, Rows: 2}
	}
	along := func(low, high, spacing float64, count int) (first, length int) {
		first = int(min(max(math.Floor(low/spacing), 0), float64(count-2)))
		last := int(min(max(math.Ceil(high/spacing), float64(first+1)), float64(count-1)))
		return first, last - first + 1
	}
	cols, rows := r.Size()
	spacingX, spacingZ := r.Spacing()
	var region Region
	region.X, region.Cols = along(area.Min.X, area.Max.X, spacingX, cols)
	region.Z, region.Rows = along(area.Min.Y, area.Max.Y, spacingZ, rows)
	return region
}
