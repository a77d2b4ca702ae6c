package world

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"terrainview/internal/setting"
	"terrainview/terrain/step"
)

// A planner turns a stack of steps into a graph.
//
// Heights pass from step to step. All else lies on the heights, so the nodes
// that write it are made only when it is read, on the heights as they are then.
type planner struct {
	*plan
	byKey map[Key]*node
	// maskIndex holds the place of each of the recipe's masks.
	maskIndex map[string]int
	// paintings holds those of the masks so far, which are the same at every use.
	paintings map[step.Painter]*painting
	// canvasCount is how many of the nodes are canvases. The others are in the order of their twins.
	canvasCount int
	// grid stands for the map and the region, on which every node depends.
	grid Key
	// hasSource says that the stack starts with an import, and hasImport that any step so far is one.
	hasSource, hasImport bool

	// ground writes the heights so far, or is nil while they are flat.
	ground *node
	// hold writes what erosion must keep of those heights, or is nil.
	hold *node
	// soil writes how those heights have been worn and covered, or is nil.
	soil *node
	// covers are the steps so far that write other channels.
	covers []cover
	// laid holds what writerAmong has found since the last step.
	laid map[layer]*node
	// masks holds the masks as the next step would get them, and firstUses as the first that used each did.
	masks, firstUses map[string]*node
}

// MaxPasses is the most passes over the map that a recipe may need. A step is one or two, but
// after each change to the heights, the masks and lakes that a step needs take one each again.
const MaxPasses = 100_000

// A cover is a step that writes something that lies on the heights.
type cover struct {
	owner
	ports step.Ports
	// op lays it on any heights.
	op step.Op
	masking
	// carver is the step's own node, if it wrote heights too.
	carver *node
}

// A layer is one channel, as the first count covers leave it.
type layer struct {
	count   int
	channel step.Channels
}

func newPlanner(p *plan) *planner {
	p.steps = make([]*node, len(p.recipe.Steps))
	p.rasters = map[string]*node{}
	if p.digests == nil {
		p.digests = map[step.Op]Key{}
	}
	maskIndex := map[string]int{}
	for i, name := range p.recipe.MaskNames() {
		maskIndex[name] = i
	}
	return &planner{
		plan: p, byKey: map[Key]*node{}, maskIndex: maskIndex,
		paintings: map[step.Painter]*painting{}, laid: map[layer]*node{},
		masks: map[string]*node{}, firstUses: map[string]*node{},
		grid:      sha256.Sum256(fmt.Appendf(nil, "%v", p.recipe.opSite(p.region))),
		hasSource: p.recipe.Source() != nil,
	}
}

func (p *planner) fill(request Request) error {
	count := len(p.recipe.Steps)
	shown := cmp.Or(request.Steps, count)
	if err := p.addSteps(0, shown); err != nil {
		return err
	}
	for i, channel := range (request.Channels | step.HeightChannel).All() {
		p.outputs[i] = p.writer(channel)
	}
	// Objects name their biomes by their places in the legend.
	if request.Channels.Has(step.TreeChannel|step.SpawnChannel) && p.isCovered(step.TreeChannel|step.SpawnChannel) {
		p.outputs[step.BiomeChannel.Index()] = p.writer(step.BiomeChannel)
	}
	unused := map[string]*node{}
	for _, name := range request.Rasters {
		n, err := p.raster(name)
		if err != nil {
			return err
		}
		unused[name] = n
	}

	// The later steps are planned too, so that a cache knows to keep them.
	if err := p.addSteps(shown, count); err != nil {
		return err
	}
	for _, channel := range p.recipe.Channels().All() {
		p.finished = append(p.finished, p.writer(channel))
	}
	for name, n := range unused {
		p.rasters[name] = cmp.Or(p.firstUses[name], n)
		if _, isMask := p.maskIndex[name]; isMask {
			p.firstUses[name] = p.rasters[name]
		}
	}
	p.namedMasks = p.firstUses
	return nil
}

func (p *planner) addSteps(from, to int) error {
	for i := from; i < to; i++ {
		p.addStep(i)
		if len(p.nodes) > MaxPasses {
			return p.recipe.stepError(i, fmt.Errorf("the steps up to it need over %d passes over the map, "+
				"as each makes again the masks and lakes that depend on the heights", MaxPasses))
		}
	}
	return nil
}

