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
	burial      float32 // the part of the rest that deep silt hides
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
		// Even a grid that is only a little finer gets gullies of its own, or it would look blurred.
		finer := min(max(last.Cell()/next.Cell()-1, 0), 1)
		share := (finer + num.Sqrt(finer)) / 2
		all = append(all, s.level(next, share, len(all)))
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
	burial, smoothing := float32(1), work
	if s.keepsRelief {
		wear, burial, smoothing = 0, 0, work/8
	}
	// The finest gullies are mere rills, or every slope would be badlands close up.
	concavity := float32(0.51)
	for range doublings - 2 {
		concavity = max(num.Mul(concavity, 0.72), 0.24)
	}
	if s.isEndless { // its first levels have to cut the valleys too
		concavity = max(1-num.Mul(0.13, float32(doublings)), 0.3)
	}
	seed := num.Hash(s.seed + uint64(g.CellsX))
	return &fineLevel{
		grid: g, seed: seed,
		sharpness:   work,
		warp:        num.Mul(num.Mul(4, share), wear),
		wear:        wear,
		burial:      burial,
		perShallows: 1 / max(s.relief/2, 1e-20),
		patchiness:  p.patchiness(),
		folding:     num.Mul(drop, p.folding()),
		filling:     p.pitFilling(),
		ledges:      p.ledges(g, s.slope, work, seed),
		streams: aimRow{
			cell: cellOf(g), rate: num.Mul(0.56, work),
			concavity: num.Mul(concavity, float32(p.Gullies)), minSlope: s.minSlope,
		},
		creeping: creepRow{
			bare: num.Mul(0.05, smoothing), crests: num.Mul(0.15, work), covered: num.Mul(0.7, smoothing),
		},
		scree: p.screeSupply(g, smoothing),
	}
}
