package world

import (
	"context"
	"math"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
)

// A Patch is the part of a world that some brush strokes change.
type Patch struct {
	// Region reaches PatchBorder samples past all that changes, or to the map's edge.
	Region Region
	// Map has the region's heights, or is nil if they stay as they are.
	Map *terrain.Heightmap
	// Exact says that the heights are those of a full build, bit for bit. Where a step follows
	// that needs the whole map, they are instead the world's own, moved as far as the strokes move them.
	Exact bool
	// Rasters has the region of each of the world's rasters that changes, unless it needs the whole map.
	Rasters map[string]*terrain.Raster
}

const (
	// PatchBorder lets a patch give the normals that change, and the neighbours that those are made from.
	PatchBorder = 2
	// maxPatchSamples is where a patch stops being quicker to show than a coarse map.
	maxPatchSamples = 1 << 20
)

// A basis is what a Builder leaves with a world for making its patches: those
// of the outputs in its cache that painters read, or that the steps after them do.
type basis struct{ outputs map[*node]output }

// grids returns all that it holds. A nil basis holds none.
func (b *basis) grids() (grids []*lease[terrain.Heightmap]) {
	if b == nil {
		return nil
	}
	for _, out := range b.outputs {
		grids = append(grids, out.grid)
	}
	return grids
}

// basisOf returns the basis of a plan that has just run.
func (b *Builder) basisOf(p *plan) *basis {
	kept := &basis{map[*node]output{}}
	for n := range p.changedBy(func(n *node) bool { return n.canvas != nil }) {
		needs := n.needs()
		if n.canvas == nil && (len(needs) == 1 || !n.isLocal()) {
			continue // its one input changes too, or no patch runs it
		}
		if n.canvas != nil && !b.cache.has(n.canvas) {
			needs = append(needs, n.canvas.needs()...)
		}
		for _, input := range needs {
			if _, isKept := kept.outputs[input]; !isKept && b.cache.has(input) {
				kept.outputs[input], _ = b.cache.get(input)
			}
		}
	}
	return kept
}

// changedBy returns the nodes that are edited, and all that depend on those.
func (p *plan) changedBy(isEdited func(*node) bool) map[*node]bool {
	changed := map[*node]bool{}
	for _, n := range p.nodes {
		if isEdited(n) || slices.ContainsFunc(n.needs(), func(input *node) bool { return changed[input] }) {
			changed[n] = true
		}
	}
	return changed
}

// Patch returns what turns the land of the recipe shown into that of next, with work in proportion to the part
// that changes. Each must be w's own recipe, but for the last strokes of the same step or mask.
//
// It returns nil for any other edit, for a very large change, for a world that no [Builder] made,
// and if the builder had no room to keep what the strokes are drawn on.
func (w *World) Patch(ctx context.Context, shown, next Recipe) (*Patch, error) {
	place, ok := w.Recipe.paintedIn(shown, next)
	if !ok || w.basis == nil {
		return nil, nil
	}
	own, painter := w.Recipe.painters()[place], next.painters()[place]
	p := &patcher{World: w, painter: own, local: map[*node]bool{}}
	p.changed = w.plan.changedBy(p.isEdited)
	strokes := painter.Drawing()
	if len(p.changed) == 0 || len(strokes) == 0 || painter.Canvas() != own.Canvas() {
		return nil, nil
	}
	p.findLocal()
	if !slices.ContainsFunc(w.plan.nodes, func(n *node) bool { return p.isEdited(n) && p.local[n] }) {
		return nil, nil
	}
	if !p.place(sculpt.Difference(shown.painters()[place].Drawing(), strokes), strokes) {
		return nil, nil
	}
	return p.make(ctx, strokes)
}

// painters returns the Ops of the steps that are painters, and then the masks.
func (r Recipe) painters() (painters []step.Painter) {
	for _, s := range r.Steps {
		if painter, ok := s.Op.(step.Painter); ok {
			painters = append(painters, painter)
		}
	}
	for i := range r.Masks {
		painters = append(painters, &r.Masks[i])
	}
	return painters
}

