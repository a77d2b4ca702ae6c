// Package num is arithmetic that gives the same bits on every architecture.
// The functions that inner loops call are small enough to be inlined.
package num

import "math"

// Wrap returns i modulo n, from 0 to n-1.
func Wrap(i, n int) int { return (i%n + n) % n }

// Sqrt returns the square root of x, which IEEE 754 fixes to the last bit.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Floor returns the greatest whole number that is not above x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Min returns the lesser of a and b, without the care that the built-in min takes over NaNs and zeros.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns the greater of a and b, in the way of Min.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Positive returns x, or 0 if x is negative, without a branch.
func Positive(x float32) float32 { return Mul(x+Abs(x), 0.5) }

// Tan returns the slope of an angle below 90°. It is Lambert's continued
// fraction, because math.Tan may differ between architectures.
func Tan(degrees float64) float32 {
	x := degrees * math.Pi / 180
	tail := 0.0
	for odd := 19.0; odd > 1; odd -= 2 {
		tail = x * x / (odd - tail)
	}
	return float32(x / (1 - tail))
}

// Abs returns the magnitude of x.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return Abs(x) <= math.MaxFloat32 }

// Mul rounds a product, so that no architecture fuses it with a sum.
func Mul(a, b float32) float32 { return float32(a * b) }

// Bilerp blends the corners of a cell, by u from west to east and by v from north to south.
func Bilerp(northWest, northEast, southWest, southEast, u, v float32) float32 {
	north := northWest + float32((northEast-northWest)*u)
	south := southWest + float32((southEast-southWest)*u)
	return north + float32((south-north)*v)
}

// Lerp goes from a to b as t goes from 0 to 1.
func Lerp(a, b, t float32) float32 { return a + Mul(b-a, t) }

// Hypot returns the length of (x, z). Unlike math.Hypot, it overflows if their squares do.
func Hypot(x, z float32) float32 { return Sqrt(Mul(x, x) + Mul(z, z)) }

// Hash scrambles a key. Chaining it, as in hash(hash(seed)+i), gives independent streams.
func Hash(key uint64) uint64 {
	key = (key + 1) * 0x9e3779b97f4a7c15
	key = (key ^ key>>32) * 0xd6e8feb86659fd93
	return key ^ key>>32
}

// Fraction turns the low 24 bits of a hash into a number in [0, 1).
func Fraction(bits uint64) float32 { return Mul(float32(int32(bits&(1<<24-1))), 1.0/(1<<24)) }
