// Package lanes is what the kernels that terrain/internal/gen/vector writes need at run time.
package lanes

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Count is the samples in a vector: 16 with AVX-512, 8 with AVX2, 4 with NEON, and otherwise 1.
// Only tests may change it, to 1 or to a narrower vector of the same processor.
var Count = widest()

func widest() int {
	switch {
	case runtime.GOARCH == "arm64":
		return 4
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ:
		return 16
	case cpu.X86.HasAVX2:
		return 8
	}
	return 1
}

// Choose returns yes if a condition holds, and otherwise no.
func Choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
