package world

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/sculpt"
	"terrainview/terrain/step"
)

// A Request says what to build of a recipe. The zero value is the whole map's heights.
type Request struct {
	// Region is the part of the map, or zero for all of it. A part has exactly the heights that the whole has there.
	Region Region
	// Margin is how many more samples to make on each side, as far as there is land to give them.
	Margin int
	// Channels are those wanted besides the heights. Flow and biomes can be had without a step.
	Channels step.Channels
	// Rasters are the names of masks, or else of rasters. A mask is as the first step that uses it gets it.
	Rasters []string
	// Steps, unless 0, is how many steps to run: the world is as it is after them.
	Steps int
	// Surveys, unless nil, keeps the whole-map work for the next part of the same map.
	Surveys *Surveys
}

// A Key stands for all that something was made from. Things with the same Key are the same.
type Key [sha256.Size]byte

// A node is one Op, with the nodes whose output it needs.
type node struct {
	op    step.Op
	ports step.Ports
	// inputs holds the writer of each channel that it reads, or nil where there is none.
	inputs [step.ChannelCount]*node
	masking
	// carver is the node of the step that it follows, if its Op recalls that.
	carver *node
	// canvas, in a Builder's plan, has all of a painter's strokes but the last.
	canvas *node
	// strokes are those that a canvas draws, or that a painter adds to its canvas.
	strokes []*sculpt.Stroke
	// surveyor, unless nil, is the [step.Surveyor] that op stands in for, and twin
	// the node that runs that on the erosion grid. Land without end has no twins.
	surveyor step.Op
	twin     *node
	owner

	key Key
	// slot is where a cache keeps its output. It is the key, but a canvas takes the place of its earlier versions.
	slot Key
	// sources are the channels that it and all before it read.
	sources step.Channels
	// margin is how many samples around a region it and all before it need.
	margin int
}

// An owner is the step or mask that a node works for. The zero value is neither.
type owner struct {
	// list is StepKey or MaskKey.
	list  string
	index int
}

// errorIn names a node's owner in err.
func (p *plan) errorIn(n *node, err error) error {
	switch n.list {
	case StepKey:
		return p.recipe.stepError(n.index, err)
	case MaskKey:
		return p.recipe.maskError(n.index, err)
	}
	return err
}

// A masking is the nodes that write the weights of an Op's masks.
type masking struct {
	// where and except limit it. Either may be nil.
	where, except *node
	// named are those that its own settings name, in their order.
	named []namedMask
}

type namedMask struct {
	name   string
	writer *node
}

// masked reports whether a mask limits the Op.
func (m masking) masked() bool { return m.where != nil || m.except != nil }

// heightInput is the place of the heights among a node's inputs.
var heightInput = step.HeightChannel.Index()

// before returns the node whose grid n starts from, or nil.
func (n *node) before() *node { return cmp.Or(n.inputs[heightInput], n.canvas) }

// needs returns the nodes that must have run before n does.
func (n *node) needs() []*node {
	all := slices.Concat(n.inputs[:], []*node{n.where, n.except, n.carver, n.canvas})
	for _, m := range n.named {
		all = append(all, m.writer)
	}
	return slices.DeleteFunc(all, func(other *node) bool { return other == nil })
}

func (n *node) name() string { return cmp.Or(n.surveyor, n.op).Kind().Name }

// A plan is the graph of all that a request needs.
type plan struct {
	recipe Recipe
	// hasCanvases says that each painter is two nodes, so that a cache can keep its earlier strokes.
	hasCanvases bool
	levels      material.Levels
	// survey has the same nodes on the erosion grid. It is nil unless the map is finer, and a step can use that.
	survey *plan
	// isSurvey says that the plan is another's survey.
	isSurvey bool
	// digests holds that of each Op, which may have many nodes.
	digests map[step.Op]Key
	// region is what the world covers, and site that with the margin that the steps need.
	region Region
	site   step.Site

	// nodes lists each after those that it needs. Not all lead to an output.
	nodes []*node
	// outputs holds the writer of each channel that is wanted.
	outputs [step.ChannelCount]*node
	rasters map[string]*node
	// finished holds the writers of all channels after the last step, whether they are wanted or not.
	finished []*node
	// steps holds the node that does the work of each step, or nil for one with no effect.
	steps []*node
	// namedMasks holds the masks that are used or asked for, each as the first step that uses it gets it.
	namedMasks map[string]*node
}

// newPlan plans a request, and makes every refusal that needs no land.
func newPlan(r Recipe, request Request) (*plan, error) { return (&plan{recipe: r}).make(request) }

// newCachedPlan is newPlan for a Builder.
func newCachedPlan(r Recipe, request Request) (*plan, error) {
	return (&plan{recipe: r, hasCanvases: true}).make(request)
}

func (p *plan) make(request Request) (*plan, error) {
	if err := p.connect(request); err != nil {
		return nil, err
	}
	if err := p.place(p.results()); err != nil {
		return nil, err
	}
	return p, p.check()
}

