package world

import (
	"cmp"

	"terrainview/internal/memory"
	"terrainview/terrain/step"
)

// A Footprint is about how many bytes it takes to build something, beyond the files that are loaded.
type Footprint struct {
	// Peak is the most at one time, and Kept is what the World then holds.
	Peak, Kept int
}

// Footprint is Check, and also estimates the memory that [BuildPart] would take.
func (r Recipe) Footprint(request Request) (Footprint, error) {
	p, err := newPlan(r, request)
	if err != nil {
		return Footprint{}, err
	}
	return p.footprint(p.wantedOutputs()), nil
}

func (p *plan) samples() int { return p.site.X.Count * p.site.Z.Count }

// outputBytes returns about how much a node writes, given the channels that are wanted of each, or nil for all.
func (p *plan) outputBytes(n *node, wanted map[*node]step.Channels) int {
	if sizer, ok := n.op.(step.Sizer); ok {
		return sizer.Bytes(p.site)
	}
	return n.wantedIn(wanted).SampleBytes() * p.samples()
}

// workBytes returns about how much a node allocates, unless it can change its heights in place.
func (p *plan) workBytes(n *node, wanted map[*node]step.Channels) int {
	perSample := n.ports.ScratchBytes()
	if n.except != nil {
		perSample += step.RasterChannel.SampleBytes()
	}
	return p.outputBytes(n, wanted) + perSample*p.samples()
}

// footprint adds the survey to that of the map's own nodes. It is done before they start, and leaves its findings.
func (p *plan) footprint(wanted map[*node]step.Channels) Footprint {
	f := p.footprintOf(p.results(), wanted)
	if twins := p.twinsFor(p.leadingTo(p.results(), never)); twins != nil {
		const findingBytes = 8 // for each sample of the grid
		found := len(twins) * findingBytes * p.survey.samples()
		f.Peak = max(f.Peak, p.survey.footprintOf(twins, nil).Peak) + found
	}
	return f
}

// footprintOf goes through what some nodes need as a run with no cache does.
func (p *plan) footprintOf(ends []*node, wanted map[*node]step.Channels) (f Footprint) {
	nodes := p.leadingTo(ends, never)
	if wanted != nil {
		askAll(wanted, nodes)
	}
	readers := map[*node]int{}
	for _, n := range ends {
		readers[n]++
	}
	for _, n := range nodes {
		for _, input := range n.needs() {
			readers[input]++
		}
	}
	held := map[*node]int{}
	for _, n := range nodes {
		needs := n.needs()
		for _, input := range needs {
			readers[input]--
		}
		if ground := n.inputs[heightInput]; readers[ground] == 0 && n.worksInPlace() {
			heights := min(held[ground], step.HeightChannel.SampleBytes()*p.samples())
			f.Kept -= heights
			held[ground] -= heights
		}
		f.Peak = max(f.Peak, f.Kept+p.workBytes(n, wanted))
		held[n] = p.outputBytes(n, wanted)
		f.Kept += held[n]
		for _, input := range needs {
			if readers[input] == 0 {
				f.Kept -= held[input]
				delete(held, input)
			}
		}
	}
	return f
}

// worksInPlace reports whether a node can take over the heights that it reads.
func (n *node) worksInPlace() bool {
	return n.ports.Writes.Has(step.HeightChannel) && !n.masked()
}

// checkMemory refuses a plan that the memory at hand cannot hold.
func (p *plan) checkMemory() error { return memory.Check(p.footprint(p.wantedOutputs()).Peak) }

// makeRoom clears away what earlier nodes left, if n would not fit beside it.
func (r *run) makeRoom(n *node) { memory.MakeRoom(r.workBytes(n, r.wanted)) }

// fitBudget gives the cache what a plan leaves of the memory at hand, up to the Budget.
func (b *Builder) fitBudget(p *plan) error {
	const reliefBytes = 4
	// The world that is in view stays until the new one is done, and is among what the process already holds.
	least := p.footprint(nil).Peak + reliefBytes*p.samples()
	budget, outputs := cmp.Or(b.Budget, DefaultBudget), 0
	for _, n := range p.nodes {
		outputs += p.outputBytes(n, nil)
	}
	wanted := least + min(budget, outputs)
	granted, err := memory.Grant(least, wanted, b.reusableBytes())
	if err != nil {
		return err
	}
	b.cache.budget = budget
	if granted < wanted {
		b.cache.budget = granted - least
	}
	return nil
}

// reusableBytes returns how much the builder holds that no world does.
func (b *Builder) reusableBytes() (bytes int) {
	for _, e := range b.cache.entries {
		if e.grid.isSole() {
			bytes += e.bytes
		}
	}
	b.grids.mutex.Lock()
	defer b.grids.mutex.Unlock()
	for _, grid := range b.grids.idle {
		bytes += step.HeightChannel.SampleBytes() * cap(grid.value.Heights)
	}
	return bytes
}
