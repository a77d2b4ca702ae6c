package render

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/internal/parallel"
	"terrainview/render/view"
	"terrainview/terrain"
	"terrainview/terrain/scatter"
)

// A Forest has too many trees to list, so the renderer asks for those around the camera.
type Forest struct {
	Source TreeSource
	// Height is that of an average conifer, and Spacing the least distance between two trees, in metres.
	Height, Spacing float64
}

// A TreeSource finds trees and rocks. It is called from several goroutines, but only while a frame is being drawn.
type TreeSource interface {
	// TreesOn returns those on some cells of the land's Map, in metres from its corner.
	TreesOn(cells image.Rectangle) ([]scatter.Object, error)
}

// fits reports whether the trees on one cell of a map are few enough to find at once.
func (f *Forest) fits(m *terrain.Heightmap) bool {
	const mostSpacings = 400
	return max(m.SpacingX, m.SpacingZ) < mostSpacings*f.Spacing
}

// cellsOf returns the cells of a map under some plots. A plot is what is fetched at once, and makes one stand.
func (f *Forest) cellsOf(m *terrain.Heightmap, plots image.Rectangle) image.Rectangle {
	const plotSpacings = 32
	side := int(math.Ceil(min(plotSpacings*f.Spacing/max(m.SpacingX, m.SpacingZ), MaxSide)))
	cells := image.Rectangle{Min: plots.Min.Mul(side), Max: plots.Max.Mul(side)}
	return cells.Intersect(image.Rect(0, 0, m.Cols-1, m.Rows-1))
}

// plots keeps the stands of a forest that have been fetched.
type plots struct {
	stands map[image.Point]*stand
	bytes  int
}

const (
	// plotBudget is the bytes past which all plots are dropped but those in use.
	plotBudget               = 24 << 20
	standBytes, placingBytes = 128, 16
)

// fetch returns the stands of a land's forest, on those plots whose boxes are wanted.
func (p *plots) fetch(land *Land, wanted func(view.Box) bool) ([]*stand, error) {
	const smallShare = 0.4 // of the average height
	forest, used := land.Objects.forest, plotsWhere(land, wanted)
	stands, failures := make([]*stand, len(used)), make([]error, len(used))
	var missing []int
	for i, plot := range used {
		stands[i] = p.stands[plot]
		if stands[i] == nil {
			missing = append(missing, i)
		}
	}
	err := parallel.For(context.Background(), len(missing), 1, func(lo, hi int) {
		for _, i := range missing[lo:hi] {
			plot := image.Rectangle{Min: used[i], Max: used[i].Add(image.Pt(1, 1))}
			objects, err := forest.Source.TreesOn(forest.cellsOf(land.Map, plot))
			stands[i] = newStand(objects, float32(smallShare*forest.Height))
			failures[i] = err
		}
	})
	if err := cmp.Or(err, cmp.Or(failures...)); err != nil {
		return nil, err
	}
	for _, i := range missing {
		p.add(used[i], stands[i])
	}
	if p.bytes > plotBudget {
		*p = plots{}
		for i, plot := range used {
			p.add(plot, stands[i])
		}
	}
	return stands, nil
}

func (p *plots) add(plot image.Point, s *stand) {
	if p.stands == nil {
		p.stands = map[image.Point]*stand{}
	}
	p.stands[plot] = s
	p.bytes += standBytes + placingBytes*len(s.placings)
}

// plotsWhere returns the plots whose boxes are wanted. A box must be wanted if any part of it is.
func plotsWhere(land *Land, wanted func(view.Box) bool) (found []image.Point) {
	m, all := land.Map, land.Box()
	var search func(corner image.Point, side int)
	search = func(corner image.Point, side int) {
		cells := land.Objects.forest.cellsOf(m, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))})
		box := view.Box{
			Min: mgl64.Vec3{float64(cells.Min.X) * m.SpacingX, all.Min.Y(), float64(cells.Min.Y) * m.SpacingZ},
			Max: mgl64.Vec3{float64(cells.Max.X) * m.SpacingX, all.Max.Y(), float64(cells.Max.Y) * m.SpacingZ},
		}
		switch {
		case cells.Empty() || !wanted(grown(box, land.Objects.tallest)):
		case side == 1:
			found = append(found, corner)
		default:
			for quarter := range 4 {
				search(corner.Add(image.Pt(quarter&1, quarter>>1).Mul(side/2)), side/2)
			}
		}
	}
	search(image.Point{}, MaxSide-1)
	return found
}
