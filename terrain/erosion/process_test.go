package erosion

import (
	"math"
	"slices"
	"testing"

	"terrainview/terrain"
	"terrainview/terrain/internal/num"
	"terrainview/terrain/internal/testland"
)

// only returns erosion that keeps the large shapes, and has none of the processes until a test turns one on.
func only() Params {
	p := strength(1)
	p.Incision, p.Gullies, p.Sediment, p.Slumping, p.Droplets = 0, 0, 0, 0, new(0)
	p.Rock, p.Scree, p.Fans = 0, 0, 0
	return p
}

// vee is a V-shaped valley, 2,560 m long, that falls to the south.
func vee() *terrain.Heightmap {
	return testland.Shaped(257, func(x, z float64) float64 { return 500 + 0.6*math.Abs(x) - 0.08*z })
}

// power returns n such that the valley's sides rise as the nth power of the distance from its middle.
func power(m *terrain.Heightmap) float64 {
	var near, far float64
	for z := 150; z < 230; z++ {
		row := m.Row(z)
		middle := slices.Index(row, slices.Min(row))
		rise := func(cells int) float64 { return float64((row[middle-cells]+row[middle+cells])/2 - row[middle]) }
		near += rise(6)
		far += rise(12)
	}
	return math.Log2(far / near)
}

func TestATroughIsUShaped(t *testing.T) {
	p := only()
	p.SnowLine = new(450.0)
	stream := power(eroded(t, vee(), p, inland))
	p.Glaciers = 1
	if ice := power(eroded(t, vee(), p, inland)); stream > 1.3 || ice < 1.8 {
		t.Errorf("the sides rise as the power %.2f under a stream, and %.2f under ice", stream, ice)
	}
}

func TestGlaciersNeedSnow(t *testing.T) {
	p := only()
	bare := eroded(t, vee(), p, inland)
	p.Glaciers, p.SnowLine = 1, new(5000.0)
	if moved := rms(change(bare, eroded(t, vee(), p, inland))); moved > 1 {
		t.Errorf("with the snow line above the peaks, ice moves the land %.1f m", moved)
	}
}

func TestAFanSpreadsBelowItsMouth(t *testing.T) {
	// A wide floor runs south along the west, and a side valley opens onto it at x = 0, z = 0.
	land := testland.Shaped(257, func(x, z float64) float64 {
		floor := 300 - 0.01*z + 0.02*math.Abs(x+250)
		side := 0.15*x + 0.7*math.Abs(z)
		return floor + 0.6*max(-500-x, 0) + max(min(0.7*x, side), 0)
	})
	p := only()
	p.ValleyGrid = 16
	without := eroded(t, land, p, inland)
	p.Fans = 1
	with := eroded(t, land, p, inland)
	laid := func(x, z float64) float64 { return with.Surface(1280+x, 1280+z) - without.Surface(1280+x, 1280+z) }
	mouth := laid(-20, 0)
	if mouth < 3 {
		t.Fatalf("%.1f m is laid at the mouth", mouth)
	}
	for _, degrees := range []float64{-60, 0, 60} {
		south, west := math.Sincos(degrees * math.Pi / 180)
		near, far := laid(-120*west, 120*south), laid(-380*west, 380*south)
		if near < mouth/4 || far > near/2 {
			t.Errorf("at %g°, the fan is %.1f m deep at its mouth, then %.1f m and %.1f m", degrees, mouth, near, far)
		}
	}
}

func TestADeltaGrowsOutOverTheSea(t *testing.T) {
	site := Site{SeaLevel: 440}
	landOf := func(fans float64) (samples int) {
		p := only()
		p.ValleyGrid, p.Fans = 16, fans
		for _, h := range eroded(t, vee(), p, site).Heights {
			if h > site.SeaLevel {
				samples++
			}
		}
		return samples
	}
	if gained := landOf(1) - landOf(0); gained < 20 {
		t.Errorf("a delta adds %d samples of land", gained)
	}
}

