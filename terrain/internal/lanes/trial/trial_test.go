package trial

import (
	"math/rand/v2"
	"testing"

	"terrainview/terrain/internal/lanes"
)

// The name makes the checks of each CPU tier and of arm64 run it.
func TestPinnedToWhatGoGives(t *testing.T) {
	const count, size = 203, 300
	random := rand.New(rand.NewPCG(1, 2))
	k := &medley{out: make([]float32, size), mixed: make([]uint32, size), gain: 1.7}
	place := int32(0)
	for range size {
		place += random.Int32N(2)
		k.places = append(k.places, place)
		k.words = append(k.words, random.Uint32())
		k.heights = append(k.heights, float32(random.NormFloat64()))
		k.source = append(k.source, 100*float32(random.NormFloat64()))
	}
	k.run(reach, count)
	for x := range count {
		if out, mixed := k.mix(reach+x, x); k.out[reach+x] != out || k.mixed[reach+x] != mixed {
			t.Fatalf("with %d lanes, sample %d is %v and %#x, not %v and %#x",
				lanes.Count, x, k.out[reach+x], k.mixed[reach+x], out, mixed)
		}
	}
	if k.out[reach-1] != 0 || k.out[reach+count] != 0 {
		t.Error("it wrote past its samples")
	}
}
