package water

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/erosion"
	"terrainview/terrain/internal/num"
	"terrainview/terrain/internal/testland"
)

var inland = testland.Inland

func eroded(t testing.TB, m *terrain.Heightmap, strength float64, site Site) *terrain.Heightmap {
	t.Helper()
	p := erosion.Default()
	p.Strength = strength
	if err := erosion.Erode(t.Context(), m, p, site); err != nil {
		t.Fatal(err)
	}
	return m
}

// grooves returns the settings of format 1.
func grooves() Params {
	p := Default()
	p.Meander, p.Banks, p.Width = 0, 0, new(1.0)
	return p
}

func rivers(t testing.TB, m *terrain.Heightmap, site Site) *Water {
	t.Helper()
	water, err := Rivers(t.Context(), m, grooves(), site)
	if err != nil {
		t.Fatal(err)
	}
	return water
}

// checkRivers asserts all that River promises, and that grooves lie exactly on the ground.
func checkRivers(t rapid.TB, m *terrain.Heightmap, water *Water, sea float32) {
	nearest := func(p [3]float32) (x, z int) {
		return int(float64(p[0])/m.SpacingX + 0.5), int(float64(p[2])/m.SpacingZ + 0.5)
	}
	passed := map[[2]int]bool{}
	key := func(x, z int) [2]int {
		if m.Wraps {
			return [2]int{x % (m.Cols - 1), z % (m.Rows - 1)}
		}
		return [2]int{x, z}
	}
	for n, r := range water.Rivers {
		if len(r.Points) < 2 || len(r.Widths) != len(r.Points) || !slices.IsSorted(r.Widths) {
			t.Fatalf("river %d has %d points and widths %v", n, len(r.Points), r.Widths)
		}
		for k, p := range r.Points[1:] {
			was := r.Points[k]
			if p[1] > was[1] || m.At(nearest(p)) > m.At(nearest(was)) {
				t.Fatalf("river %d climbs from %v to %v", n, was, p)
			}
			if ground := m.Surface(float64(p[0]), float64(p[2])); math.Abs(ground-float64(p[1])) > 0.01 {
				t.Fatalf("river %d is at %v where the ground is at %v", n, p, ground)
			}
			if x, z, found := dryCellUnder(m, water, sea, was, p, r.Widths[k+1]); found {
				t.Fatalf("river %d runs over cell %d,%d, which has no wet corner", n, x, z)
			}
			if x, z := nearest(was); water.Surface[z*m.Cols+x] <= m.At(x, z) {
				t.Fatalf("river %d is dry at %v", n, was)
			}
		}
		x, z := nearest(r.Points[len(r.Points)-1])
		arrives := map[End]bool{
			IntoSea: m.At(x, z) <= sea,
			IntoLake: slices.ContainsFunc(
				water.Lakes,
				func(l Lake) bool { return l.Level == water.Surface[z*m.Cols+x] },
			),
			IntoRiver: passed[key(x, z)],
			OffEdge:   x == 0 || z == 0 || x == m.Cols-1 || z == m.Rows-1,
		}
		if !arrives[r.Ends] {
			t.Fatalf("river %d claims to end in %v at %d,%d", n, r.Ends, x, z)
		}
		for _, p := range r.Points {
			passed[key(nearest(p))] = true
		}
	}
	for i, surface := range water.Surface {
		if surface != Dry && (surface <= m.Heights[i] || m.Heights[i] <= sea) {
			t.Fatalf("sample %d has water at %v over ground at %v", i, surface, m.Heights[i])
		}
	}
	if m.Wraps {
		testland.CheckTiles(t, m)
	}
}

// dryCellUnder looks under a stretch of river, from bank to bank, for a cell with no water at any corner.
func dryCellUnder(
	m *terrain.Heightmap,
	water *Water,
	sea float32,
	from, to [3]float32,
	width float32,
) (col, row int, found bool) {
	east, south := to[0]-from[0], to[2]-from[2]
	for along := float32(0); along <= 1; along += 0.125 {
		for _, across := range []float32{-0.48, -0.25, 0, 0.25, 0.48} {
			aside := across * width / num.Hypot(east, south)
			x, z := float64(
				from[0]+along*east-aside*south,
			)/m.SpacingX, float64(
				from[2]+along*south+aside*east,
			)/m.SpacingZ
			if x < 0 || z < 0 || x >= float64(m.Cols-1) || z >= float64(m.Rows-1) {
				continue
			}
			i := int(z)*m.Cols + int(x)
			corners := []int{i, i + 1, i + m.Cols, i + m.Cols + 1}
			if !slices.ContainsFunc(
				corners,
				func(i int) bool { return water.Surface[i] > m.Heights[i] || m.Heights[i] <= sea },
			) {
				return int(x), int(z), true
			}
		}
	}
	return 0, 0, false
}

