package sculpt

import (
	"context"
	"math"

	"terrainview/terrain"
)

// A Coast makes an island of a drawn outline.
type Coast struct {
	// Sea is its level, in metres.
	Sea float32
	// Depth is how far the sea bed sinks toward height 0, from 0 to 1.
	Depth float64
	// Inland is the share of the way from the island's heart to its coast that keeps its height.
	Inland float64
	// Peak raises the heart by a share of the frame's Height.
	Peak float64
	// Roughness is from 0, for a coast on the outline, to 1.
	Roughness float64
}

// CoveReach is the farthest that a coast strays from its outline, as a share of the map's longer side.
const CoveReach = 0.035

// An Outline is how far each place of a whole map is from a drawn coast. It is never changed once made.
type Outline struct {
	// inland is in metres, and below 0 at sea. farthest is the most of it.
	inland   *terrain.Raster
	farthest float32
}

// NewOutline returns the outline of where a whole map's weights are a half or more.
func NewOutline(ctx context.Context, weights *terrain.Raster, wraps bool) (*Outline, error) {
	inland, err := distanceInside(ctx, weights, wraps)
	if err != nil {
		return nil, err
	}
	inland.Wraps = wraps
	return &Outline{inland, inland.Range().Max}, nil
}

// Rounded returns the outline without the steps of its own samples, which a finer map would show.
func (o *Outline) Rounded(ctx context.Context) (*Outline, error) {
	const passes = 3
	rounded := &Outline{o.inland.Clone(), o.farthest}
	for range passes {
		if err := rounded.inland.Smooth(ctx); err != nil {
			return nil, err
		}
	}
	return rounded, nil
}

// Shape puts a map that covers a frame above the sea inside an outline, and under it elsewhere.
func (c Coast) Shape(ctx context.Context, m *terrain.Heightmap, f terrain.Frame, outline *Outline) error {
	width, depth := f.Footprint().Extent()
	side := max(width, depth)
	g, err := newGrain(f, side/4.5, coastStream)
	if err != nil {
		return err
	}
	inland, err := f.Resample(ctx, outline.inland)
	if err != nil {
		return err
	}
	heart := max(float64(outline.farthest), side/100)
	shore, shelf := product(1-c.Inland, heart), side/9
	sea, height := float64(c.Sea), float64(f.Height)
	deepest := product(c.Depth, max(sea, height/10))
	above, below := math.Nextafter32(c.Sea, math.MaxFloat32), math.Nextafter32(c.Sea, -math.MaxFloat32)

	east, south := f.Metres()
	return eachPatchAt(ctx, f, east, south, func(p *patch) {
		p.fill(ctx, g)
		p.each(func(s *sample) {
			// The finest of it shows only on the shore.
			fineness := 1 - ease(math.Abs(float64(inland.Heights[s.index]))/(2*CoveReach*side))
			stray := product(4.5, s.sway.x) + product(1.5*fineness, s.crag)
			stray /= math.Sqrt(1 + product(stray, stray))
			distance := float64(inland.Heights[s.index]) + product(stray, c.Roughness*CoveReach*side)
			ground := float64(m.Heights[s.index]) - sea
			if distance < 0 {
				out := min(-distance/shelf, 1)
				bed := product(deepest, 1+product(0.5*c.Roughness, s.swell))
				m.Heights[s.index] = min(float32(sea-product(bed, blend(ease(out), 1-peak(out), 0.3))), below)
				return
			}
			cone := min(distance/heart, 1)
			ground += product(c.Peak*height, cone*cone)
			// Ground that lay under the sea becomes lowland, and keeps a little of its relief.
			lowland := height / 12
			ground = product(ground+math.Sqrt(product(ground, ground)+product(4*lowland, lowland)), 0.5)
			// Beaches take turns with bluffs.
			in := min(distance/shore, 1)
			bluff := ease(0.35 + product(3*c.Roughness, s.swell))
			rise := blend(blend(ease(in), in, 0.3), 1-peak(in), bluff)
			m.Heights[s.index] = max(float32(sea+product(ground, rise)), above)
		})
	})
}

// Bounds returns a range that holds all that Shape can make of heights within r, in a frame of some Height.
func (c Coast) Bounds(r terrain.Range, height float32) terrain.Range {
	const mostSwell = 1.5 // times the usual depth
	deepest := mostSwell * float32(c.Depth) * max(c.Sea, height/10)
	tallest := max(r.Max-c.Sea+float32(max(float32(c.Peak), 0)*height), 0) + height/12
	return terrain.Range{Min: c.Sea - float32(deepest), Max: c.Sea + tallest}
}
