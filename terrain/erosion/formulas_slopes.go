//go:build formulas

package erosion

import "terrainview/terrain/internal/num"

func (k *weatherBeds) sample(i, _ int) {
	h, descent := k.heights[i], k.descents[i]
	place := (h + k.beds[i]) * k.perThickness
	bed := num.Floor(place)
	random := scramble(uint32(int32(clamp(bed, -1e9, 1e9))) + k.seed)
	// Each bed has its cliff at a height of its own, and few beds are very hard.
	within, foot, strength := place-bed, 0.1+0.45*fraction(random), fraction(random<<12)
	const perCliff = 1 / 0.35
	cliff := (within - foot) * perCliff
	shows := ease(descent*k.perSteep) * clamp(2-3*descent*k.spacing*k.perThickness, 0, 1)
	share := min(k.gain*strength*clamp(0.6+k.hardness[i], 0, 1.5), 0.8) * shows * k.mask[i]
	share *= (1 - clamp(2*k.soil[i], 0, 1)) * clamp(2*(h-k.sea[i])*k.perThickness, 0, 1)
	k.out[i] = h + (ease(cliff)-within)*k.thickness*share
	k.outSoil[i] = max(k.soil[i]-share*max(4*cliff*(1-cliff), 0), -1)
}

func (k *creepRow) sample(i, _ int) {
	h, around := k.heights.here[i], k.heights.around(i)
	for j := range around {
		around[j] -= h
	}
	// These weights, 4 beside to 1 across a corner, favour no direction.
	mean := 0.2*(around[0]+around[1]+around[2]+around[3]) + 0.05*(around[4]+around[5]+around[6]+around[7])
	// A crest is higher than both of two opposite neighbours.
	crest := max(-min(max(around[0], around[1]), max(around[2], around[3]),
		0.7*max(around[4], around[5]), 0.7*max(around[6], around[7])), 0)
	crept := h + num.Lerp(mean*k.bare+crest*k.crests, mean*k.covered, clamp(2*k.soil[i], 0, 1))
	if h <= k.sea[i] {
		crept = h
	}
	k.out[i] = crept
}

func (k *supplyScree) sample(i, _ int) {
	h := k.heights.here[i]
	// Nothing rests on a cliff. Soft rock sheds more, and most of it comes down gullies.
	rests := ease((1.15 - k.heights.descent(i, &k.cell)/k.talus) * 3)
	around := k.heights.around(i)
	hollow := (around[0] + around[1] + around[2] + around[3] - 4*h) * k.spread
	supply := clamp(0.6-0.5*k.hardness[i], 0.2, 1.2) * clamp(1+hollow, 0, 2)
	if h <= k.sea[i] {
		supply = 0
	}
	k.ceiling[i] = h + k.depth*rests*supply*k.mask[i]
}

func (k *spreadScree) sample(i, _ int) {
	s := &k.heights
	// The height from which the slope up to the two higher neighbours is just the talus's.
	a, b := max(s.here[i-1], s.here[i+1]), max(s.north[i], s.south[i])
	rests := max(a-k.talus*k.cell.x, b-k.talus*k.cell.z)
	squareX, squareZ := k.cell.perX*k.cell.perX, k.cell.perZ*k.cell.perZ
	sum, gap := squareX+squareZ, a-b
	if rests < min(a, b) {
		root := num.Sqrt(max(sum*k.talus*k.talus-squareX*squareZ*gap*gap, 0))
		rests = b + (gap*squareX-root)/sum
	}
	k.out[i] = max(s.here[i], min(rests, k.ceiling[i]))
}

func (k *coverRow) sample(i, _ int) {
	soil := k.soil[i]
	k.out[i] = num.Lerp(soil, max(soil, k.most), clamp((k.after[i]-k.before[i])*k.perMetre, 0, 1))
}

func (k *finishRow) sample(i, _ int) {
	h, around := k.heights.here[i], k.heights.around(i)
	lip := min(around[0], around[1], around[2], around[3], around[4], around[5], around[6], around[7])
	if h < lip && lip > k.sea[i] {
		h = num.Lerp(lip, h, 1-k.filling)
	}
	free := 1 - ease((k.hold[i]-k.loose)*k.perGrip)
	if free < 1 {
		h = num.Lerp(k.input[i], h, free)
	}
	k.out[i] = h
	k.outSoil[i] = clamp(k.soil[i], -1, 1) * free
}

func (k *exposeRow) sample(i, _ int) {
	place := (k.heights[i] + k.beds[i]) * k.perThickness
	bed := num.Floor(place)
	number := uint32(int32(clamp(bed, -1e9, 1e9))) + k.seed
	hard := num.Lerp(fraction(scramble(number)), fraction(scramble(number+1)), ease((place-bed)*2-0.5))
	// Few beds are very hard. The mean of this square is a third.
	strength := 1 + (k.contrast*(2*hard*hard-2.0/3)+0.35*k.hardness[i])*k.mask[i]
	k.strength[i] = max(strength, 0.25)
}

func (k *carveRow) sample(i, _ int) {
	x := k.east[i] - k.x
	t := clamp((x*k.alongX+k.south*k.alongZ)*k.perSquare, 0, 1)
	radius := max(k.radius+t*k.widening, 1e-15)
	out := min(num.Hypot(x-t*k.alongX, k.south-t*k.alongZ)/radius, troughReach)
	floor := k.bed + t*k.fall + k.wall*radius*out*out*num.Sqrt(out)
	h := k.heights[i]
	k.floors[i] = min(k.floors[i], num.Lerp(h, floor, min(2*(troughReach-out), 1)))
	k.nearness[i] = max(k.nearness[i], min(2-2*out, 1))
}

func (k *floodRow) sample(i, _ int) {
	h, covers := k.heights.here[i], k.cover.around(i)
	var pull float32
	for j, neighbour := range k.heights.around(i) {
		silted := clamp(5*(min(k.cover.here[i], covers[j])-screeCover), 0, 1)
		pull += (max(neighbour, k.sea[i]) - h) * silted * [2]float32{0.16, 0.06}[j/4]
	}
	if h <= k.sea[i] {
		pull = 0
	}
	k.out[i] = h + pull*k.share*k.mask[i]
}
