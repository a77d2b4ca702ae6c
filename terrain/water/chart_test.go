package water

import (
	"math"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/internal/num"
	"terrainview/terrain/internal/testland"
)

// trough returns a valley 4 km long that falls to the south by 0.5%, with sides of the given slope.
func trough(samples int, side float64) *terrain.Heightmap {
	spacing := 4000 / float64(samples-1)
	m := terrain.NewHeightmap(samples, samples, spacing, spacing)
	for z := range samples {
		for x := range samples {
			east, south := float64(x)*spacing-2000, float64(z)*spacing
			m.Row(z)[x] = float32(100 - south*0.005 + math.Abs(east)*side)
		}
	}
	return m
}

// longest returns the river that Rivers finds with the most points.
func longest(t *testing.T, m *terrain.Heightmap, p Params) (*Water, River) {
	t.Helper()
	p.Catchment = 5
	w, err := Rivers(t.Context(), m, p, inland)
	testtool.Must(t, err)
	return w, slices.MaxFunc(w.Rivers, func(a, b River) int { return len(a.Points) - len(b.Points) })
}

// sinuosity returns a river's length over the distance between its ends.
func sinuosity(r River) float64 {
	length := 0.0
	for k := 1; k < len(r.Points); k++ {
		length += r.station(k - 1).at.to(r.station(k).at).length()
	}
	return length / r.station(0).at.to(r.station(len(r.Points)-1).at).length()
}

func TestRiversMeanderOnPlainsAndNotInGorges(t *testing.T) {
	still := Default()
	still.Meander = 0
	_, plain := longest(t, trough(129, 0.012), Default())
	_, gorge := longest(t, trough(129, 0.7), Default())
	_, young := longest(t, trough(129, 0.012), still)
	if sinuosity(plain) < 1.4 || sinuosity(gorge) > 1.02 || sinuosity(young) > 1.1 {
		t.Errorf("the sinuosity is %.2f on a plain, %.2f in a gorge and %.2f with no meander",
			sinuosity(plain), sinuosity(gorge), sinuosity(young))
	}

	crossings, widths := 0.0, 0.0
	for k := 1; k < len(plain.Points); k++ {
		from, to := plain.Points[k-1], plain.Points[k]
		widths += float64((to[2] - from[2]) / plain.Widths[k])
		if (from[0] < 2000) != (to[0] < 2000) {
			crossings++
		}
	}
	if wavelength := 2 * widths / crossings; wavelength < 8 || wavelength > 16 {
		t.Errorf("the wavelength is %.1f widths", wavelength)
	}
}

func TestOldRiversLeaveOxbows(t *testing.T) {
	p := Default()
	p.Meander = 2
	m := trough(257, 0.012)
	w, _ := longest(t, m, p)
	if len(w.Lakes) == 0 {
		t.Fatal("there are no lakes")
	}
	for _, lake := range w.Lakes {
		middle := lake.oxbow.line[len(lake.oxbow.line)/2].at
		if i := nearest(m, middle.X, middle.Y); w.Surface[i] != lake.Level || m.Heights[i] >= lake.Level {
			t.Errorf("the oxbow at %g m has water at %g over ground at %g", lake.Level, w.Surface[i], m.Heights[i])
		}
	}
}

func TestWidthFollowsTheCatchmentInMetres(t *testing.T) {
	for _, scale := range []float64{1, 10} {
		m := trough(129, 0.3)
		m.SpacingX *= scale
		m.SpacingZ *= scale
		flow, err := Flow(t.Context(), m, inland.SeaLevel)
		testtool.Must(t, err)
		_, r := longest(t, m, Default())
		want := 10 * math.Pow(float64(slices.Max(flow))/1e6, 0.375)
		if got := float64(slices.Max(r.Widths)); math.Abs(got/want-1) > 0.05 || r.Widths[0] > float32(want/2) {
			t.Errorf("the river grows from %g m wide to %g, not to %g", r.Widths[0], got, want)
		}
	}
}

