package erosion

import (
	"terrainview/terrain"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A fineLevel is one grid finer than the survey's, and how hard each agent works on it.
type fineLevel struct {
	grid grid.Grid
	seed uint64

	sharpness   float32 // how far streams and crests along diagonals are kept straight, from 0 to 1
	warp        float32 // cells that the coarse land is shifted, at most
	wear        float32 // the part of the input's detail that is worn away
	perShallows float32 // 1 over the depth from which the sea bed stays as it is
	patchiness  float32 // how far the rock's hardness strays
	folding     float32 // metres that its beds do
	filling     float32 // the part of a pit's depth that is filled

	ledges   weatherBeds
	streams  aimRow
	creeping creepRow
	scree    supplyScree
}

// levels returns the grids from twice as fine as the survey's up to a whole map's own.
// All but the last are the same for any resolution, and so are the gullies that they add.
func (s *Survey) levels(m *terrain.Heightmap) (all []*fineLevel) {
	own, last := grid.Of(m), s.grid
	for last.CellsX != own.CellsX || last.CellsZ != own.CellsZ {
		next := grid.Over(m, 2*last.CellsX, 2*last.CellsZ)
		if 2*next.CellsX*next.CellsZ > own.CellsX*own.CellsZ || next.CellsX > own.CellsX || next.CellsZ > own.CellsZ {
			next = own
		}
		all = append(all, s.level(next, num.Sqrt(min(max(last.Cell()/next.Cell()-1, 0), 1)), len(all)))
		last = next
	}
	return all
}

// level returns the work on a grid, some doublings finer than the first. The share
// scales it, and is less than 1 if the grid is not twice as fine as the last.
func (s *Survey) level(g grid.Grid, share float32, doublings int) *fineLevel {
	p := s.params
	work := num.Mul(p.gullyStrength(), share)
	drop := num.Mul(s.slope, g.Cell())
	wear := num.Mul(0.95, p.valleyShare())
	if s.keepsRelief {
		wear = 0
	}
	concavity := float32(0.5)
	for range doublings {
		concavity = max(num.Mul(concavity, 0.85), 0.3)
	}
	if s.isEndless {
		concavity = max(concavity, 1-num.Mul(0.1, float32(doublings)))
	}
	// The survey's streams run in eight directions, which the first levels do most to hide.
	fresh := 1 / float32(1+doublings*doublings)
	seed := num.Hash(s.seed + uint64(g.CellsX))
	return &fineLevel{
		grid: g, seed: seed,
		sharpness:   num.Mul(work, 1),
		warp:        num.Mul(num.Mul(num.Lerp(1.6, 4, fresh), share), wear),
		wear:        wear,
		perShallows: 1 / max(s.relief/2, 1e-20),
		patchiness:  p.patchiness(),
		folding:     num.Mul(drop, p.folding()),
		filling:     min(4*float32(p.Strength), 1),
		ledges:      p.ledges(g, s.slope, work, seed),
		streams: aimRow{
			cell: cellOf(g), rate: num.Mul(0.45, work), steepness: 1.05,
			concavity: num.Mul(concavity, float32(p.Gullies)), minSlope: s.minSlope,
		},
		creeping: creepRow{bare: num.Mul(0.05, work), crests: num.Mul(0.15, work), covered: num.Mul(num.Lerp(0.12, 0.6, fresh), work)},
		scree:    p.screeSupply(g, work),
	}
}