func strokesOf(p step.Painter) setting.Field {
	strokes, _ := setting.Of(p).Lookup("stroke")
	return strokes
}

// paintedIn returns the place among the painters of the only one in whose strokes the others differ from r.
func (r Recipe) paintedIn(others ...Recipe) (place int, ok bool) {
	place = -1
	own := r.painters()
	for _, other := range others {
		other = other.Clone()
		painters := other.painters()
		if len(painters) != len(own) {
			return 0, false
		}
		for i, painter := range painters {
			strokes, original := strokesOf(painter), strokesOf(own[i])
			if strokes.Declaration != original.Declaration || place >= 0 && place != i && !strokes.Equal(original) {
				return 0, false
			}
			if !strokes.Equal(original) {
				place = i
			}
			strokes.Copy(original)
		}
		if other.size != r.size || !other.Equal(r) {
			return 0, false
		}
	}
	return place, place >= 0
}

// A patcher makes one patch.
type patcher struct {
	*World
	// painter is the world's own, whose strokes have been edited.
	painter step.Painter
	// changed holds the nodes that depend on it, and local those that can be made for a region alone.
	changed, local map[*node]bool
	// ground is the last local node that the heights pass through, or nil if that has not changed.
	ground *node
	// nodes lists in order those that are run or cropped.
	nodes []*node
	// region is the patch's, and padded that with the margin that the nodes need.
	region, padded Region
}

func (p *patcher) isEdited(n *node) bool { return n.canvas != nil && n.op == p.painter }

func (p *patcher) isKept(n *node) bool {
	_, kept := p.basis.outputs[n]
	return kept && !p.changed[n]
}

func (p *patcher) findLocal() {
	const croppable = step.HeightChannel | step.RasterChannel
	for _, n := range p.plan.nodes {
		local := n.isLocal() && n.ports.Writes&^croppable == 0
		for i, input := range n.inputs {
			local = local && (input == nil || croppable.Has(1<<i))
		}
		for _, input := range n.needs() {
			local = local && p.local[input]
		}
		p.local[n] = local || p.isKept(n)
	}

	p.ground = p.plan.ground()
	for p.ground != nil && !p.local[p.ground] {
		p.ground = p.ground.before()
	}
	if !p.changed[p.ground] {
		p.ground = nil
	}
	needed := map[*node]bool{p.ground: true}
	for _, n := range p.plan.rasters {
		needed[n] = needed[n] || p.changed[n] && p.local[n]
	}
	for _, n := range slices.Backward(p.plan.nodes) {
		if needed[n] && !p.isKept(n) {
			for _, input := range n.needs() {
				needed[input] = true
			}
		}
	}
	p.nodes = slices.DeleteFunc(slices.Clone(p.plan.nodes), func(n *node) bool { return !needed[n] })
}

// toDraw returns the strokes that a node draws, given the edited painter's. It is not ok if its canvas has others.
func (p *patcher) toDraw(n *node, edited []*sculpt.Stroke) (strokes []*sculpt.Stroke, ok bool) {
	if !p.isEdited(n) {
		return n.strokes, true
	}
	strokes, ok = n.canvas.rest(edited)
	invalid := func(s *sculpt.Stroke) bool { return setting.Validate(s) != nil }
	return strokes, ok && !slices.ContainsFunc(strokes, invalid)
}