// connect makes the plan's nodes.
func (p *plan) connect(request Request) error {
	r := p.recipe
	if err := r.ValidateSettings(); err != nil {
		return err
	}
	region := cmp.Or(request.Region, r.Whole())
	if err := r.checkRegion(region); err != nil {
		return err
	}
	if request.Margin < 0 || request.Steps < 0 || request.Steps > len(r.Steps) {
		return fmt.Errorf("a request needs a margin of 0 or more, and from 0 to %d steps", len(r.Steps))
	}
	p.levels = r.Levels()
	p.region = r.pad(region, request.Margin)
	if min(p.region.Cols, p.region.Rows) < 2 {
		return fmt.Errorf("a region must have at least 2×2 samples on the map, which %v does not", region)
	}
	if err := p.planSurvey(request); err != nil {
		return err
	}
	return newPlanner(p).fill(request)
}

// place sets the site on which some nodes are made for the plan's region. That is the
// region with the margin that they need, or all the map if one of them needs that.
func (p *plan) place(ends []*node) error {
	r := p.recipe
	padded, whole := p.padded(ends)
	if whole != nil && (r.endless && p.region != r.Whole() || r.Side() > terrain.MaxSide) {
		return fmt.Errorf("%s needs the whole map, so it cannot be made one part at a time", whole.name())
	}
	p.site = r.opSite(padded)
	p.site.IsSurvey = p.isSurvey
	return nil
}

// padded returns the region with the margin that some nodes need, or else the whole map and a node that needs it.
func (p *plan) padded(ends []*node) (Region, *node) {
	margin := 0
	for _, n := range ends {
		margin = max(margin, n.margin)
	}
	padded := p.recipe.pad(p.region, margin)
	for _, n := range slices.Backward(p.leadingTo(ends, never)) {
		reach := min(n.ports.Reach, 0)
		if reacher, ok := n.op.(step.Reacher); ok && reach == 0 && (p.recipe.endless || padded != p.recipe.Whole()) {
			reach = reacher.Reach(p.recipe.opSite(padded))
		}
		if reach == step.WholeMap {
			return p.recipe.Whole(), n
		}
		if reach > 0 {
			padded = p.recipe.pad(padded, reach+n.margin)
		}
	}
	if whole := p.recipe.Whole(); p.recipe.Wrap && p.recipe.Side() <= terrain.MaxSide &&
		padded.Cols*padded.Rows >= whole.Cols*whole.Rows {
		return whole, nil // the margins go all round
	}
	return padded, nil
}

// NeedsWhole reports whether any part of the map costs as much as all of it, for what a
// request asks for, and names the kind of step that makes it so. It is false if the request is not valid.
func (r Recipe) NeedsWhole(request Request) (kind string, needs bool) {
	p := &plan{recipe: r}
	request.Region, request.Margin = Region{Cols: 2, Rows: 2}, 0
	if p.connect(request) != nil {
		return "", false
	}
	if _, whole := p.padded(p.results()); whole != nil {
		return whole.name(), true
	}
	return "", false
}

// results returns the nodes whose output goes into the world.
func (p *plan) results() (nodes []*node) {
	for _, n := range p.outputs {
		if n != nil {
			nodes = append(nodes, n)
		}
	}
	for _, n := range p.rasters {
		nodes = append(nodes, n)
	}
	return nodes
}

// leadingTo returns, in order, the given nodes and all that they need.
// It looks no further back than a node that is done.
func (p *plan) leadingTo(ends []*node, done func(*node) bool) []*node {
	needed := map[*node]bool{}
	for _, n := range ends {
		needed[n] = true
	}
	for _, n := range slices.Backward(p.nodes) {
		if needed[n] && !done(n) {
			for _, input := range n.needs() {
				needed[input] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(p.nodes), func(n *node) bool { return !needed[n] })
}

func never(*node) bool { return false }

// check asks each Op that will run, on the map or in its survey, whether it can.
func (p *plan) check() error {
	checked := map[step.Checker]bool{}
	check := func(op step.Op, site step.Site) error {
		checker, ok := op.(step.Checker)
		if !ok || checked[checker] {
			return nil
		}
		checked[checker] = true
		return checker.Check(site)
	}
	surveySite := cmp.Or(p.survey, p).site
	for _, n := range p.leadingTo(p.results(), never) {
		if err := cmp.Or(check(n.surveyor, surveySite), check(n.op, p.site)); err != nil {
			return p.errorIn(n, err)
		}
	}
	return nil
}

// digest stands for an Op's type, its settings and the files that it has read.
func digest(op step.Op) Key {
	bytes := setting.Of(op).AppendDigest(fmt.Appendf(nil, "%T ", op))
	if loader, ok := op.(step.Loader); ok {
		content, _ := loader.Loaded()
		bytes = append(bytes, content...)
	}
	return sha256.Sum256(bytes)
}