func (p *planner) addStep(index int) {
	s := &p.recipe.Steps[index]
	if !s.Active() {
		return
	}
	masks := masking{where: p.usedMask(s.Where), except: p.usedMask(s.Except)}
	for _, name := range namedMasks(s.Op) {
		masks.named = append(masks.named, namedMask{name, p.usedMask(name)})
	}
	c := cover{owner: owner{StepKey, index}, ports: s.Op.Ports(), op: s.Op, masking: masks}
	if c.ports.Writes.Has(step.HeightChannel) {
		c.carver = p.add(&node{op: s.Op, masking: masks, owner: c.owner}, p.writer)
		p.steps[index] = c.carver
		p.ground = c.carver
		p.hasImport = p.hasImport || c.ports.BringsMap
		clear(p.laid)
		p.addHoldAndSoil(s.Op, c.carver)
	}
	if c.ports.Writes&^step.SoilChannel != step.HeightChannel {
		p.addCover(c)
	}
	maps.DeleteFunc(p.masks, func(_ string, m *node) bool { return m.sources.Has(c.ports.Writes) })
}

// namedMasks returns the names of masks among an Op's own settings.
func namedMasks(op step.Op) (names []string) {
	for name := range setting.Of(op).Names(setting.Mask) {
		if *name != "" {
			names = append(names, *name)
		}
	}
	return names
}

// addHoldAndSoil notes the soil of the heights that an Op's node has written, and what erosion must keep of them.
func (p *planner) addHoldAndSoil(op step.Op, carver *node) {
	if !op.Ports().Reads.Has(step.HeightChannel) && !carver.masked() {
		p.hold, p.soil = nil, nil // all that was there is gone
	}
	if carver.ports.Writes.Has(step.SoilChannel) {
		p.soil = carver
	}
	if holder, ok := op.(step.Holder); ok && holder.Hold() != nil {
		p.hold = p.add(&node{op: holder.Hold(), masking: carver.masking, owner: carver.owner}, p.writer)
	}
}

// addCover puts a cover over the earlier ones, but for those that overrule it.
func (p *planner) addCover(c cover) {
	place := slices.IndexFunc(p.covers, func(other cover) bool { return other.ports.Overrules })
	if place < 0 || c.ports.Overrules {
		place = len(p.covers)
	}
	if follower, ok := c.op.(step.Follower); ok {
		c.op = follower.Follow()
	}
	p.covers = slices.Insert(p.covers, place, c)
	clear(p.laid)
}

func (p *planner) isCovered(channels step.Channels) bool {
	return slices.ContainsFunc(p.covers, func(c cover) bool { return c.ports.Writes.Has(channels) })
}

// writer returns the node that writes a channel for the next step to read, or nil if none does.
func (p *planner) writer(channel step.Channels) *node {
	if channel == step.HeightChannel && p.ground != nil {
		return p.ground
	}
	if channel == step.HoldChannel {
		return p.hold
	}
	if channel == step.SoilChannel {
		return p.soil
	}
	return p.writerAmong(len(p.covers), channel)
}

// writerAmong returns the node that writes a channel on the present heights, given the first count covers.
func (p *planner) writerAmong(count int, channel step.Channels) *node {
	n, known := p.laid[layer{count, channel}]
	if !known {
		n = p.layLast(count, channel)
		p.laid[layer{count, channel}] = n
	}
	return n
}

// layLast lays the last of the first count covers that writes a channel on the present heights.
func (p *planner) layLast(count int, channel step.Channels) *node {
	i := count - 1
	for i >= 0 && !p.covers[i].ports.Writes.Has(channel) {
		i--
	}
	if i < 0 {
		if op := step.Implicit(channel); op != nil {
			return p.add(&node{op: op}, p.writer)
		}
		return nil
	}
	c := &p.covers[i]
	if c.carver != nil && c.carver == p.ground {
		return c.carver
	}
	if channel == step.RoadChannel {
		built := func() *node { return c.carver }
		return p.add(&node{op: step.SettleRoads(), owner: c.owner}, p.writerBut(channel, built))
	}
	n := &node{op: c.op, masking: c.masking, owner: c.owner}
	if c.op.Ports().Recalls {
		n.carver = c.carver
	}
	n = p.add(n, p.writerBut(channel, func() *node { return p.writerAmong(i, channel) }))
	if c.carver == nil {
		p.steps[c.index] = n
	}
	return n
}

// writerBut returns writer, with another for one channel.
func (p *planner) writerBut(channel step.Channels, other func() *node) func(step.Channels) *node {
	return func(read step.Channels) *node {
		if read == channel {
			return other()
		}
		return p.writer(read)
	}
}

