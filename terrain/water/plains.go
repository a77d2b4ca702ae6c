package water

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/internal/coarse"
	"terrainview/terrain/internal/num"
)

// plains are the flood plains of all the rivers, on the grid that those were found on. Unlike
// the nearest cross-section, they do not jump between one bend or river and the next.
type plains struct {
	cells
	// share is how far the ground is levelled, from 0 to 1. Floor is the plain's height times that.
	share, floor *terrain.Raster
}

// findPlains returns the plains of some lines on a grid, of which it reads no heights.
func findPlains(ctx context.Context, grid *terrain.Heightmap, lines []*outline) (*plains, error) {
	p := &plains{cells: newCells(grid), share: coarse.Like(grid), floor: coarse.Like(grid)}
	on := &Canvas{Map: p.share, Frame: wholeFrame(grid)}
	cell := on.spacing()
	flat := func(s *station) float64 { return mul(0.9, s.width) + mul(0.4, s.plain) + cell/2 }
	verge := func(s *station) float64 { return max(mul(1.5, s.width), cell) + s.plain }
	reach := func(s *station) float64 { return flat(s) + verge(s) }
	level := func(s *spot) {
		share := float32(s.openness(cell) * ease((reach(&s.station)-s.distance)/verge(&s.station)))
		floor := float32(s.top + s.tilt.dot(s.at.to(s.place)))
		p.share.Heights[s.index] = num.Lerp(p.share.Heights[s.index], 1, share)
		p.floor.Heights[s.index] = num.Lerp(p.floor.Heights[s.index], floor, share)
	}
	var rough []*outline
	for _, o := range lines {
		if o.widest.plain > 0 {
			rough = append(rough, o.thinned(max(2*cell, o.widest.width)))
		}
	}
	err := on.eachBand(ctx, func(placings []band) {
		for _, o := range rough {
			for i := range placings {
				o.scan(ctx, &placings[i], cell, reach, level)
			}
		}
	})
	coarse.Soften(p.share)
	coarse.Soften(p.floor)
	for i, share := range p.share.Heights {
		if share > 0 {
			p.markAround(i)
		}
	}
	return p, err
}

// level cuts and fills a carver's ground to the plains.
func (p *plains) level(ctx context.Context, c *carver) error {
	const (
		firmness = 0.92 // a plain keeps a trace of the land's relief
		batch    = 64   // samples that are read at a time
	)
	if p == nil {
		return nil
	}
	reader := coarse.NewReader(p.share, c.Frame)
	east, south := c.Frame.Metres()
	return p.eachRun(ctx, c.Canvas, func(z, start, end, _ int) {
		var shares, floors [batch]float32
		for ; start < end; start += batch {
			count := min(end-start, batch)
			reader.From(start).Row(shares[:count], p.share, z)
			reader.From(start).Row(floors[:count], p.floor, z)
			for k, share := range shares[:count] {
				i := z*c.Map.Cols + start + k
				if share <= 0 || !c.isLand(i) {
					continue
				}
				ground := c.Map.Heights[i]
				height := ground + num.Mul(firmness, floors[k]-num.Mul(share, ground))
				c.move(i, vector{east[start+k], south[z]}, height)
				c.deposit(i, share)
			}
		}
	})
}
