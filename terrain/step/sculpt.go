package step

import (
	"context"

	"terrainview/terrain"
	"terrainview/terrain/sculpt"
)

// Sculpt reshapes the land with brush strokes.
type Sculpt struct {
	Strokes []*sculpt.Stroke `key:"stroke" label:"Strokes" range:"0..50000" help:"The strokes, which are drawn in turn."`
}

// Kind implements Op.
func (*Sculpt) Kind() Kind {
	return Kind{
		Name: "sculpt", Title: "Sculpt", Drawn: true,
		Summary: "Raises, lowers, smooths and flattens the land along brush strokes.",
	}
}

// Ports implements Op.
func (s *Sculpt) Ports() Ports {
	if len(s.Strokes) == 0 {
		return Ports{}
	}
	return Ports{Reads: HeightChannel, Writes: HeightChannel}
}

// Run implements Op.
func (s *Sculpt) Run(ctx context.Context, site Site, land *Land) error {
	return sculpt.Draw(ctx, land.Map, site.Frame, s.Strokes)
}

// Bounds implements Bounder.
func (s *Sculpt) Bounds(_ Site, r terrain.Range) (terrain.Range, error) {
	return sculpt.StrokeBounds(s.Strokes, r), nil
}

// Reach implements Reacher.
func (s *Sculpt) Reach(site Site) int { return sculpt.Reach(site.Frame, s.Strokes) }

// A Reacher is an Op whose reach depends on the site. That of its Ports is added to it.
type Reacher interface {
	// Reach returns how many samples around the site it reads to make all of the site, or WholeMap.
	Reach(Site) int
}
