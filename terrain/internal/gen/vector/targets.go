package main

import (
	"cmp"
	"fmt"
)

// A target is a kind of vector unit. Its texts are templates, as an operation's are.
type target struct {
	name  string
	lanes int
	// vector names the vector registers, of which there are so many.
	vector    string
	registers int
	// pointers are the general registers that are free for cursors.
	pointers []string

	template func(*operation) string
	// enter loads the arguments, and again ends a turn of the loop. $n is the bytes in a vector.
	enter, again, leave string
	// point loads the cursor $b from the field $m. skip moves it to the first sample, and advance on by a vector.
	point, skip, advance string
	store                string
	// These format a byte offset, or a field's name, as an address. Those of cursors take the register too.
	field, constant, spill, atCursor, atValue string
}

func x86(name, vector string, lanes, registers int, template func(*operation) string) *target {
	return &target{
		name: name, lanes: lanes, vector: vector, registers: registers, template: template,
		pointers: []string{"BX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"},
		enter:    "MOVQ k+0(FP), DX; MOVQ first+8(FP), AX; XORQ CX, CX",
		again:    fmt.Sprintf("ADDQ $(%d), CX; CMPQ CX, count+16(FP); JLT next", lanes),
		leave:    "VZEROUPPER; RET",
		point:    "MOVQ $m, $b", skip: "LEAQ ($b)(AX*4), $b", store: "VMOVUPS $d, $m",
		field: "(%s)(DX)", constant: "constants<>+%d(SB)", spill: "%d(SP)",
		atCursor: "%d(%s)(CX*4)", atValue: "%d(%s)(AX*4)",
	}
}

var (
	avx2   = x86("AVX2", "Y", 8, 16, func(op *operation) string { return op.avx2 })
	avx512 = x86("AVX512", "Z", 16, 32, func(op *operation) string { return cmp.Or(op.avx512, op.avx2) })
	neon   = &target{
		name: "NEON", lanes: 4, vector: "V", registers: 32,
		template: func(op *operation) string { return op.neon },
		pointers: []string{"R5", "R6", "R7", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"},
		enter:    "MOVD k+0(FP), R0; MOVD first+8(FP), R2; MOVD count+16(FP), R1; MOVD $constants<>(SB), R4",
		again:    "SUBS $(4), R1; BGT next",
		leave:    "RET",
		point:    "MOVD $m, $b", skip: "ADD R2<<2, $b", advance: "ADD $(16), $b", store: "FMOVQ $f, $m",
		field: "(%s)(R0)", constant: "%d(R4)", spill: "(16+%d)(RSP)",
		atCursor: "%d(%s)", atValue: "%d(R2)%.0s",
	}
)