// usedMask is mask, for a step.
func (p *planner) usedMask(name string) *node {
	n := p.mask(name)
	if n != nil && p.firstUses[name] == nil {
		p.firstUses[name] = n
		m := &p.recipe.Masks[p.maskIndex[name]]
		p.usedMask(m.Where)
		p.usedMask(m.Except)
	}
	return n
}

// mask returns the node of a mask that is known to exist, or nil for no name.
func (p *planner) mask(name string) *node {
	if n := p.masks[name]; n != nil || name == "" {
		return n
	}
	index := p.maskIndex[name]
	m := &p.recipe.Masks[index]
	n := &node{op: m, where: p.mask(m.Where), except: p.mask(m.Except), owner: owner{MaskKey, index}}
	n = p.add(n, p.writerBut(step.RasterChannel, func() *node {
		measure, _ := step.Measure(m.Raster) // the name has been checked
		return p.add(&node{op: measure}, p.writer)
	}))
	p.masks[name] = n
	return n
}

// raster returns the node of a mask or a raster.
func (p *planner) raster(name string) (*node, error) {
	if _, isMask := p.maskIndex[name]; isMask {
		return p.mask(name), nil
	}
	measure, err := step.Measure(name)
	if err != nil {
		return nil, setting.Unknown("mask or raster", name, append(p.recipe.MaskNames(), step.RasterNames()...))
	}
	return p.add(&node{op: measure}, p.writer), nil
}

// add connects a node to the writers of what its Op reads. It returns the node, or the very same if the plan has that.
func (p *planner) add(n *node, writer func(step.Channels) *node) *node {
	n.ports = n.op.Ports()
	if painter, ok := n.op.(step.Painter); ok && p.hasCanvases {
		p.addCanvas(n, painter)
	}
	if n.masked() {
		// Outside its mask, a step passes on what was there.
		n.ports.Reads |= n.ports.Writes &^ step.RasterChannel
	}
	if n.ports.Writes.Has(step.HeightChannel) && p.ground != nil && (n.ports.BringsMap || p.hasSource) {
		// Land that replaces the map's keeps its place, and an import's outside.
		n.ports.Reads |= step.HeightChannel
	}
	for i, channel := range n.ports.Reads.All() {
		n.inputs[i] = writer(channel)
	}
	p.refine(n)
	n.key = p.keyOf(n)
	n.slot = n.key
	return p.insert(n)
}

// keyOf returns a key that covers all that a node's Op will be given, so it cannot miss anything that matters.
func (p *planner) keyOf(n *node) Key {
	op := cmp.Or(n.surveyor, n.op)
	settings, known := p.digests[op]
	if !known {
		settings = digest(op)
		p.digests[op] = settings
	}
	bytes := make([]byte, 0, 8*len(Key{}))
	bytes = append(append(bytes, p.grid[:]...), settings[:]...)
	if n.isRefined() {
		bytes = fmt.Append(bytes, " refined ", p.recipe.endless) // the grid's key has the erosion grid
	}
	for i, channel := range n.ports.Reads.All() {
		bytes = p.appendInput(bytes, channel, n.inputs[i])
	}
	for _, input := range [...]*node{n.where, n.except, n.carver, n.canvas} {
		bytes = p.appendInput(bytes, step.RasterChannel, input)
	}
	for _, m := range n.named {
		bytes = p.appendInput(bytes, step.RasterChannel, m.writer)
	}
	return sha256.Sum256(bytes)
}

// insert returns the plan's node with n's key, which is n if it had none.
func (p *planner) insert(n *node) *node {
	if same := p.byKey[n.key]; same != nil {
		return same
	}
	n.sources = n.ports.Reads
	for _, input := range n.needs() {
		n.margin = max(n.margin, input.margin)
		n.sources |= input.sources
	}
	n.margin += max(n.ports.Reach, 0)
	if n.isCanvas() {
		p.canvasCount++
	}
	if n.isRefined() && p.survey != nil {
		n.twin = p.survey.nodes[len(p.nodes)-p.canvasCount]
	}
	p.byKey[n.key] = n
	p.nodes = append(p.nodes, n)
	return n
}

// appendInput appends bytes that stand for one channel, as written by a node that may be nil.
func (p *plan) appendInput(bytes []byte, channel step.Channels, writer *node) []byte {
	switch {
	case channel == step.SeaChannel:
		return fmt.Append(bytes, " sea ", p.levels.Sea)
	case channel == step.SummitChannel:
		return fmt.Append(bytes, " summit ", p.levels.Top, p.levels.Zones)
	case writer == nil:
		return append(bytes, 0)
	}
	return append(append(bytes, 1), writer.key[:]...)
}