func TestScreeRestsAtItsAngle(t *testing.T) {
	cliff := func(side int) *terrain.Heightmap {
		spacing := 1280 / float64(side-1)
		m := terrain.NewHeightmap(side, side, spacing, spacing)
		for i := range m.Heights {
			x := float64(i%side) * spacing
			m.Heights[i] = float32(0.05*x + min(max(4*(x-640), 0), 400))
		}
		return m
	}
	for _, angle := range []float64{28, 38} {
		p := only()
		p.Scree, p.TalusAngle = 1, angle
		land := &hills{make: func(cols, _ int) *terrain.Heightmap { return cliff(cols) }}
		l := land.refined(t, land.survey(t, 257, p), 513, square(513))
		var slopes []float32
		for i, soil := range l.Soil.Heights {
			if x, z := i%513, i/513; soil > 0.4 && x < 256 && l.Map.Heights[i] > 34 {
				slopes = append(slopes, l.Map.Slope(x, z))
			}
		}
		if len(slopes) < 500 {
			t.Fatalf("at %g°, scree covers %d samples below the cliff", angle, len(slopes))
		}
		slices.Sort(slopes)
		if median := float64(slopes[len(slopes)/2]); math.Abs(median-angle) > 3 {
			t.Errorf("scree that rests at %g° lies at %.1f°", angle, median)
		}
	}
}

func TestLevelBedsStandOutAsCliffBands(t *testing.T) {
	cone := testland.Shaped(257, func(x, z float64) float64 { return 1200 - 0.6*math.Hypot(x, z) })
	// banding returns how far the mean slopes at different heights differ.
	banding := func(rock float64) float64 {
		p := only()
		p.Rock, p.Dip = rock, 0
		m := eroded(t, cone, p, inland)
		var sums, counts [40]float64
		for i, h := range m.Heights {
			if band := int(h-500) / 10; h > 500 && band < len(sums) {
				sums[band] += float64(m.Slope(i%m.Cols, i/m.Cols))
				counts[band]++
			}
		}
		for i := range sums {
			sums[i] /= counts[i]
		}
		return slices.Max(sums[:]) - slices.Min(sums[:])
	}
	if even, bedded := banding(0), banding(1); even > 5 || bedded < 20 {
		t.Errorf("slopes differ with height by %.0f° in even rock, and by %.0f° in beds", even, bedded)
	}
}

func TestEachProcessKeepsToItsMask(t *testing.T) {
	before := testland.Hills(257, 257, false)
	west := terrain.NewHeightmap(257, 257, 1, 1)
	for i := range west.Heights {
		west.Heights[i] = num.Positive(min(float32(100-i%257), 1))
	}
	for name, turnOn := range map[string]func(*Params, *Land){
		"rock":     func(p *Params, l *Land) { p.Rock, l.Rock = 1, west },
		"scree":    func(p *Params, l *Land) { p.Scree, l.Scree = 1, west },
		"fans":     func(p *Params, l *Land) { p.Fans, l.Fans = 1, west },
		"glaciers": func(p *Params, l *Land) { p.Glaciers, l.Glaciers = 1, west },
	} {
		p, l := only(), Land{Map: before.Clone()}
		p.TalusAngle = 20
		without := eroded(t, before, p, inland)
		turnOn(&p, &l)
		if err := l.Erode(t.Context(), p, inland); err != nil {
			t.Fatal(err)
		}
		moved := func(x int) float64 {
			half := terrain.Region{X: x, Cols: 100, Rows: 257}
			return rms(change(half.Of(without), half.Of(l.Map)))
		}
		if inside, outside := moved(0), moved(157); inside < 0.5 || outside > inside/3 {
			t.Errorf("%s moves the land %.2f m in its mask, and %.2f m outside", name, inside, outside)
		}
	}
}
