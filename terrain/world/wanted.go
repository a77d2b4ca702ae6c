package world

import (
	"slices"

	"terrainview/terrain/step"
)

// A run that keeps nothing for a next time tells each Op which of its channels nobody reads.

// wantedOutputs returns the channels of each node that go into the world.
func (p *plan) wantedOutputs() map[*node]step.Channels {
	wanted := map[*node]step.Channels{}
	for i, n := range p.outputs {
		wanted[n] |= 1 << i
	}
	return wanted
}

// askAll adds what some nodes, which are in order, read of each other.
func askAll(wanted map[*node]step.Channels, nodes []*node) {
	for _, n := range slices.Backward(nodes) {
		n.askInputs(wanted, wanted[n])
	}
}

// askInputs adds what a node reads of others, given which of its own channels are wanted.
func (n *node) askInputs(wanted map[*node]step.Channels, own step.Channels) {
	reads := n.ports.Reads
	if n.ports.Writes.Has(step.SoilChannel) && !own.Has(step.SoilChannel) {
		reads &^= step.SoilChannel // it only passes that on
	}
	for i, channel := range reads.All() {
		wanted[n.inputs[i]] |= channel
	}
	if n.carver != nil {
		wanted[n.carver] |= n.carver.ports.Writes
	}
}

// wantedOf returns the channels of a node that may be read.
func (r *run) wantedOf(n *node) step.Channels { return n.wantedIn(r.wanted) }

// wantedIn is wantedOf, where nil stands for all. Heights and rasters are always wanted.
func (n *node) wantedIn(wanted map[*node]step.Channels) step.Channels {
	if wanted == nil {
		return n.ports.Writes
	}
	return n.ports.Writes & (wanted[n] | step.HeightChannel | step.RasterChannel)
}
