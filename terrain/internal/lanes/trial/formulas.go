//go:build formulas

package trial

func (k *medley) sample(i, x int) { k.out[i], k.mixed[i] = k.mix(i, x) }
