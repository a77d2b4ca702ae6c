package step_test

import (
	"math"
	"slices"
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain"
	"terrainview/terrain/step"
)

// Columns of the land that scallopedShore makes.
const headland, bay = 200, 100

// scallopedShore returns land of 2 km that rises northward from the sea at 1 in 4, with a
// headland every kilometre. It also returns that land after a step, at a sea level of 0.
func scallopedShore(t *testing.T, op step.Op) (before *terrain.Heightmap, after step.Land) {
	t.Helper()
	r := shoreland(401)
	before = terrain.NewHeightmap(401, 401, 5, 5)
	for i := range before.Heights {
		shore := 1000 + 200*math.Cos(float64(i%401)*math.Pi/100)
		before.Heights[i] = float32(max((shore-float64(i/401)*5)/4, -25))
	}
	after.Map = before.Clone()
	testtool.Must(t, op.Run(t.Context(), r.Site(r.Whole()), &after))
	return before, after
}

// waterline returns the southernmost row of a column that is dry, with all that lies north of it.
func waterline(m *terrain.Heightmap, x int) (z int) {
	for m.At(x, z+1) > 0 {
		z++
	}
	return z
}

func steepestIn(m *terrain.Heightmap, x, north, south int) (steepest float32) {
	for z := north; z <= south; z++ {
		steepest = max(steepest, m.Slope(x, z))
	}
	return steepest
}

func northwardSwell() *step.Coast {
	c := step.Default[*step.Coast]()
	c.Swell = 0
	return c
}

func TestWavesCutCliffsOnHeadlands(t *testing.T) {
	before, after := scallopedShore(t, northwardSwell())
	m := after.Map
	var cliffs, platforms, retreat int
	for x := headland - 10; x < headland+10; x++ {
		old, foot := waterline(before, x), waterline(m, x)
		retreat += old - foot
		if steepestIn(m, x, foot-20, foot) > 55 {
			cliffs++
		}
		if z := old - 3; m.At(x, z) > -6 && m.At(x, z) < 3 && after.Soil.At(x, z) < -0.5 {
			platforms++
		}
	}
	if cliffs < 18 || platforms < 12 || retreat < 20*4 {
		t.Errorf("of 20 columns, %d have cliffs and %d a platform; they lost %d rows", cliffs, platforms, retreat)
	}
}

func TestWavesLeaveSmoothBeachesInBays(t *testing.T) {
	before, after := scallopedShore(t, northwardSwell())
	m := after.Map
	for x := bay - 10; x < bay+10; x++ {
		z := waterline(m, x)
		if z <= waterline(before, x) || m.Slope(x, z) > 8 || after.Soil.At(x, z) != 1 {
			t.Errorf("column %d: the waterline moved from row %d to %d, with a slope of %v° and a soil of %v",
				x, waterline(before, x), z, m.Slope(x, z), after.Soil.At(x, z))
		}
		if bend := waterline(m, x-1) - 2*z + waterline(m, x+1); bend < -1 || bend > 1 {
			t.Errorf("column %d: the waterline turns by %d rows", x, bend)
		}
	}
}

func TestShoresThatFaceTheSwellAreCutMost(t *testing.T) {
	cut := func(swell float64) (sum float32) {
		c := northwardSwell()
		c.Swell = swell
		before, after := scallopedShore(t, c)
		for i, h := range before.Heights {
			sum += max(h-after.Map.Heights[i], 0)
		}
		return sum
	}
	if facing, sheltered := cut(0), cut(180); facing < 1.2*sheltered {
		t.Errorf("the swell cuts %v from ahead, and %v from behind", facing, sheltered)
	}
}

func TestWavesLeaveTheInteriorAlone(t *testing.T) {
	before, after := scallopedShore(t, northwardSwell())
	if inland := 100 * before.Cols; !slices.Equal(before.Heights[:inland], after.Map.Heights[:inland]) {
		t.Error("land 300 m from the sea has changed")
	}
	r := shoreland(65)
	r.SeaLevel = new(-1000.0)
	dry := buildRasters(t, r, r.Whole()).Map
	r.Ensure[*step.Coast]()
	if !slices.Equal(dry.Heights, buildRasters(t, r, r.Whole()).Map.Heights) {
		t.Error("land with no sea has changed")
	}
}

func BenchmarkCoast(b *testing.B) {
	r := shoreland(1025, step.Default[*step.Coast]())
	r.ErosionGrid = new(513)
	for b.Loop() {
		buildRasters(b, r, r.Whole())
	}
}