// place finds the regions, given the area in which the painter's own output changes. It reports whether it could.
func (p *patcher) place(area sculpt.Area, edited []*sculpt.Stroke) bool {
	recipe, site := p.Recipe, p.plan.site
	for _, n := range p.nodes {
		if !p.changed[n] {
			continue
		}
		area = area.Padded(float64(n.ports.Reach)*site.SpacingX, float64(n.ports.Reach)*site.SpacingZ)
		if n.isCanvas() || p.changed[n.canvas] {
			area = sculpt.Spread(site.Frame, n.strokes, area)
		}
	}
	p.region = recipe.pad(recipe.regionOf(area), PatchBorder)
	p.padded = p.region
	for _, n := range slices.Backward(p.nodes) {
		if p.isKept(n) {
			continue
		}
		for _, version := range p.versions(edited) {
			strokes, ok := p.toDraw(n, version)
			if !ok || recipe.Wrap && sculpt.ReadAround(strokes) { // Spread does not follow a change across the edges
				return false
			}
			p.padded = recipe.pad(p.padded, sculpt.Reach(recipe.opSite(p.padded).Frame, strokes))
		}
		p.padded = recipe.pad(p.padded, n.ports.Reach)
	}
	// On a map that wraps, a change that comes near an edge is padded past it.
	goesAllRound := recipe.Wrap && p.region == recipe.Whole()
	return recipe.Whole().Contains(p.padded) && p.padded.Cols*p.padded.Rows <= maxPatchSamples && !goesAllRound
}

// versions returns the edited strokes, and then the world's own if the heights are to be moved by the difference.
func (p *patcher) versions(edited []*sculpt.Stroke) [][]*sculpt.Stroke {
	if p.ground == nil || p.ground == p.plan.ground() {
		return [][]*sculpt.Stroke{edited}
	}
	return [][]*sculpt.Stroke{edited, p.painter.Drawing()}
}

func (p *patcher) make(ctx context.Context, edited []*sculpt.Stroke) (*Patch, error) {
	var versions []map[*node]output
	for _, strokes := range p.versions(edited) {
		outputs, err := p.run(ctx, strokes)
		if err != nil {
			return nil, err
		}
		versions = append(versions, outputs)
	}
	inner := Region{X: p.region.X - p.padded.X, Z: p.region.Z - p.padded.Z, Cols: p.region.Cols, Rows: p.region.Rows}
	patch := &Patch{
		Region: p.region, Rasters: map[string]*terrain.Raster{},
		Exact: p.ground == p.plan.ground() || !p.changed[p.plan.ground()],
	}
	for name, n := range p.plan.rasters {
		if p.changed[n] && p.local[n] {
			patch.Rasters[name] = inner.Of(versions[0][n].land.Raster)
		}
	}
	if p.ground == nil {
		return patch, nil
	}
	patch.Map = inner.Of(versions[0][p.ground].land.Map)
	if !patch.Exact {
		before, finished := inner.Of(versions[1][p.ground].land.Map), p.region.Of(p.Map)
		for i, height := range patch.Map.Heights {
			patch.Map.Heights[i] = finished.Heights[i] + (height - before.Heights[i])
		}
	}
	return patch, nil
}

// run returns the nodes' outputs over the padded region, given the edited painter's strokes.
func (p *patcher) run(ctx context.Context, edited []*sculpt.Stroke) (map[*node]output, error) {
	part := *p.plan
	part.region, part.site = p.padded, p.Recipe.opSite(p.padded)
	r := &run{plan: &part, grids: new(pool[terrain.Heightmap]), outputs: map[*node]output{}, readers: map[*node]int{}}
	for _, n := range p.nodes {
		r.readers[n] = math.MaxInt // every output is kept to the end
		if p.isKept(n) {
			r.outputs[n] = p.cropped(p.basis.outputs[n])
			continue
		}
		own := new(*n)
		own.strokes, _ = p.toDraw(n, edited) // place has checked it
		if err := r.runNode(ctx, own); err != nil {
			return nil, err
		}
		r.outputs[n] = r.outputs[own]
	}
	return r.outputs, nil
}

func (p *patcher) cropped(whole output) (part output) {
	if whole.land.Map != nil {
		part.land.Map = p.padded.Of(whole.land.Map)
	}
	if whole.land.Raster != nil {
		part.land.Raster = p.padded.Of(whole.land.Raster)
	}
	return part
}
