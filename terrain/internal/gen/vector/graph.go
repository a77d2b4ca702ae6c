package main

import (
	"log"
	"slices"
)

// A scalar is the type of one lane.
type scalar string

const (
	float  scalar = "float32"
	signed scalar = "int32"
	word   scalar = "uint32"
)

// A base is what a slice's index counts from.
type base string

const (
	fromFirst base = "i"
	fromZero  base = "x"
	fromValue base = ""
)

// A cursor is a slice of the kernel, with what its index counts from. Each has a register.
type cursor struct {
	field string
	base  base
}

// A place is where a lane is loaded or stored.
type place struct {
	cursor
	offset int
}

// An expression is an operation and its operands. Equal ones share a node.
type expression struct {
	op   *operation
	args [4]*node
	kind scalar
	// number is a constant's bits, or a shift's count.
	number uint32
	place
	// indices is where a stretch finds the index of its first lane.
	indices place
}

// A node is a value in a kernel: one number for each sample in a vector.
type node struct{ expression }

func (n *node) operands() []*node {
	return slices.DeleteFunc(slices.Clone(n.args[:]), func(arg *node) bool { return arg == nil })
}

// isLeaf reports whether the node is as quick to load again as to keep.
func (n *node) isLeaf() bool { return n.op == literal || n.op == uniform || n.op == loadLanes }

// A store is one result of a kernel.
type store struct {
	place
	value *node
}

// A kernel is the graph of one formula.
type kernel struct {
	name   string
	known  map[expression]*node
	nodes  []*node
	stores []store
	// offsets holds where each field lies in the struct, in the names of go_asm.h.
	offsets map[string]string
}

func (k *kernel) node(e expression) *node {
	n := k.known[e]
	if n == nil {
		n = &node{e}
		k.known[e] = n
		k.nodes = append(k.nodes, n)
	}
	return n
}

func (k *kernel) apply(op *operation, kind scalar, args ...*node) *node {
	e := expression{op: op, kind: kind}
	copy(e.args[:], args)
	return k.node(e)
}

// finish drops the nodes that no store needs, and checks that no lane reads what another writes.
func (k *kernel) finish() {
	needed := map[*node]bool{}
	for _, s := range k.stores {
		needed[s.value] = true
	}
	for _, n := range slices.Backward(k.nodes) {
		for _, arg := range n.operands() {
			needed[arg] = needed[arg] || needed[n]
		}
	}
	k.nodes = slices.DeleteFunc(k.nodes, func(n *node) bool { return !needed[n] })
	for _, s := range k.stores {
		for _, p := range k.places() {
			if p.field == s.field && p != s.place {
				log.Fatalf("%s: %s is written, so it can be used at only one index", k.name, s.field)
			}
		}
	}
}

// places returns all that are read or written.
func (k *kernel) places() (all []place) {
	for _, n := range k.nodes {
		if n.op == loadLanes || n.op == stretch {
			all = append(all, n.place)
		}
	}
	for _, s := range k.stores {
		all = append(all, s.place)
	}
	return all
}

// cursors returns each of those of the places once.
func (k *kernel) cursors() (all []cursor) {
	for _, p := range k.places() {
		if !slices.Contains(all, p.cursor) {
			all = append(all, p.cursor)
		}
	}
	return all
}

// span returns the least and the greatest offset from a cursor.
func (k *kernel) span(c cursor) (low, high int) {
	var offsets []int
	for _, p := range k.places() {
		if p.cursor == c {
			offsets = append(offsets, p.offset)
		}
	}
	return slices.Min(offsets), slices.Max(offsets)
}