// roughened returns the land on a finer grid, with pits and knolls as high as the given metres.
func roughened(t testing.TB, m *terrain.Heightmap, samples int, relief float32) *Canvas {
	t.Helper()
	fine, err := terrain.Resample(t.Context(), m, samples, samples)
	testtool.Must(t, err)
	for i := range fine.Heights {
		patch := uint64(i%samples/3)<<32 + uint64(i/samples/3)
		fine.Heights[i] += relief * (2*num.Fraction(num.Hash(patch)) - 1)
	}
	return &Canvas{Map: fine, Frame: wholeFrame(fine), Sea: inland.SeaLevel}
}

// drawn carves the water of a coarse map into a canvas, and returns its surface there.
func drawn(t *testing.T, chart *Chart, on *Canvas) []float32 {
	t.Helper()
	testtool.Must(t, chart.Carve(t.Context(), on))
	surface, err := chart.Surface(t.Context(), on)
	testtool.Must(t, err)
	return surface
}

// walls counts the wet samples whose water stands over dry ground beside them by more than slack metres.
func walls(m *terrain.Heightmap, surface []float32, slack float32) (count, wet int) {
	for i, level := range surface {
		if level == Dry {
			continue
		}
		wet++
		around := neighbours(m, i)
		if slices.ContainsFunc(around[:], func(j int) bool { return surface[j] == Dry && m.Heights[j] < level-slack }) {
			count++
		}
	}
	return count, wet
}

func TestBanksHoldARiverThatNeverClimbsOnRoughGround(t *testing.T) {
	for _, side := range []float64{0.012, 0.7} {
		coarse := trough(65, side)
		m := coarse.Clone()
		w, r := longest(t, m, Default())
		for _, samples := range []int{100, 257, 801} {
			on := roughened(t, coarse, samples, 6)
			surface := drawn(t, w.Chart(m), on)
			if count, wet := walls(on.Map, surface, 0.02); count > 0 || wet == 0 {
				t.Errorf("sides of %g, %d samples: %d of %d wet ones are not held", side, samples, count, wet)
			}
			lowest := float32(math.MaxFloat32)
			for k, p := range r.Points {
				// The nearest sample may be up the side of the bed, but is always under water.
				i := nearest(on.Map, float64(p[0]), float64(p[2]))
				lowest = min(lowest, r.Level(k))
				if surface[i] <= on.Map.Heights[i] || surface[i] > lowest+0.01*float32(on.Map.SpacingX)+0.05 {
					t.Fatalf("sides of %g, %d samples: at %v the water is at %g and the ground at %g, after %g",
						side, samples, p, surface[i], on.Map.Heights[i], lowest)
				}
			}
		}
	}
}

func TestAFloodPlainHasNoStepsBetweenBends(t *testing.T) {
	coarse := trough(129, 0.012)
	m := coarse.Clone()
	w, _ := longest(t, m, Default())
	chart, on := w.Chart(m), roughened(t, coarse, 1025, 0)
	testtool.Must(t, chart.Carve(t.Context(), on))
	heights, isBank := on.Map.Heights, make([]bool, len(on.Map.Heights))
	reach := func(s *station) float64 { return 2 * s.width }
	testtool.Must(t, on.eachBand(t.Context(), func(placings []band) {
		for _, o := range slices.Concat(chart.rivers, chart.oxbows) {
			o.scan(t.Context(), &placings[0], on.spacing(), reach, func(s *spot) { isBank[s.index] = true })
		}
	}))
	cols := on.Map.Cols
	for i := cols; i < len(heights)-cols; i++ {
		if bump := heights[i-cols] + heights[i+cols] - 2*heights[i]; !isBank[i] && num.Abs(bump) > 0.2 {
			t.Fatalf("there is a step of %g m at %d,%d", bump, i%cols, i/cols)
		}
	}
}

func TestBendsHaveNoPoints(t *testing.T) {
	p := Default()
	p.Meander = 2
	_, r := longest(t, trough(129, 0.03), p)
	l := r.stations
	for k := 1; k < len(l)-1; k++ {
		if cosine := l[k-1].at.to(l[k].at).unit().dot(l[k].at.to(l[k+1].at).unit()); cosine < 0.88 {
			t.Fatalf("the river turns by %.0f° at %v", math.Acos(cosine)*180/math.Pi, l[k].at)
		}
	}
}

