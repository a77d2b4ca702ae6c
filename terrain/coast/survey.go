package coast

import (
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// Survey returns the Plan for m, which is all of a frame's map. It is nil if the map has no shore.
func Survey(ctx context.Context, m *terrain.Heightmap, f terrain.Frame, seaLevel float32, p Params) (*Plan, error) {
	ground, err := coarse.Of(ctx, m, 513)
	if err != nil {
		return nil, err
	}
	size := p.SizeOn(f)
	w := newWaters(ground, seaLevel)
	shore := w.shoreline()
	if !slices.ContainsFunc(shore, func(s coarse.Source) bool { return s != coarse.Nowhere }) {
		return nil, ctx.Err()
	}
	if err := w.measureWaves(ctx, shore, size, p.Swell); err != nil {
		return nil, err
	}
	coarse.Spread(ground, shore)
	inland, waves := coarse.Like(ground), coarse.Like(ground)
	for i, s := range shore {
		inland.Heights[i] = s.Distance() * (1 - num.Mul(2, w.sea.Heights[i]))
		waves.Heights[i] = s.Value
	}
	coarse.Blur(waves, size/3)

	plan := &Plan{
		size: float32(size), sea: seaLevel, tide: min(float32(size), f.Height) / 100, heights: ground.Range(),
		cliff: inland, beach: inland.Clone(), bite: coarse.Like(ground), supply: coarse.Like(ground),
	}
	// Sand drifts along the shore until that is a smooth curve, which lies out to sea in a bay.
	coarse.Blur(plan.beach, size*0.55)
	coarse.Blur(plan.cliff, size/12)
	plan.place(waves, w.prominence(size), p)
	return plan, ctx.Err()
}

// place moves the lines of the cliffs and the beaches from the old shore to where the waves leave them.
func (plan *Plan) place(waves, prominence *terrain.Raster, p Params) {
	strength, sand := float32(p.Strength), float32(p.Sand)
	for i, energy := range waves.Heights {
		// Waves bend toward headlands, and spread out in bays.
		focus := num.Ease(0.55 + num.Mul(2.2, prominence.Heights[i]))
		exposure := num.Mul(num.Sqrt(max(energy, 0)), 0.12+num.Mul(0.88, focus))
		offshore := num.Ease(-plan.cliff.Heights[i]/plan.size - 0.5)
		bite := num.Mul(strength*exposure, 1-offshore)
		plan.bite.Heights[i] = bite
		plan.cliff.Heights[i] -= num.Mul(bite, plan.size)

		// Sand needs some waves to bring it, and is swept from where they are strong.
		plan.supply.Heights[i] = num.Ease(25*energy) * num.Ease(5*strength) * num.Ease(5*sand)
		advance := num.Mul(0.55, sand) - num.Mul(0.9, exposure) - bite
		plan.beach.Heights[i] += num.Mul(advance, plan.size)
	}
	coarse.Blur(plan.beach, float64(plan.size)/4)
}
