package main

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"strings"

	"golang.org/x/tools/imports"
)

const lanesImport = "import \"terrainview/terrain/internal/lanes\"\n"

// plainFile returns the source of each kernel's run, and of its twin in plain Go.
func plainFile(name string, kernels []*kernel) []byte {
	out := bytes.NewBufferString(header + "package " + name + "\n\nimport \"math\"\n" + lanesImport)
	for _, k := range kernels {
		fmt.Fprintf(out, "\nfunc (k *%s) run(first, count int) {\nif count <= 0 {\nreturn\n}\n", k.name)
		for _, c := range k.cursors() {
			fmt.Fprintf(out, "_, _ = %s\n", k.ends(c))
		}
		fmt.Fprint(out, "for x := k.runWide(first, count); x < count; x++ {\ni := first + x\n")
		k.writeSample(out)
		fmt.Fprint(out, "_ = i\n}\n}\n")
	}
	return formatted(out)
}

// ends returns the first and the last element that a cursor reaches, for Go to check their bounds.
func (k *kernel) ends(c cursor) string {
	low, high := k.span(c)
	first, last := "first", "first+count-1"
	if c.base == fromZero {
		first, last = "0", "count-1"
	}
	for _, n := range k.nodes {
		if n.op == stretch && n.cursor == c {
			first = fmt.Sprintf("k.%s[%d]", n.indices.field, n.indices.offset)
			last = fmt.Sprintf("k.%s[count%+d]+%d", n.indices.field, n.indices.offset-1, avx512.lanes)
		}
	}
	return fmt.Sprintf("k.%[1]s[%s%+d], k.%[1]s[%[4]s%+d]", c.field, first, low, last, high)
}

func (k *kernel) writeSample(out *bytes.Buffer) {
	names := map[*node]string{}
	element := func(p place, index string) string { return fmt.Sprintf("k.%s[%s%+d]", p.field, index, p.offset) }
	for i, n := range k.nodes {
		names[n] = fmt.Sprint("v", i)
		memory := "k." + n.field
		switch n.op {
		case literal:
			fmt.Fprintf(out, "%s := %s(%v)\n", names[n], n.kind, n.literal())
			continue
		case loadLanes:
			memory = element(n.place, string(n.base))
		case stretch:
			memory = element(n.place, names[n.args[0]])
		}
		pairs := []string{"$m", memory, "$n", fmt.Sprint(n.number), "$k", string(n.kind)}
		for i, arg := range n.operands() {
			pairs = append(pairs, fmt.Sprint("$", i), names[arg])
		}
		fmt.Fprintf(out, "%s := %s\n", names[n], strings.NewReplacer(pairs...).Replace(n.op.golang))
	}
	for _, s := range k.stores {
		fmt.Fprintf(out, "%s = %s\n", element(s.place, string(s.base)), names[s.value])
	}
}

func (n *node) literal() any {
	switch n.kind {
	case float:
		return math.Float32frombits(n.number)
	case signed:
		return int32(n.number)
	}
	return n.number
}

// dispatchFile returns the source of each kernel's runWide, which does all the
// whole vectors on the best of some targets, and returns how many samples that was.
func dispatchFile(name string, kernels []*kernel, targets ...*target) []byte {
	out := bytes.NewBufferString(header)
	if len(targets) == 0 {
		out.WriteString("//go:build !amd64 && !arm64\n\n")
	}
	out.WriteString("package " + name + "\n\n" + lanesImport)
	for _, k := range kernels {
		fmt.Fprintf(out, "\nfunc (k *%s) runWide(first, count int) int {\n", k.name)
		for _, t := range targets {
			fmt.Fprintf(out, "if lanes.Count == %d && count >= %[1]d {\n", t.lanes)
			fmt.Fprintf(out, "%s%s(k, first, count&^%d)\nreturn count &^ %[3]d\n}\n", k.name, t.name, t.lanes-1)
		}
		out.WriteString("return 0\n}\n")
		for _, t := range targets {
			fmt.Fprintf(out, "\n//go:noescape\nfunc %s%s(k *%[1]s, first, count int)\n", k.name, t.name)
		}
	}
	return formatted(out)
}

// formatted also drops the imports that are not used.
func formatted(source *bytes.Buffer) []byte {
	text, err := imports.Process("", source.Bytes(), nil)
	if err != nil {
		log.Fatal(err)
	}
	return text
}
