package step

import (
	"context"
	"math"

	"terrainview/noise"
	"terrainview/terrain"
	"terrainview/terrain/dungeon"
	"terrainview/terrain/sculpt"
)

// Island sinks the land toward the map's edge.
type Island struct {
	Strength float64 `key:"island" label:"Sinking" default:"0.9" range:"0..1" help:"How far the land sinks toward the map's edge. At 1 the edge is at height 0."`
	Coast    float64 `key:"island-coast" label:"Size" default:"0.35" range:"0..0.99" help:"Where the land starts to sink, from 0 at the centre to 1 at the edge."`
	Peak     float64 `key:"island-peak" label:"Peak" range:"-2..2" slider:"0..1" unit:"× height" help:"Raises the centre into a cone."`

	Outline   string  `key:"outline" local:"true" refers:"mask" help:"A mask whose edge is the coast: land inside it, and sea outside."`
	Roughness float64 `key:"roughness" local:"true" default:"0.6" range:"0..1" when:"outline" help:"How far coves and headlands stray from the outline. At 0 the coast follows it exactly."`

	Ragged bool               `key:"island-cave" label:"Ragged coast" help:"Gives the island a ragged outline from the cellular automaton that makes caves, in place of a round one."`
	Cells  int                `key:"island-cells" label:"Raggedness" default:"40" range:"8..256" unit:"cells" when:"island-cave" help:"Cells across the automaton's grid. More give a more ragged coast."`
	Rules  dungeon.CaveParams `prefix:"island-" when:"island-cave" advanced:"true"`
}

// Kind implements Op.
func (*Island) Kind() Kind {
	return Kind{
		Name: "island", Title: "Island",
		Summary: "Sinks the land toward the map's edge, so that sea surrounds it.",
	}
}

// Ports implements Op.
func (s *Island) Ports() Ports {
	if s.Strength == 0 {
		return Ports{}
	}
	if s.Outline != "" {
		return Ports{Reads: HeightChannel | SeaChannel, Writes: HeightChannel, Reach: WholeMap}
	}
	return Ports{Reads: HeightChannel, Writes: HeightChannel, NeedsEdges: true}
}

// Run implements Op.
func (s *Island) Run(ctx context.Context, site Site, land *Land) error {
	if s.Outline != "" {
		return s.followOutline(ctx, site, land)
	}
	cols, rows := site.Indices()
	across, down := fromCentre(cols, site.X.Steps), fromCentre(rows, site.Z.Steps)
	outline, err := s.raggedOutline(site)
	if err != nil {
		return err
	}
	strength, coast := float32(s.Strength), float32(s.Coast)
	perCoast, peak := terrain.Inverse(1-s.Coast), float32(s.Peak)*site.Height
	return land.Map.EachRow(ctx, func(z int, row []float32) {
		for x, h := range row {
			distance := float32(math.Sqrt(float64(float32(across[x]*across[x]) + float32(down[z]*down[z]))))
			cone := max(1-distance, 0)
			if outline != nil {
				distance = float32(1 - outline.Surface(float64(across[x]+1)/2, float64(down[z]+1)/2))
			}
			sunk := float32(strength * terrain.Smoothstep(float32((distance-coast)*perCoast)))
			row[x] = (h + float32(peak*cone*cone)) * (1 - sunk)
		}
	})
}

func (s *Island) coast(sea float32) sculpt.Coast {
	return sculpt.Coast{Sea: sea, Depth: s.Strength, Inland: s.Coast, Peak: s.Peak, Roughness: s.Roughness}
}

func (s *Island) followOutline(ctx context.Context, site Site, land *Land) error {
	outline, err := sculpt.NewOutline(ctx, land.Masks[s.Outline], land.Map.Wraps)
	if err == nil && site.isErosionGrid() {
		outline, err = outline.Rounded(ctx)
	}
	if err != nil {
		return err
	}
	land.Survey = outline
	return s.shapeCoast(ctx, site, land)
}

func (s *Island) shapeCoast(ctx context.Context, site Site, land *Land) error {
	return s.coast(land.Levels.Sea).Shape(ctx, land.Map, site.Frame, land.Survey.(*sculpt.Outline))
}

// Refined implements Surveyor.
func (s *Island) Refined() Op {
	return &finishing{Op: s, run: s.shapeCoast, scratch: RasterChannel.SampleBytes()}
}

// Hold implements Holder.
func (s *Island) Hold() Op {
	if s.Outline == "" {
		return nil
	}
	return new(shoreHold)
}

// fromCentre returns the place of each sample, from -1 at one edge of a map of so many cells to 1 at the other.
func fromCentre(samples []int, cells int) []float32 {
	places := make([]float32, len(samples))
	for i, sample := range samples {
		places[i] = float32(float64(2*sample-cells) / float64(cells))
	}
	return places
}

// raggedOutline returns a map of extent 1×1 that runs from 0 at sea to 1 inland, or nil for a round island.
func (s *Island) raggedOutline(site Site) (*terrain.Heightmap, error) {
	if !s.Ragged {
		return nil, nil
	}
	cells := func(tiles float64) int { return s.Cells * int(tiles) / int(max(site.X.Span, site.Z.Span)) }
	return dungeon.IslandMask(s.Rules, cells(site.X.Span), cells(site.Z.Span), noise.SubSeed(site.Seed, outlineStream))
}

// Bounds implements Bounder.
func (s *Island) Bounds(site Site, r terrain.Range) (terrain.Range, error) {
	if s.Outline != "" {
		return s.coast(site.SeaLevel).Bounds(r, site.Height), nil
	}
	peak, kept := float32(float32(s.Peak)*site.Height), float32(1-s.Strength)
	r = r.Union(terrain.Range{Min: r.Min + peak, Max: r.Max + peak})
	return r.Union(terrain.Range{Min: r.Min * kept, Max: r.Max * kept}), nil
}
