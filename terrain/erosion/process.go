package erosion

import (
	"terrainview/terrain/internal/num"
)

// A process says how hard each agent works on one level. Depths are multiples of
// the land's cellDrop, and slopes of its ruggedness, so it suits a map of any size.
// The numbers were chosen by eye, against shaded reliefs of the Alps.
type process struct {
	// On entering the level:
	warp float32 // cells that the coarse land is shifted, at most
	wear float32 // the part of the input's detail that is worn away, at most

	// In each round:
	inflow     int32   // samples that drain in from beyond the edge, which would otherwise grow a crest
	jitter     float32 // how freely streams stray from the steepest way, which makes them branch
	rate       float32 // how fast a stream that drains one sample nears its graded slope
	maxSpeedup float32 // the most times faster that a large stream does
	steepness  float32 // the graded slope at a source
	hillslope  float32 // the samples drained before that slope begins to ease
	concavity  float32 // the part of that easing that streams cut towards, from 0 to 1
	flattening float32 // how far they cut silt flat, from 0 to 1
	breach     float32 // the most that is cut from the lip of a basin
	silt       float32 // the most that is laid on its floor
	creep      float32 // how far each sample moves towards its neighbours
	slumping   float32 // the same, for the part of a slope that is steeper than talus
	work       float32 // how far rock and scree act, from 0 to 1
	banding    float32 // how far the beds of rock change the graded slope
	talus      float32 // rise over run: the one slope here that is not relative
}

// valleys returns the process that cuts the main valleys. It ignores Strength,
// which fades its result instead, so that valleys stay put along the slider.
func (p Params) valleys() process {
	return process{
		warp: 1.2, wear: 1,
		inflow: 2, jitter: 10, rate: 0.2, maxSpeedup: 40, steepness: 3.3, concavity: 1, flattening: 1,
		breach: 0.35, silt: num.Mul(0.02, float32(p.Sediment)), creep: 0.14, banding: 0.45,
	}
}

// valleyShare returns the part of the main valleys' depth that is kept.
func (p Params) valleyShare() float32 {
	strength := float32(p.Strength)
	return num.Mul(num.Mul(strength, 1+num.Mul(strength, 1-strength)), float32(p.Incision))
}

// gullyStrength rises faster than Strength at first, because young land shows gullies before valleys.
func (p Params) gullyStrength() float32 { return float32(p.Strength * (2 - p.Strength)) }

// pitFilling returns the part of a pit's depth that is filled at last.
func (p Params) pitFilling() float32 { return min(4*float32(p.Strength), 1) }

// sinking returns the metres that the eroded land sinks.
func (p Params) sinking() float32 { return float32(p.Strength * p.Drowning) }

// gullies returns the process of a later level, some doublings finer than the first of them.
func (p Params) gullies(doublings int, share float32) process {
	// Gullies grow shallower as they grow finer, and beds fainter, or every face would be badlands.
	concavity, banding := float32(0.7), float32(2.05)
	for range doublings {
		banding = num.Mul(banding, 0.65)
		concavity = max(num.Mul(concavity, 0.75), 0.43)
	}
	strength := p.gullyStrength()
	gullies := float32(p.Gullies)
	concavity = min(num.Mul(concavity, gullies), 1)
	work := num.Mul(strength, share)
	return process{
		warp: num.Mul(num.Mul(1.2, share), float32(p.Strength)),
		wear: num.Mul(0.95, p.valleyShare()),

		inflow:     8,
		jitter:     3,
		rate:       num.Mul(1.15, work),
		maxSpeedup: 5 * max(gullies, 1),
		steepness:  1.1 + num.Mul(0.3, concavity),
		hillslope:  10,
		concavity:  concavity,
		flattening: 0.3,
		breach:     num.Mul(0.15, strength),
		silt:       num.Mul(num.Mul(0.08, strength), float32(p.Sediment)),
		creep:      num.Mul(0.1, work),
		slumping:   num.Mul(num.Mul(0.9, work), float32(p.Slumping)),
		banding:    banding,
		work:       work,
		talus:      num.Tan(p.TalusAngle),
	}
}
