//go:build formulas

package material

import "terrainview/terrain/internal/num"

func (k *blur) sample(_, x int) {
	k.out[x] = (k.a[x] + k.e[x] + 4*(k.b[x]+k.d[x]) + 6*k.c[x]) * (1.0 / 16)
}

func (k *between) sample(_, x int) { k.out[x] = k.from[x] + (k.to[x]-k.from[x])*k.share }

func (k *exclude) sample(_, x int) { k.cover[x] *= 1 - k.mask[x] }

// take returns the weight that a cover takes of what is left. Both weights are whole numbers.
func take(left, cover float32) float32 { return num.Floor(left*min(max(cover, 0), 1) + 0.5) }

func (k *count) sample(_, x int) {
	weight := take(k.left[x], k.cover[x])
	k.left[x] -= weight
	k.words[x] += uint32(int32(weight)) * k.unit
}

// shaded returns a colour made lighter and warmer by a tone above 0, or darker and cooler by one below it.
func shaded(red, green, blue, tone float32) rgb {
	return rgb{red * (1 + 0.34*tone), green * (1 + 0.27*tone), blue * (1 + 0.25*tone)}
}

func (k *tint) sample(_, x int) {
	weight := take(k.left[x], k.cover[x])
	k.left[x] -= weight
	tone := k.variation*k.tones[x] + k.strata*k.tones[x+stride]
	c := shaded(k.red, k.green, k.blue, tone)
	k.reds[x] += weight * c.r
	k.greens[x] += weight * c.g
	k.blues[x] += weight * c.b
}

func (k *tintBiomes) sample(_, x int) {
	weight := take(k.left[x], k.cover[x])
	k.left[x] -= weight
	word := k.colors[x]
	red, green, blue := float32(int32(word&255)), float32(int32(word>>8&255)), float32(int32(word>>16&255))
	c := shaded(red, green, blue, 0.5*k.tones[x])
	k.reds[x] += weight * c.r
	k.greens[x] += weight * c.g
	k.blues[x] += weight * c.b
}

func (k *countBiomes) sample(_, x int) {
	weight := take(k.left[x], k.cover[x])
	k.left[x] -= weight
	k.words[x] += uint32(int32(weight)) * k.units[x]
}

func (k *pack) sample(_, x int) {
	word := uint32(255 << 24)
	for channel := range 3 {
		word |= uint32(int32(min(k.sums[x+channel*stride]*(1.0/whole)+0.5, 255))) << (8 * channel)
	}
	k.words[x] = word
}
