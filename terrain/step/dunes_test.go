package step_test

import (
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// erg returns dunes of 100 m on a plain of 1 km, under a wind that blows east.
func erg(side int, supply float64) (world.Recipe, *step.Dunes) {
	dunes := step.Default[*step.Dunes]()
	dunes.Supply, dunes.Wind, dunes.Riders = supply, 90, 0
	r := shoreland(side)
	r.Steps, r.TileSize, r.SeaLevel = []step.Step{{Op: dunes}}, new(50.0), new(-100.0)
	return r, dunes
}

// slopesFacing returns, in order, the slopes of the ground that faces within 30° of a bearing, and is not level.
func slopesFacing(m *terrain.Heightmap, bearing float32) (slopes []float32) {
	for i := range m.Heights {
		slope, aspect := m.Slope(i%m.Cols, i/m.Cols), m.Aspect(i%m.Cols, i/m.Cols)
		if slope > 3 && aspect > bearing-30 && aspect < bearing+30 {
			slopes = append(slopes, slope)
		}
	}
	slices.Sort(slopes)
	return slopes
}

func TestDunesRiseGentlyAndFallAtTheAngleOfRest(t *testing.T) {
	for _, wind := range []float32{90, 135, 200} {
		r, dunes := erg(513, 1)
		dunes.Wind = float64(wind)
		m := buildRasters(t, r, world.Region{}).Map
		lee, windward := slopesFacing(m, wind), slopesFacing(m, float32(int(wind+180)%360))
		if median := windward[len(windward)/2]; median < 7 || median > 17 || len(windward) < len(lee) {
			t.Errorf("wind %v°: %d windward samples rise at %v°, and %d fall", wind, len(windward), median, len(lee))
		}
		// The gentler samples are where a face dies out, or meets the floor.
		if face, steepest := lee[len(lee)*8/10], lee[len(lee)*99/100]; face < 32 || face > 34 || steepest > 37 {
			t.Errorf("wind %v°: slip faces are at %v°, and up to %v°", wind, face, steepest)
		}
	}
}

func TestBrinksStaySharpCloseUp(t *testing.T) {
	r, _ := erg(32769, 1) // 3 cm between samples
	m := buildRasters(t, r, world.Region{X: 9000, Z: 9000, Cols: 12000, Rows: 2}).Map
	var sharpest float32
	for x := 2; x < m.Cols-2; x++ {
		before, after := m.At(x-1, 0)-m.At(x-2, 0), m.At(x+2, 0)-m.At(x+1, 0)
		sharpest = max(sharpest, (before-after)/float32(m.SpacingX))
	}
	if sharpest < 0.5 {
		t.Errorf("within 10 cm, the slope turns by only %v", sharpest)
	}
}

func TestMoreSandCoversMoreGround(t *testing.T) {
	var covers []float32
	for _, supply := range []float64{0.02, 0.15, 0.5, 1} {
		r, _ := erg(129, supply)
		w := buildRasters(t, r, world.Region{}, "deposit")
		covers = append(covers, meanWhere(w, "deposit", terrain.Range{Max: 99}))
	}
	if !slices.IsSorted(covers) || covers[1] < 0.02 || covers[1] > 0.2 || covers[3] < 0.7 {
		t.Errorf("sand covers %v of the ground", covers)
	}
}

func TestDunesKeepOutOfTheSea(t *testing.T) {
	r, _ := erg(65, 1)
	r.SeaLevel = new(5.0)
	if heights := buildRasters(t, r, world.Region{}).Map.Range(); heights.Max != 0 {
		t.Errorf("the sea bed spans %v", heights)
	}
}

func TestDunesGoOnWithoutEnd(t *testing.T) {
	r, _ := erg(65, 1)
	endless, leftOut := r.Endless()
	m := buildRasters(t, endless, world.Region{X: -1e6, Z: 1e6, Cols: 64, Rows: 64}).Map
	if len(leftOut) > 0 || m.Range().Max < 10 {
		t.Errorf("far off, the land spans %v, and lacks %v", m.Range(), leftOut)
	}
}

func TestCoastsAndDunesOfAPartAreThoseOfTheWhole(t *testing.T) {
	for _, wraps := range []bool{false, true} {
		r := shoreland(150, step.Default[*step.Coast](), step.Default[*step.Dunes]())
		r.Wrap, r.Height, r.SeaLevel = wraps, 100, new(45.0)
		checkRandomParts(t, r, "wear", "deposit")

		low := step.NewMask("low")
		low.Polygon, low.Feather = [][2]float64{{200, 300}, {1500, 200}, {900, 1700}}, 200
		r.Masks, r.Steps[1].Where, r.Steps[2].Except = []step.Mask{low}, "low", "low"
		checkRandomParts(t, r, "wear", "deposit")

		m := buildRasters(t, r, world.Region{}).Map
		bounds, err := r.Bounds()
		testtool.Must(t, err)
		if bounds.Union(m.Range()) != bounds {
			t.Errorf("it spans %v, outside its bounds %v", m.Range(), bounds)
		}
	}
}

func TestCoastsAndDunesHaveNoSeamOnAMapThatWraps(t *testing.T) {
	r := shoreland(400, step.Default[*step.Coast](), step.Default[*step.Dunes]())
	r.Wrap, r.Height, r.SeaLevel = true, 100, new(45.0)
	m := buildRasters(t, r, world.Region{}).Map
	// steps returns the sum of the differences between one column and the next, and likewise for the rows.
	steps := func(i int) (sum float32) {
		for k := range m.Rows {
			across, down := m.At(i+1, k)-m.At(i, k), m.At(k, i+1)-m.At(k, i)
			sum += max(across, -across) + max(down, -down)
		}
		return sum
	}
	if !slices.Equal(m.Row(0), m.Row(m.Rows-1)) || steps(m.Cols-2) > 1.3*steps(m.Cols-3) {
		t.Errorf("the land steps by %v at the seam, and by %v beside it", steps(m.Cols-2), steps(m.Cols-3))
	}
}

func BenchmarkDunes(b *testing.B) {
	r, dunes := erg(1025, 0.8)
	dunes.Riders = 0.5
	for b.Loop() {
		buildRasters(b, r, world.Region{})
	}
}
