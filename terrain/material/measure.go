//go:build formulas

package material

import "terrainview/terrain/internal/num"

// field returns one of the lattice's at a sample.
func (k *spread) field(field, x int) float32 {
	before := k.lattice[k.nodes[x]+int32(field*stride)]
	after := k.lattice[k.nodes[x]+int32(field*stride+1)]
	return before + (after-before)*k.shares[x]
}

func (k *spread) sample(_, x int) {
	k.near[x] = k.field(nearField, x)
	k.far[x] = k.field(farField, x)
	k.rugged[x] = k.field(ruggedField, x)
	k.sea[x] = k.field(seaField, x)
	k.noise[x] = k.field(noiseField, x)
	k.forest[x] = k.field(forestField, x)
}

// band is a wave from -1 to 1 with a period of 1.
func band(x float32) float32 { return 4*num.Abs(x-num.Floor(x)-0.5) - 1 }

// strataOf returns the tone of a bed, given the beds from the sample before to the one after.
// Those too thin for the samples to show fade out.
func strataOf(bed, rise float32) float32 {
	thin := 0.45*band(2.37*bed)*short(rise, 0.5, 1/0.4) + 0.25*band(5.71*bed)*short(rise, 0.2, 1/0.2)
	return 0.35*band(0.41*bed) + 0.45*band(bed)*short(rise, 1.2, 1) + thin
}

// elevationOf is [Levels.Elevation].
func (k *measure) elevationOf(height float32) float32 {
	share := (height - k.shore) * k.perTree
	e := min(TreeLine+(height-k.tree)*k.perSnow, highest)
	if height < k.tree {
		e = Lowland + (TreeLine-Lowland)/2*(share+num.Sqrt(max(share, 0)))
	}
	if height < k.shore {
		e = Lowland * (height - k.sea) * k.perBeach
	}
	if height <= k.linear {
		e = (height - k.sea) * k.perSpan
	}
	return e
}

// levels sets what follows from the height alone.
func (k *measure) levels(x int, height float32) {
	const inland, mild = 100, 0.68
	elevation, ashore := k.elevationOf(height), min((height-k.sea)*k.perBeach, inland)
	if k.in[x+dryRow*stride] > 0 {
		elevation = max(elevation, Lowland)
		ashore = inland
	}
	cold := elevation
	if climate := k.in[x+climateRow*stride]; climate > 0 {
		cold = max(elevation, SnowLine)
	} else if climate < 0 {
		cold = min(elevation, mild)
	}
	k.elevation[x], k.ashore[x], k.cold[x] = elevation, ashore, cold
}

func (k *measure) sample(_, x int) {
	height, noise := k.in[x+heightRow*stride+1], k.in[x+noiseField*stride]
	k.levels(x, height)

	across := k.in[x+heightRow*stride+2] - k.in[x+heightRow*stride]
	down := k.in[x+southRow*stride] - k.in[x+northRow*stride]
	east, south := across*k.perEast, down*k.perSouth
	square := east*east + south*south
	grade := num.Sqrt(square)
	// This ratio is the arc tangent to within 0.2°.
	const bend = 0.596227
	per := 1 / (1 + 2*bend*grade + square)
	k.slope[x] = 90 * (bend*grade + square) * per
	k.shade[x] = k.sunward * south * (1 + grade) * per

	hollow := min(max((k.in[x+nearField*stride]-height)*k.perNode, -0.5), 0.5)
	valley := (k.in[x+farField*stride] - height) * k.perNode / (1.2*k.in[x+ruggedField*stride] + 0.03)
	valley = min(max(valley, -1), 1)
	k.hollow[x], k.valley[x] = hollow, valley
	k.mottle[x] = 0.6*noise - 0.25*valley - 0.8*hollow
	// Beds dip gently, and show where the ground cuts through them.
	strata := strataOf(height*k.perBed+0.25*noise, (num.Abs(across)+num.Abs(down))*k.perBed)
	k.strata[x] = strata * min(0.2+2*grade, 1)
}