func TestNoneOfAnOldLakeStaysAboveANewOne(t *testing.T) {
	bowl := testland.Shaped(41, func(x, z float64) float64 { return 20 - math.Abs(math.Hypot(x, z)-120)/8 })
	hollow, err := FindHollow(t.Context(), bowl, 200, 200, inland.SeaLevel)
	testtool.Must(t, err)
	old := hollow.Fill(nil, 18)
	outlet := bowl.Row(20)[20:]
	for x := range outlet {
		outlet[x] = min(outlet[x], 12)
	}
	hollow, err = FindHollow(t.Context(), bowl, 200, 200, inland.SeaLevel)
	testtool.Must(t, err)
	if level := slices.Max(hollow.Fill(old, hollow.Rim).Surface); level != 12 {
		t.Errorf("water stands at %g m", level)
	}
}

func TestALakeFollowsFineGroundAndDoesNotLeak(t *testing.T) {
	bowl := testland.Shaped(41, func(x, z float64) float64 { return 20 - math.Abs(math.Hypot(x, z)-120)/8 })
	hollow, err := FindHollow(t.Context(), bowl, 200, 200, inland.SeaLevel)
	testtool.Must(t, err)
	chart := hollow.Fill(nil, 15).Chart(bowl)
	for _, samples := range []int{50, 161, 641} {
		on := roughened(t, bowl, samples, 3)
		before := on.Map.Clone()
		surface := drawn(t, chart, on)
		if count, wet := walls(on.Map, surface, 0); count > 0 || wet == 0 {
			t.Errorf("%d samples: %d of %d wet ones are not held", samples, count, wet)
		}
		for i, h := range before.Heights {
			if h > 15.1 && (on.Map.Heights[i] != h || surface[i] != Dry) {
				t.Fatalf("%d samples: ground at %g m is now at %g, under %g", samples, h, on.Map.Heights[i], surface[i])
			}
		}
	}
}

func TestChannelsFallAndWidenOnAnyMap(t *testing.T) {
	for _, site := range []Site{inland, {SeaLevel: 1300}} {
		for _, wraps := range []bool{false, true} {
			m := testland.Hills(129, 129, wraps)
			w, err := Rivers(t.Context(), m, Default(), site)
			testtool.Must(t, err)
			if wraps {
				testland.CheckTiles(t, m)
			}
			for n, r := range w.Rivers {
				for k := 1; k < len(r.Points); k++ {
					if r.Level(k) > r.Level(k-1) || r.Points[k][1] > r.Points[k-1][1] || r.Widths[k] < r.Widths[k-1] {
						t.Fatalf("river %d climbs or narrows at %v", n, r.Points[k])
					}
					i := nearest(m, float64(r.Points[k][0]), float64(r.Points[k][2]))
					if w.Surface[i] <= m.Heights[i] && !m.UnderSea(i, site.SeaLevel) {
						t.Fatalf("river %d is dry at %v", n, r.Points[k])
					}
				}
			}
		}
	}
}

func TestTheMeshesOfAPartLieOnIt(t *testing.T) {
	m := trough(129, 0.012)
	w, _ := longest(t, m, Default())
	region := terrain.Region{X: 40, Z: 60, Cols: 50, Rows: 30}
	part := *w
	part.Surface = wholeFrame(m).Cropped(slices.Clone(w.Surface), region)
	ribbons := part.RiverMeshAt(region.Of(m), region.X, region.Z)
	if len(ribbons.Triangles) == 0 || len(ribbons.Triangles) > len(w.RiverMesh(m).Triangles)/2 {
		t.Errorf("the part has %d triangles", len(ribbons.Triangles))
	}
	for _, p := range ribbons.Positions {
		if x, z := float64(p[0])/m.SpacingX, float64(p[2])/m.SpacingZ; x < 40 || x > 89 || z < 60 || z > 89 {
			t.Fatalf("%v is off the part", p)
		}
	}
}

func BenchmarkCarve(b *testing.B) {
	m := eroded(b, testland.Hills(513, 513, false), 1, inland)
	on := roughened(b, m, 4097, 1)
	w, err := Rivers(b.Context(), m, Default(), inland)
	testtool.Must(b, err)
	chart := w.Chart(m)
	for b.Loop() {
		testtool.Must(b, chart.Carve(b.Context(), on))
	}
}
