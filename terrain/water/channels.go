package water

import (
	"context"
	"slices"

	"terrainview/terrain/internal/num"
)

const (
	// depthPerWidth is how deep a bed is cut, as a share of the river's width.
	depthPerWidth = 1.0 / 25
	// minGradient, as rise over run, keeps a bed falling where it crosses flat ground.
	minGradient = 3e-4
)

// carve cuts the rivers' beds and banks, and sets their surfaces.
func (n *network) carve(ctx context.Context, courses []course) {
	for _, c := range courses {
		if ctx.Err() == nil {
			n.carveBed(c)
		}
	}
	// Each sample beside a river takes its shape from the nearest sample of a course.
	type claim struct {
		centre   int32
		distance float32 // metres; 0 while unclaimed
	}
	claims := make([]claim, n.Size())
	for _, c := range courses {
		for k, centre := range c.samples[:len(c.samples)-1] {
			if ctx.Err() != nil {
				return
			}
			// A wide river's discs overlap so much that most can be small.
			reach := n.width(centre)
			if k%(int(reach/n.Cell()/8)+1) != 0 {
				reach = 2 * n.Cell()
			}
			n.eachWithin(centre, reach, func(i int, distance float32) {
				if claims[i].distance == 0 || distance < claims[i].distance {
					claims[i] = claim{centre, distance}
				}
			})
		}
	}
	n.EachRow(ctx, func(z int) {
		for i := z * n.Cols; i < (z+1)*n.Cols; i++ {
			if c := claims[i]; c.distance > 0 && n.roles[i]&(channel|lake) == 0 && n.isLand(i) {
				n.carveBank(i, c.centre, c.distance)
			}
		}
	})
}

// carveBed lowers a course, from its mouth up, but never below what it runs into.
func (n *network) carveBed(c course) {
	last := len(c.samples) - 1
	mouth := c.samples[last]
	film := n.widthFor(n.minRiverArea, depthPerWidth/2) // the shallowest water
	cut := func(i int32, floor float32) {
		ground := n.heights[i]
		if n.roles[i]&shore == 0 {
			n.lower(int(i), max(ground-num.Mul(n.width(i), depthPerWidth), floor))
		}
		n.surface[i] = max(ground, n.heights[i]+film, nextUp(n.heights[i]))
	}
	aboveSea := nextUp(n.Sea.At(int(mouth)))
	if c.ends == OffEdge && n.isLand(int(mouth)) {
		cut(mouth, aboveSea)
	}
	floor := max(n.heights[mouth], aboveSea)
	if c.ends == IntoLake {
		floor = n.surface[mouth]
	}
	for _, i := range slices.Backward(c.samples[:last]) {
		cut(i, floor+num.Mul(minGradient, n.Lengths[n.Steps[i]]))
		floor = n.heights[i]
	}
}

// carveBank shapes a sample beside a course. The bed is flat for half of the
// river's width, and the banks ease back into the land over as much again.
func (n *network) carveBank(i int, centre int32, distance float32) {
	bed, surface := n.heights[centre], n.surface[centre]
	out := 2 * distance / n.width(centre) // 1 at the water's edge
	shaped := num.Lerp(surface, n.heights[i], min(out-1, 1))
	if out < 1 {
		shaped = num.Lerp(bed, surface, num.Positive(out+out-1))
	}
	if n.roles[i]&shore == 0 {
		n.lower(i, shaped)
	}
	if out < 1 && n.heights[i] < surface {
		n.surface[i] = surface
	}
}

// eachWithin calls body on each other sample that is less than reach metres from centre.
func (n *network) eachWithin(centre int32, reach float32, body func(i int, distance float32)) {
	col, row := int(centre)%n.Cols, int(centre)/n.Cols
	reachX, reachZ := int(min(reach/n.DX, float32(n.CellsX))), int(min(reach/n.DZ, float32(n.CellsZ)))
	for z := row - reachZ; z <= row+reachZ; z++ {
		for x := col - reachX; x <= col+reachX; x++ {
			distance := num.Hypot(float32(x-col)*n.DX, float32(z-row)*n.DZ)
			if distance > 0 && distance < reach && (n.Wraps || x >= 0 && x < n.Cols && z >= 0 && z < n.Rows) {
				body(n.Index(x, z), distance)
			}
		}
	}
}
