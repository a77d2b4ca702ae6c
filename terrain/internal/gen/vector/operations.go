package main

// An operation is one step of a formula, as a template for each language.
//
// $0 to $3 stand for the operands, $d for the result, which may share a register with any of them, and $t
// for a spare register. $n is the node's number, $k its type, and $m its place. Instructions are parted by ";".
type operation struct {
	golang string
	// avx512 is empty if it is the same as avx2.
	avx2, avx512, neon string
}

// binary is an operation of one instruction. Go's assemblers take operands last first.
func binary(golang, x86, arm, arrangement string) *operation {
	return &operation{
		golang: golang,
		avx2:   x86 + " $1, $0, $d",
		neon:   arm + " $1" + arrangement + ", $0" + arrangement + ", $d" + arrangement,
	}
}

func unary(golang, x86, arm string) *operation {
	return &operation{golang: golang, avx2: x86 + " $0, $d", neon: arm + " $0.S4, $d.S4"}
}

// choice gives $2 where a comparison of $0 with $1 holds, and $3 elsewhere.
func choice(golang, avx2, avx512, neon string) *operation {
	return &operation{
		golang: "lanes.Choose($0 " + golang + " $1, $2, $3)",
		avx2:   avx2 + ", $t; VBLENDVPS $t, $2, $3, $d",
		avx512: avx512 + ", K1; VBLENDMPS $2, $3, K1, $d",
		neon:   neon + ", $t.S4; VBSL $3.B16, $2.B16, $t.B16; VMOV $t.B16, $d.B16",
	}
}

// extreme gives $0 where a comparison holds, and otherwise $1. NEON's own minimum would treat zeros and NaNs otherwise.
func extreme(golang, x86, neon string) *operation {
	return &operation{
		golang: "lanes.Choose($0 " + golang + " $1, $0, $1)",
		avx2:   x86 + " $1, $0, $d",
		neon:   neon + ", $t.S4; VBSL $1.B16, $0.B16, $t.B16; VMOV $t.B16, $d.B16",
	}
}

var (
	addFloat = binary("$0 + $1", "VADDPS", "VFADD", ".S4")
	subFloat = binary("$0 - $1", "VSUBPS", "VFSUB", ".S4")
	mulFloat = binary("float32($0 * $1)", "VMULPS", "VFMUL", ".S4")
	divFloat = binary("float32($0 / $1)", "VDIVPS", "VFDIV", ".S4")
	minFloat = extreme("<", "VMINPS", "VFCMGT $0.S4, $1.S4")
	maxFloat = extreme(">", "VMAXPS", "VFCMGT $1.S4, $0.S4")

	addWord   = binary("$0 + $1", "VPADDD", "VADD", ".S4")
	subWord   = binary("$0 - $1", "VPSUBD", "VSUB", ".S4")
	mulWord   = binary("$0 * $1", "VPMULLD", "VMUL", ".S4")
	minSigned = binary("min($0, $1)", "VPMINSD", "VSMIN", ".S4")
	maxSigned = binary("max($0, $1)", "VPMAXSD", "VSMAX", ".S4")
	andWord   = binary("$0 & $1", "VANDPS", "VAND", ".B16")
	orWord    = binary("$0 | $1", "VORPS", "VORR", ".B16")
	xorWord   = binary("$0 ^ $1", "VXORPS", "VEOR", ".B16")

	shiftLeft  = &operation{golang: "$0 << $n", avx2: "VPSLLD $$n, $0, $d", neon: "VSHL $$n, $0.S4, $d.S4"}
	shiftRight = &operation{golang: "$0 >> $n", avx2: "VPSRLD $$n, $0, $d", neon: "VUSHR $$n, $0.S4, $d.S4"}

	squareRoot = unary("float32(math.Sqrt(float64($0)))", "VSQRTPS", "VFSQRT")
	toFloat    = unary("float32($0)", "VCVTDQ2PS", "VSCVTF")
	// truncate is the same on all processors only for what an int32 can hold.
	truncate = unary("int32($0)", "VCVTTPS2DQ", "VFCVTZS")
	floor    = &operation{
		golang: "float32(math.Floor(float64($0)))",
		avx2:   "VROUNDPS $(9), $0, $d", avx512: "VRNDSCALEPS $(9), $0, $d", neon: "VFRINTM $0.S4, $d.S4",
	}

	ifLess       = choice("<", "VCMPPS $(17), $1, $0", "VCMPPS $(17), $1, $0", "VFCMGT $0.S4, $1.S4")
	ifLessSigned = choice("<", "VPCMPGTD $0, $1", "VPCMPGTD $0, $1", "VCMGT $0.S4, $1.S4")
	ifEqual      = choice("==", "VCMPPS $(0), $1, $0", "VCMPPS $(0), $1, $0", "VFCMEQ $0.S4, $1.S4")
	ifEqualWord  = choice("==", "VPCMPEQD $0, $1", "VPCMPEQD $0, $1", "VCMEQ $0.S4, $1.S4")

	// These three keep the bits, so they need no instruction.
	retype   = &operation{golang: "$k($0)"}
	bitsOf   = &operation{golang: "math.Float32bits($0)"}
	fromBits = &operation{golang: "math.Float32frombits($0)"}

	literal   = &operation{avx2: "VBROADCASTSS $m, $d", neon: "FMOVS $m, $f; VDUP $d.S[0], $d.S4"}
	uniform   = &operation{golang: "$m", avx2: literal.avx2, neon: literal.neon}
	loadLanes = &operation{golang: "$m", avx2: "VMOVUPS $m, $d", neon: "FMOVQ $m, $f"}

	// stretch loads the vector that starts at the first lane's index, which is at $i, and picks from that.
	stretch = &operation{
		golang: "$m",
		avx2:   "MOVL $i, AX; VPBROADCASTD $i, $t; VPSUBD $t, $0, $t; VPERMPS $m, $t, $d",
		neon: "MOVWU $i, R2; VDUP R2, $t.S4; VSUB $t.S4, $0.S4, $t.S4; " +
			"MOVW $(0x04040404), R3; VDUP R3, $d.S4; VMUL $d.S4, $t.S4, $t.S4; " +
			"MOVW $(0x03020100), R3; VDUP R3, $d.S4; VADD $d.S4, $t.S4, $t.S4; " +
			"ADD R2<<2, $b, R2; FMOVQ $m, $f; VTBL $t.B16, [$d.B16], $d.B16",
	}
)

// keepsBits reports whether the operation only changes a value's type.
func (op *operation) keepsBits() bool { return op == retype || op == bitsOf || op == fromBits }
