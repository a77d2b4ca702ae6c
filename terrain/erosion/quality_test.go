package erosion

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/testland"
)

// drainageDensity returns the km of connected channel in each km². A channel
// drains at least 8 samples, lies lower than both its banks, and runs on, with
// gaps of one sample at most, to the edge or to a stream that drains 2,000.
func drainageDensity(t testing.TB, m *terrain.Heightmap) float64 {
	d, h, err := drainage.Of(t.Context(), m, inland.SeaLevel)
	if err != nil {
		t.Fatal(err)
	}
	gaps, metres := make([]int, len(h)), 0.0
	for _, i := range slices.Backward(d.Order) {
		along := drainage.Compass[d.Steps[i]]
		across := int32(along.X*d.Cols - along.Z)
		gaps[i] = gaps[d.Receiver(i)] + 1
		if d.Area[i] >= 2000 || d.Area[i] >= 8 && gaps[i] <= 2 && h[i] < min(h[i-across], h[i+across]) {
			gaps[i] = 0
			metres += float64(d.Lengths[d.Steps[i]])
		}
	}
	width, depth := m.Extent()
	return 1000 * metres / (width * depth)
}

// onGrid returns the hills, eroded at a size with an erosion grid of so many samples.
func onGrid(t testing.TB, side, coarse int, p Params) *terrain.Heightmap {
	land := newHills(false)
	if side <= coarse {
		return eroded(t, land.whole(side, side), p, inland)
	}
	return land.refined(t, land.survey(t, coarse, p), side, square(side)).Map
}

// usualGrid is the erosion grid of a recipe that does not say.
const usualGrid = 513

// densities returns the drainage density of a map eroded at a size, and of one
// eroded at half the size and then upsampled.
func densities(t testing.TB, side, erosionGrid int) (own, upsampled float64) {
	fine := onGrid(t, side, erosionGrid, strength(1))
	own = drainageDensity(t, fine)
	coarse := onGrid(t, side/2+1, erosionGrid, strength(1))
	grid.NewResampler(grid.Of(fine), grid.Of(coarse)).Fill(t.Context(), fine.Heights, coarse.Heights)
	return own, drainageDensity(t, fine)
}

// agreement correlates what erosion changes in a preview with what it changes in a finer map.
func agreement(t testing.TB, preview, full int, p Params) float64 {
	before := testland.Hills(preview, preview, false)
	return correlation(
		change(before, eroded(t, before, p, inland)),
		change(before, onGrid(t, full, usualGrid, p)),
	)
}

// gridBias returns how many more slopes face within 11¼° of the grid's axes, and
// of its diagonals, than would by chance: 1 is none.
func gridBias(m *terrain.Heightmap) (axes, diagonals float64) {
	var sectors [4]float64
	for z := 1; z < m.Rows-1; z++ {
		for x := 1; x < m.Cols-1; x++ {
			east, south := m.Gradient(x, z)
			sectors[int(math.Atan2(float64(south), float64(east))*8/math.Pi+16.5)%4]++
		}
	}
	chance := float64((m.Cols-2)*(m.Rows-2)) / 4
	return sectors[0] / chance, sectors[2] / chance
}

func TestPreviewTellsTheTruth(t *testing.T) {
	for _, s := range []float64{0.3, 1} {
		for _, sides := range [][2]int{{129, 513}, {151, 451}} {
			if r := agreement(t, sides[0], sides[1], strength(s)); r < 0.9 {
				t.Errorf("strength %v, sides %v: correlation %.3f", s, sides, r)
			}
		}
	}
}

func TestDoublingAddsTributaries(t *testing.T) {
	for _, side := range []int{257, 513} {
		if own, upsampled := densities(t, side, 257); own < 1.2*upsampled {
			t.Errorf("%d²: %.2f km/km², against %.2f upsampled", side, own, upsampled)
		}
	}
}

func TestSlopesDoNotFollowTheGrid(t *testing.T) {
	cone := testland.Shaped(401, func(x, z float64) float64 { return 2000 - math.Hypot(x, z)/2 })
	for name, m := range map[string]*terrain.Heightmap{
		"hills": onGrid(t, 401, usualGrid, strength(1)), "refined hills": onGrid(t, 513, 129, strength(1)),
		"cone": eroded(t, cone, strength(1), inland),
	} {
		if axes, diagonals := gridBias(m); max(axes, diagonals) > 1.15 {
			t.Errorf("%s: axes are favoured %.2f times, diagonals %.2f", name, axes, diagonals)
		}
	}
}

func TestNoPitsOrSpikes(t *testing.T) {
	for _, side := range []int{21, 200, 257} {
		m := eroded(t, testland.Hills(side, side, false), strength(1), inland)
		g := grid.Of(m)
		drop := g.MeanSlope(t.Context(), m.Heights, g.Sea(m, inland.SeaLevel)) * g.Cell()
		for z := 1; z < side-1; z++ {
			for x := 1; x < side-1; x++ {
				var round []float32
				for _, to := range drainage.Compass {
					round = append(round, m.At(x+to.X, z+to.Z))
				}
				if h := m.At(x, z); h < slices.Min(round) || h > slices.Max(round)+3*drop {
					t.Fatalf("%d²: sample %d,%d is %v among %v", side, x, z, h, round)
				}
			}
		}
	}
}

// Over many pieces of one land, the edge must lose as much as the ground within it.
func TestNoRim(t *testing.T) {
	const side, pieces = 129, 16
	land, piece := testland.Hills(321, 321, false), testland.Hills(side, side, false)
	for name, p := range map[string]Params{"erosion": strength(1), "droplets": dropletsAlone(15000)} {
		var rings [9]float64 // the mean change at each distance from the edge, as a part of the usual change
		for n := range pieces {
			for z := range side {
				copy(piece.Row(z), land.Row(z + n/4*64)[n%4*64:])
			}
			added := change(piece, eroded(t, piece, p, inland))
			usual := rms(added)
			for i, metres := range added {
				if depth := min(i%side, i/side, side-1-i%side, side-1-i/side); depth < len(rings) {
					rings[depth] += metres / usual / float64(4*(side-1-2*depth)*pieces)
				}
			}
		}
		if rim := rings[0] - slices.Min(rings[:]); rim > 0.25 {
			t.Errorf("%s: the edge stands out by %.2f: %.2f", name, rim, rings)
		}
	}
}

// BenchmarkQuality reports the figures of docs/erosion.md.
func BenchmarkQuality(b *testing.B) {
	for _, s := range []float64{0.3, 1} {
		b.Run(fmt.Sprint("agreement/", s), func(b *testing.B) {
			b.ReportMetric(agreement(b, 513, 2049, strength(s)), "correlation")
		})
	}
	for _, side := range []int{513, 1025, 2049, 4097} {
		b.Run(fmt.Sprint("density/", side), func(b *testing.B) {
			own, upsampled := densities(b, side, usualGrid)
			b.ReportMetric(own, "km/km²")
			b.ReportMetric(upsampled, "upsampled-km/km²")
		})
	}
	b.Run("bias", func(b *testing.B) {
		axes, diagonals := gridBias(onGrid(b, 2049, usualGrid, strength(1)))
		b.ReportMetric(axes, "axes")
		b.ReportMetric(diagonals, "diagonals")
	})
}
