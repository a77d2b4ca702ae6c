//go:build formulas

package erosion

import (
	"math"

	"terrainview/terrain/internal/num"
)

// A flow is the bits of a float32. The low three index drainage.Compass, and the rest count samples.
const (
	directionBits = 7
	oneSample     = 8
)

func (k *routeRow) sample(i, _ int) {
	random := k.dice.bits(i)
	perRun := [4]float32{k.cell.perX, k.cell.perZ, k.cell.perDiagonal, k.cell.perDiagonal}
	var steepest float32
	for direction, neighbour := range k.heights.around(i) {
		// Always taking the steepest would draw lines along the grid, so each has a weight from 2 to 8.
		weight := math.Float32frombits(random>>(4*direction)<<20&0x00f00000 | 0x40000000)
		slope := (k.heights.here[i] - neighbour) * perRun[direction/2] * weight
		ranked := math.Float32frombits(math.Float32bits(slope)&^directionBits | uint32(direction))
		if direction == 0 {
			steepest = ranked
		} else {
			steepest = max(steepest, ranked)
		}
	}
	k.flows[i] = math.Float32frombits(math.Float32bits(steepest)&directionBits | oneSample)
}

func (k *gatherRow) sample(i, _ int) {
	sum := math.Float32bits(k.flows.here[i])&directionBits | oneSample
	for direction, neighbour := range k.flows.around(i) {
		// This leaves the neighbour's area alone if it points back here.
		area := math.Float32bits(neighbour) ^ uint32(direction^1)
		if area&directionBits != 0 {
			area = 0
		}
		sum += area
	}
	k.out[i] = math.Float32frombits(sum)
}

func (k *aimRow) sample(i, _ int) {
	flow := math.Float32bits(k.flows[i])
	run := k.cell.diagonal
	if flow&6 == 0 {
		run = k.cell.x
	}
	if flow&6 == 2 {
		run = k.cell.z
	}
	const hillslope = 3 // samples that drain before a slope begins to ease
	area := float32(int32(flow >> 3))
	easing := num.Sqrt((hillslope + 1) / (hillslope + area))
	cover := clamp(k.soil[i], 0, 1)
	rise := run * max(k.descents[i], 0)
	// Gullies bite deepest into soft rock, and less into what has been put down.
	concavity := min(k.concavity*clamp(1-0.7*k.hardness[i], 0.4, 1.6)*(1-0.2*cover), 1)
	most := rise * num.Lerp(1, easing, concavity)
	// Only crests are built up, which leaves stream beds open.
	least := min(most, rise*max(2.5*easing-1.5, 0)*(1-cover))
	fall := k.minSlope * run
	k.least[i], k.most[i] = max(least, fall), max(most, fall)
	// Open slopes change slowly, which keeps them clean between the gullies.
	const fullStream = 30 // samples
	rate := k.rate * num.Lerp(0.05, 1, min((area-1)*(1.0/fullStream), 1))
	if flow&4 == 0 { // along an axis, where a stream would otherwise cut less than along a diagonal
		rate *= 1.3
	}
	if k.heights[i] <= k.sea[i] {
		rate = 0
	}
	k.rates[i] = rate
	k.outSoil[i] = max(k.soil[i]-rate*concavity*(0.7-easing)*(1-cover)*0.5, -1)
}

func (k *gradeRow) sample(i, _ int) {
	flow := math.Float32bits(k.flows[i])
	heights := k.heights.around(i)
	// Each bit of the direction halves the neighbours that it may be.
	for bit := range 3 {
		for j := range 4 >> bit {
			heights[j] = either(flow&(1<<bit), heights[2*j], heights[2*j+1])
		}
	}
	h, base := k.heights.here[i], max(heights[0], k.sea[i])
	k.out[i] = num.Lerp(h, clamp(h, base+k.least[i], base+k.most[i]), k.rates[i])
}

func either(bit uint32, ifClear, ifSet float32) float32 {
	if bit == 0 {
		ifSet = ifClear
	}
	return ifSet
}
