package erosion

import (
	"context"
	"math"

	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A level is one grid of the pyramid, and what is done on it.
type level struct {
	grid.Grid
	rounds int // of routing, incision and slumping
	// share scales the work: it is less than 1 if the level is not twice as fine as the last.
	share float32
}

// The first levels of the pyramid each have a part of their own. The rest add gullies.
const (
	lastValleyLevel = 1
	floorLevel      = 2
	fanLevel        = 3
)

// plan returns the pyramid. Up to the map's own grid, which comes last, it
// depends on the map's shape but not on its resolution. That is why a preview
// has its valleys in the right places.
func plan(m *terrain.Heightmap, p Params) []level {
	const valleyRounds, gullyRounds = 16, 2
	own := grid.Of(m)
	var levels []level
	for cells := p.ValleyGrid; ; cells *= 2 {
		next := level{Grid: evenGrid(m, cells), rounds: gullyRounds, share: 1}
		if len(levels) <= lastValleyLevel {
			next.rounds = valleyRounds
		}
		if len(levels) > floorLevel && 2*next.CellsX*next.CellsZ > own.CellsX*own.CellsZ {
			break
		}
		levels = append(levels, next)
	}
	if last := levels[len(levels)-1]; last.Grid != own {
		share := min(max(last.Cell()/own.Cell()-1, 0.1), 1)
		levels = append(levels, level{Grid: own, rounds: gullyRounds, share: share})
	}
	return levels
}

// evenGrid returns a grid with so many cells along m's longer side, as near square as may be.
func evenGrid(m *terrain.Heightmap, cells int) grid.Grid {
	width, depth := m.Extent()
	along := func(side float64) int { return max(int(math.Round(float64(cells)*side/max(width, depth))), 2) }
	return grid.Over(m, along(width), along(depth))
}

// erodeLevels works through the pyramid, and returns the land on its last level, or nil if ctx is cancelled.
func (e *eroder) erodeLevels(ctx context.Context, levels []level) *land {
	e.streams = drainage.New(max(levels[floorLevel].Size(), e.mapGrid.Size()))
	e.valley = levels[0].Cell()
	l := e.coarsestLand(ctx, levels[0].Grid)
	for depth, level := range levels {
		v := visit{level: level, depth: depth, seed: num.Hash(num.Hash(uint64(e.site.Seed)) + uint64(depth))}
		l = e.enter(ctx, l, &v)
		if depth == len(levels)-1 { // before the streams, which clear the channels that droplets clog
			e.runDroplets(ctx, l.heights)
		}
		for round := range level.rounds {
			if e.round(ctx, l, &v, round) != nil {
				return nil
			}
		}
		if depth == lastValleyLevel {
			l.fade(e.valleyShare())
		}
	}
	l.fillPits(ctx, e.pitFilling())
	l.restore(ctx, lastGrip)
	return l
}

// A visit is the work on one level.
type visit struct {
	level
	process
	depth int
	seed  uint64
}

// enter chooses a level's process, and brings the land onto its grid.
func (e *eroder) enter(ctx context.Context, l *land, v *visit) *land {
	v.process = e.valleys()
	if v.depth == 0 {
		e.layRock(ctx, l, v.seed)
		return l
	}
	if v.depth > lastValleyLevel {
		l.updateRuggedness(ctx)
		v.process = e.gullies(v.depth-floorLevel, v.share)
	}
	l = e.refine(ctx, l, v.Grid, v.process, v.seed)
	if v.depth == fanLevel && e.troughs != nil { // again, as they are only a few samples wide where they were found
		l.carve(ctx, l.silted(e.troughs))
	}
	if v.depth > lastValleyLevel {
		e.cutLedges(ctx, l, v.work, v.seed)
	}
	return l
}

// round routes the water once, and lets each agent work.
func (e *eroder) round(ctx context.Context, l *land, v *visit, round int) error {
	e.streams.Inflow = v.inflow
	if err := e.streams.Route(ctx, l.Grid, l.heights, l.sea, v.jitter, num.Hash(v.seed+uint64(round))); err != nil {
		return err
	}
	e.exposeRock(ctx, l, v.banding, v.seed)
	l.incise(ctx, e.streams, v.process)
	isFirst, isLast := round == 0, round == v.rounds-1
	switch {
	case v.depth == floorLevel && isFirst:
		e.glaciate(ctx, l)
	case v.depth == floorLevel && isLast:
		l.fillValleys(ctx, e.streams, num.Mul(e.gullyStrength(), float32(e.Sediment)))
	case v.depth == fanLevel && isFirst: // the next round cuts channels through what these put down
		e.spreadFans(l, v.seed)
		e.heapScree(ctx, l, v.work)
		fallthrough
	case v.depth > fanLevel && isFirst:
		e.levelPlains(ctx, l, e.gullyStrength())
	}
	l.slump(ctx, v.process)
	if v.depth <= lastValleyLevel || isLast {
		l.limitSummit(ctx)
	}
	l.restore(ctx, gripAt(v.depth))
	e.advance(float64(l.Size()))
	return nil
}
