package main

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
)

// assemblyFile returns each kernel for each of the targets of one architecture.
func assemblyFile(kernels []*kernel, targets ...*target) []byte {
	out := bytes.NewBufferString(header + "#include \"go_asm.h\"\n#include \"textflag.h\"\n")
	constants := []uint32{0}
	for _, k := range kernels {
		for _, t := range targets {
			a := &assembler{kernel: k, target: t, constants: &constants, spilled: map[*node]int{}}
			a.assemble()
			frame := a.vectorBytes() * (len(a.spilled) + 1)
			fmt.Fprintf(out, "\nTEXT ·%s%s(SB), 0, $%d-24\n%s", k.name, t.name, frame, &a.body)
		}
	}
	out.WriteString("\n")
	for i, bits := range constants {
		fmt.Fprintf(out, "DATA constants<>+%d(SB)/4, $%#x\n", 4*i, bits)
	}
	fmt.Fprintf(out, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 4*len(constants))
	return out.Bytes()
}

// An assembler writes one kernel for one target. When it runs out of registers, it frees
// the one whose value is needed last. Its last register is the spare.
type assembler struct {
	kernel *kernel
	*target
	body      bytes.Buffer
	constants *[]uint32

	// held has the node in each register, or nil.
	held []*node
	// uses lists, for each node, the turns at which it is still to be read.
	uses map[*node][]int
	// spilled has the frame's slot of each node that has been put there.
	spilled map[*node]int
}

func (a *assembler) vectorBytes() int { return 4 * a.lanes }

// holder returns the node whose register has n's bits.
func holder(n *node) *node {
	for n.op.keepsBits() {
		n = n.args[0]
	}
	return n
}

func (a *assembler) assemble() {
	k := a.kernel
	if len(k.cursors()) > len(a.pointers) {
		log.Fatalf("%s has over %d slices", k.name, len(a.pointers))
	}
	a.emit(a.enter)
	for _, c := range k.cursors() {
		a.emit(a.point, "$b", a.pointer(c), "$m", fmt.Sprintf(a.field, k.offsets[c.field]))
		if c.base == fromFirst {
			a.emit(a.skip, "$b", a.pointer(c))
		}
	}
	a.body.WriteString("next:\n")
	a.sample()
	for _, c := range k.cursors() {
		if c.base != fromValue {
			a.emit(a.advance, "$b", a.pointer(c))
		}
	}
	a.emit(a.again)
	a.emit(a.leave)
}

// sample writes the loop's body. Leaves are loaded when they are needed, and the stores come last.
func (a *assembler) sample() {
	k := a.kernel
	work := slices.DeleteFunc(slices.Clone(k.nodes), func(n *node) bool { return n.isLeaf() || n.op.keepsBits() })
	a.held, a.uses = make([]*node, a.registers-1), map[*node][]int{}
	for turn, n := range work {
		for _, arg := range n.operands() {
			a.uses[holder(arg)] = append(a.uses[holder(arg)], turn)
		}
	}
	var results []*node
	for _, s := range k.stores {
		results = append(results, s.value)
		a.uses[holder(s.value)] = append(a.uses[holder(s.value)], len(work))
	}
	for _, n := range work {
		a.compute(n, a.read(n.operands()))
	}
	for i, register := range a.read(results) {
		a.emitOn(a.store, register, "$m", a.address(k.stores[i].place))
	}
}

// read returns the registers of some nodes that are needed together, and frees those not needed after.
func (a *assembler) read(nodes []*node) (registers []int) {
	for _, n := range nodes {
		n = holder(n)
		if slot, isSpilled := a.spilled[n]; isSpilled && !slices.Contains(a.held, n) {
			a.emitOn(a.template(loadLanes), a.allocate(n), "$m", fmt.Sprintf(a.spill, slot))
		} else if !slices.Contains(a.held, n) {
			a.compute(n, nil)
		}
		registers = append(registers, slices.Index(a.held, n))
	}
	for i, n := range nodes {
		n = holder(n)
		a.uses[n] = a.uses[n][1:]
		if len(a.uses[n]) == 0 {
			a.held[registers[i]] = nil
		}
	}
	return registers
}

// compute leaves a node in a register, given those of its operands.
func (a *assembler) compute(n *node, operands []int) {
	pairs := []string{"$n", fmt.Sprint(n.number)}
	for i, register := range operands {
		pairs = append(pairs, fmt.Sprint("$", i), fmt.Sprint(a.vector, register))
	}
	switch n.op {
	case literal:
		if !slices.Contains(*a.constants, n.number) {
			*a.constants = append(*a.constants, n.number)
		}
		pairs = append(pairs, "$m", fmt.Sprintf(a.constant, 4*slices.Index(*a.constants, n.number)))
	case uniform:
		pairs = append(pairs, "$m", fmt.Sprintf(a.field, a.kernel.offsets[n.field]))
	case loadLanes:
		pairs = append(pairs, "$m", a.address(n.place))
	case stretch:
		pairs = append(pairs, "$m", a.address(n.place), "$i", a.address(n.indices), "$b", a.pointer(n.cursor))
	}
	a.emitOn(a.template(n.op), a.allocate(n), pairs...)
}

// allocate gives a node a register.
func (a *assembler) allocate(n *node) int {
	nextUse := func(held *node) int {
		if held == nil {
			return math.MaxInt
		}
		return a.uses[held][0]
	}
	last := slices.MaxFunc(a.held, func(x, y *node) int { return nextUse(x) - nextUse(y) })
	register := slices.Index(a.held, last)
	if _, isSpilled := a.spilled[last]; last != nil && !last.isLeaf() && !isSpilled {
		a.spilled[last] = a.vectorBytes() * len(a.spilled)
		a.emitOn(a.store, register, "$m", fmt.Sprintf(a.spill, a.spilled[last]))
	}
	a.held[register] = n
	return register
}

func (a *assembler) pointer(c cursor) string { return a.pointers[slices.Index(a.kernel.cursors(), c)] }

func (a *assembler) address(p place) string {
	if p.base == fromValue {
		return fmt.Sprintf(a.atValue, 4*p.offset, a.pointer(p.cursor))
	}
	return fmt.Sprintf(a.atCursor, 4*p.offset, a.pointer(p.cursor))
}

// emitOn is emit with a register for $d, which $f names as NEON's loads and stores do.
func (a *assembler) emitOn(template string, register int, pairs ...string) {
	own := []string{
		"$d", fmt.Sprint(a.vector, register), "$f", fmt.Sprint("F", register),
		"$t", fmt.Sprint(a.vector, a.registers-1),
	}
	a.emit(template, slices.Concat(own, pairs)...)
}

// emit writes a template's instructions, given pairs of a name and what it stands for.
func (a *assembler) emit(template string, pairs ...string) {
	for instruction := range strings.SplitSeq(strings.NewReplacer(pairs...).Replace(template), "; ") {
		if instruction != "" {
			a.body.WriteString("\t" + instruction + "\n")
		}
	}
}