func TestRiversOnAnyMap(t *testing.T) {
	testtool.Property(t, func(t *rapid.T) {
		m, site := testland.AnyMap(t)
		p := grooves()
		p.Catchment = rapid.Float64Range(0.01, 5).Draw(t, "catchment")
		p.Width = new(rapid.Float64Range(0.05, 5).Draw(t, "width"))
		p.LeastLake = rapid.SampledFrom([]float64{0, 0.5, 100}).Draw(t, "lake")
		water, err := Rivers(context.Background(), m, p, site)
		if err != nil {
			t.Fatal(err)
		}
		checkRivers(t, m, water, site.SeaLevel)
	})
}

func TestRiversOnErodedLand(t *testing.T) {
	ends := map[string]int{}
	for _, site := range []Site{inland, {SeaLevel: 1300}} {
		for _, wraps := range []bool{false, true} {
			m := eroded(t, testland.Hills(300, 300, wraps), 0.7, site)
			water := rivers(t, m, site)
			checkRivers(t, m, water, site.SeaLevel)
			lakes := 0.0
			for _, l := range water.Lakes {
				lakes += l.Area
			}
			if lakes > 0.1*30000*30000 {
				t.Errorf("wraps=%v: lakes cover %.0f km² of 900", wraps, lakes/1e6)
			}
			var bends, corners float64
			for _, r := range water.Rivers {
				name, _ := r.Ends.MarshalText()
				ends[string(name)]++
				heading := func(k int) float64 {
					return math.Atan2(
						float64(r.Points[k+1][2]-r.Points[k][2]),
						float64(r.Points[k+1][0]-r.Points[k][0]),
					)
				}
				for k := range len(r.Points) - 2 {
					bends++
					if math.Cos(heading(k+1)-heading(k)) < math.Cos(0.75) {
						corners++
					}
				}
			}
			if corners > 0.15*bends {
				t.Errorf("wraps=%v: %v of %v bends are as sharp as a step of the grid", wraps, corners, bends)
			}
		}
	}
	if min(ends["sea"], ends["lake"], ends["river"], ends["edge"]) == 0 {
		t.Errorf("rivers end in %v", ends)
	}
}

func TestLakeFillsToItsLowestPass(t *testing.T) {
	crater := testland.Shaped(101, func(x, z float64) float64 {
		h := 300 - math.Abs(math.Hypot(x, z)-300)
		if z == 0 && x > 0 {
			return min(h, 200) // a notch in the rim
		}
		return h
	})
	water := rivers(t, crater, inland)
	if len(water.Lakes) != 1 || water.Lakes[0].Level != 200 ||
		math.Abs(water.Lakes[0].Area/(math.Pi*200*200)-1) > 0.02 {
		t.Fatalf("lakes are %v, want one of radius 200 m at 200 m", water.Lakes)
	}
	if centre, rim := water.Surface[50*101+50], water.Surface[20*101+50]; centre != 200 || rim != Dry {
		t.Errorf("the surface is %v in the middle and %v on the rim", centre, rim)
	}
}

func TestFlowGathersInAValley(t *testing.T) {
	valley := testland.Shaped(41, func(x, z float64) float64 { return math.Abs(x)*50 - z })
	flow, err := Flow(t.Context(), valley, inland.SeaLevel)
	if err != nil {
		t.Fatal(err)
	}
	// All 39×39 inner samples reach the floor, but for a few that leave by the south edge beside it.
	if mouth, ridge := flow[40*41+20], flow[41+1]; mouth < 0.5*39*39*100 || mouth > (39*39+1)*100 || ridge != 100 {
		t.Errorf("the mouth drains %v m² and a corner %v m²", mouth, ridge)
	}
}

func BenchmarkRivers(b *testing.B) {
	land := eroded(b, testland.Hills(1025, 1025, false), 1, inland)
	for b.Loop() {
		rivers(b, land.Clone(), inland)
	}
}
