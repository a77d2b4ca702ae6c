package trial

import (
	"math"

	"terrainview/terrain/internal/num"
)

// reach is how far mix reads around a sample. It holds more values at once than any target has registers.
const reach = 20

type pair struct{ low, high float32 }

func ordered(a, b float32) pair {
	p := pair{low: a, high: b}
	if b < a {
		p.low, p.high = b, a
	}
	return p
}

// mix is the formula. It converts its own products, so that Go can run it as it stands.
func (k *medley) mix(i, x int) (float32, uint32) {
	var around [2 * reach]float32
	for j := range around {
		around[j] = num.Mul(k.heights[i+j-reach], k.gain)
	}
	sum := k.source[k.places[x]] - k.source[k.places[x]+3]
	for j, h := range around {
		p := ordered(h, around[len(around)-1-j])
		if j%2 == 0 {
			sum += min(p.low, sum) / (1 + num.Abs(p.high))
		} else {
			sum -= num.Sqrt(max(p.high, 1))
		}
	}
	w := k.words[x]*0x9e3779b9 + math.Float32bits(sum)
	w ^= w>>13 | w<<7&0xff00
	whole := int32(sum) - max(min(int32(w), 5), -5)
	if w&3 == 1 || whole >= 2 && num.Floor(around[0]) != num.Floor(around[1]) {
		sum = num.Lerp(sum, float32(whole), 0.25)
	} else {
		w -= uint32(whole)
	}
	return sum, w
}
