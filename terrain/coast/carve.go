package coast

import (
	"context"
	"math"

	"terrainview/internal/parallel"
	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// The noises that say how the rock differs from place to place.
const (
	// weakness makes coves and points.
	weakness = iota
	// joints is low along the cracks that the sea opens into clefts, which cut stacks off.
	joints
	// blocks has one value for each block of rock, which makes buttresses with corners.
	blocks
	// grain is fine roughness.
	grain
	noiseCount
)

// rockStream is the first of the noises' seed streams, which must never change.
const rockStream = 211

func (plan *Plan) rockNoises(f terrain.Frame) (fields [noiseCount]*noise.Field, err error) {
	size := float64(plan.size)
	params := [noiseCount]noise.Params{
		weakness: coarse.NoiseOf(f, size*0.9, 5, 0.52),
		joints:   coarse.NoiseOf(f, size*0.42, 1, 0),
		blocks:   coarse.NoiseOf(f, size*0.17, 3, 0.45),
		grain:    coarse.NoiseOf(f, size*0.12, 5, 0.6),
	}
	params[joints].Kind, params[joints].Feature, params[joints].Warp = noise.Worley, noise.F2MinusF1, 0.35
	params[blocks].Kind, params[blocks].Feature = noise.Worley, noise.F1
	for i, p := range params {
		fields[i], err = f.Field(p, rockStream+int64(i))
		if err != nil {
			return fields, err
		}
	}
	return fields, nil
}

// Check reports why no coast can be carved on a frame.
func (p Params) Check(f terrain.Frame) error {
	_, err := (&Plan{size: float32(p.SizeOn(f))}).rockNoises(f)
	return err
}

// Carve cuts the cliffs and lays the beaches on m, which covers a frame. Unless soil is
// nil, it is lowered to -1 on the rock that this bares, and raised to 1 under the sand.
func (plan *Plan) Carve(ctx context.Context, m, soil *terrain.Raster, f terrain.Frame) error {
	fields, err := plan.rockNoises(f)
	if err != nil {
		return err
	}
	reader := coarse.NewReader(plan.cliff, f)
	return parallel.Rows(ctx, m.Rows, 2*m.Cols, func(lo, hi int) {
		line := func() []float32 { return make([]float32, m.Cols) }
		cliff, beach, bite, supply, unread := line(), line(), line(), line(), line()
		noises := [noiseCount][]float32{line(), line(), line(), line()}
		for z := lo; z < hi; z++ {
			reader.Row(cliff, plan.cliff, z)
			reader.Row(beach, plan.beach, z)
			reader.Row(bite, plan.bite, z)
			reader.Row(supply, plan.supply, z)
			if coarse.NoiseRows(ctx, noises[:], fields[:], f, z) != nil {
				return // only if it is cancelled, as the noises have been checked
			}
			heights, soils := m.Row(z), unread
			if soil != nil {
				soils = soil.Row(z)
			}
			for x, h := range heights {
				if m.Mark(z*m.Cols+x)&terrain.Dry != 0 {
					continue
				}
				rock := [noiseCount]float32{noises[weakness][x], noises[joints][x], noises[blocks][x], noises[grain][x]}
				cut := plan.cut(h, cliff[x], bite[x], &rock)
				heights[x] = plan.sand(cut, beach[x], supply[x], rock[grain])
				soils[x] = num.Lerp(soils[x], -1, num.Ease((h-cut)/plan.tide))
				soils[x] = num.Lerp(soils[x], 1, num.Ease(4*(heights[x]-cut)/plan.tide))
			}
		}
	})
}

// cut returns what the waves leave of a height, so many metres inland from the planned foot of the cliffs.
func (plan *Plan) cut(h, inland, bite float32, rock *[noiseCount]float32) float32 {
	if bite <= 0 {
		return h
	}
	// From here on, distances are in sizes.
	back := inland / plan.size
	ragged := min(0.25+num.Mul(1.5, bite), 1)
	// A cleft is widest at its mouth, and closes inland.
	cleft := max(0.5-num.Mul(1.3, rock[joints]+0.35), 0) * num.Ease(0.8-num.Mul(3, rock[weakness])-num.Mul(2, back))
	back += num.Mul(ragged, num.Mul(0.9, rock[weakness])-num.Mul(0.55, cleft)-num.Mul(0.13, rock[blocks]))
	// The cores of the largest blocks outlast the cliff, as stacks.
	core := num.Ease(num.Mul(5, rock[joints]-0.3)) * num.Ease(0.5-num.Mul(8, back))
	back += num.Mul(core*ragged, 0.3)
	back += num.Mul(0.035, rock[grain])

	left := plan.sea + num.Mul(plan.tide, platform(back, rock))
	if back > 0 {
		left += num.Mul(plan.size, face(back, rock))
	}
	left = max(left, plan.heights.Min)
	if left >= h {
		return h
	}
	return max(num.Lerp(h, left, num.Ease(bite*25)), left)
}

// platform returns the tides above the sea of the rock that is left at the foot of a cliff. It is
// ribbed by the beds' edges, and dips under the sea a short way out.
func platform(back float32, rock *[noiseCount]float32) float32 {
	const top, dip, deepest = 0.9, 5.5, -4
	ribs := num.Mul(1.6, rock[grain]) - num.Mul(1.4, rock[blocks])
	return max(top+num.Mul(dip, min(back, 0)), deepest) + ribs
}

// face returns the height of a cliff at a distance behind its foot, both in sizes. Fallen rock
// lies against it in places, and above that it climbs in walls with ledges between them.
func face(back float32, rock *[noiseCount]float32) float32 {
	const rubble, steepness, bedsPerSize, ledge = 0.65, 2.9, 17, 0.04
	apron := num.Mul(0.05, num.Ease(0.3+num.Mul(2.5, rock[weakness])))
	wall := max(back-apron, 0)
	phase := num.Mul(wall, bedsPerSize)
	phase -= float32(math.Floor(float64(phase)))
	// Within a bed, most of the climb comes first.
	stepped := wall + num.Mul(ledge, num.Ease(phase*1.7)-phase)
	return num.Mul(rubble, min(back, apron)) + num.Mul(steepness, stepped)
}

// sand returns a height with any beach on it, so many metres inland from the beach's waterline.
func (plan *Plan) sand(h, inland, supply, grain float32) float32 {
	const berm, rise, widest = 3, 12, 1.2 // tides, tides per size, and sizes
	back := inland / plan.size
	if supply <= 0 || num.Abs(back) > 5 {
		return h
	}
	tides := num.Mul(rise, back)
	if back > 0 {
		// It levels off above the waves, where the wind heaps it a little. Behind it may lie a lagoon.
		tides /= 1 + tides/berm
		tides += num.Mul(num.Ease(tides-1.5), grain)
		back = max(back-widest, 0)
	}
	tides -= num.Mul(30*back, back*back*back)
	beach := min(plan.sea+num.Mul(plan.tide, tides), plan.heights.Max)
	if beach <= h {
		return h
	}
	return min(num.Lerp(h, beach, supply), beach)
}
