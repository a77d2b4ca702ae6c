package water

import (
	"context"

	"terrainview/internal/setting"
	"terrainview/terrain"
	"terrainview/terrain/internal/drainage"
	"terrainview/terrain/internal/grid"
	"terrainview/terrain/internal/num"
)

// A Site is what Rivers needs to know of the world around a map. It is the same
// type as erosion.Site:
//
//	Seed     int64              // varies the meanders
//	SeaLevel float32            // metres; samples no higher are sea; -Inf for no sea
//	Progress func(done float64) // if not nil, is told how much is done, from 0 to 1
type Site = grid.Site

// Rivers finds m's rivers and lakes, and carves the rivers' beds in place.
// If ctx is cancelled, Rivers returns its error and m's heights are unspecified.
// Rivers run on dry ground however low it is, and end where the outside begins.
//
// It refuses, with m unchanged, a setting out of range, a malformed map, and a
// height that is not within ±10⁹ m.
func Rivers(ctx context.Context, m *terrain.Heightmap, p Params, site Site) (*Water, error) {
	return RiversAround(ctx, m, Earlier{}, p, site)
}

// Earlier is what lies on a map before its rivers do. Either may be nil.
type Earlier struct {
	// A basin in which Water has a lake gets one however small it is, and so does not silt up.
	Water *Water
	// Soil is changed as a [Canvas]'s is.
	Soil []float32
}

// RiversAround is Rivers on land that already has some water or soil.
func RiversAround(ctx context.Context, m *terrain.Heightmap, old Earlier, p Params, site Site) (*Water, error) {
	return find(ctx, m, old, p, site, true)
}

// Uncarved is Rivers on land that must stay as it is. Its rivers lie on the ground, and do not meander.
// Old, which may be nil, is the water whose channels the land has.
func Uncarved(ctx context.Context, m *terrain.Heightmap, old *Water, p Params, site Site) (*Water, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	carved := m.Clone()
	water, err := find(ctx, carved, Earlier{Water: old}, p, site, false)
	if err != nil {
		return nil, err
	}
	// With no bed cut for it, a river keeps its depth above the ground.
	for i, surface := range water.Surface {
		if ground, bed := m.Heights[i], carved.Heights[i]; surface > bed && surface <= ground {
			water.Surface[i] = ground + (surface - bed)
		}
	}
	return water, nil
}

// find is RiversAround. Channels are carved only if hasBeds is set.
func find(ctx context.Context, m *terrain.Heightmap, old Earlier, p Params, site Site, hasBeds bool) (*Water, error) {
	if err := setting.Validate(&p); err != nil {
		return nil, err
	}
	streams, heights, err := drainage.Of(ctx, m, site.SeaLevel)
	if err != nil {
		return nil, err
	}
	if err := old.Water.Check(m); err != nil {
		return nil, err
	}
	site.Report(0.5)
	samples := float64(streams.CellsX * streams.CellsZ)
	n := &network{
		Network: streams, heights: heights,
		surface: make([]float32, streams.Size()), roles: make([]role, streams.Size()),
		// On a coarse grid, a few samples would make every slope a river.
		minRiverArea: int32(max(samples*p.Catchment/100, 8)),
		params:       p,
	}
	depressions := n.findDepressions(ctx)
	n.keepLakes(depressions, old.Water, m)
	minDepth := float32(0)
	if !hasBeds && old.Water != nil {
		minDepth = float32(1+p.Banks) * old.Water.Deepest() // the old channels are no lakes
	}
	lakes := n.fillLakes(ctx, depressions, int(samples*p.LeastLake/100), minDepth)
	site.Report(0.75)
	courses := n.trace(ctx)
	n.siltCrossings(ctx, depressions, courses)
	water := &Water{Lakes: lakes}
	if p.HasChannels() {
		s := shaper{network: n, Params: p, m: m, seed: uint64(site.Seed), hasBeds: hasBeds, soil: old.Soil}
		err = s.addChannels(ctx, water, courses)
	} else {
		err = n.addGrooves(ctx, water, m, courses)
	}
	if err != nil {
		return nil, err
	}
	silt := n.silted(m, depressions)
	for i := range water.Rivers {
		water.Rivers[i].silt = silt
	}
	site.Report(1)
	return water, nil
}

// addGrooves cuts the courses into m from sample to sample, and gives the water its rivers and its surface.
func (n *network) addGrooves(ctx context.Context, water *Water, m *terrain.Heightmap, courses []course) error {
	n.carve(ctx, courses)
	m.Heights = n.stored(ctx, m.Heights, n.heights)
	for _, c := range courses {
		if ctx.Err() == nil {
			water.Rivers = append(water.Rivers, n.lines(m, c)...)
		}
	}
	for _, r := range water.Rivers {
		if ctx.Err() == nil {
			n.wetUnder(r)
		}
	}
	water.Surface = n.stored(ctx, nil, n.surface)
	return ctx.Err()
}

// addChannels is addGrooves for smooth lines with banks.
func (s *shaper) addChannels(ctx context.Context, water *Water, courses []course) error {
	m := s.m
	m.Heights = s.stored(ctx, m.Heights, s.heights)
	water.Surface = s.stored(ctx, nil, s.surface)
	s.lakes = water.Chart(m).lakes
	if !s.hasBeds {
		s.Meander = 0
	}
	rivers, oxbows, err := s.shape(ctx, courses)
	if err != nil {
		return err
	}
	water.Rivers, water.Lakes = rivers, append(water.Lakes, oxbows...)
	chart, canvas := water.Chart(m), &Canvas{Map: m, Frame: wholeFrame(m), Sea: s.Sea.Level, Soil: s.soil}
	if s.hasBeds {
		chart.plains, err = findPlains(ctx, m, chart.lines())
		if err != nil {
			return err
		}
		for i := range rivers {
			rivers[i].plains = chart.plains
		}
		if err := chart.Carve(ctx, canvas); err != nil {
			return err
		}
	}
	water.Surface, err = chart.Surface(ctx, canvas)
	return err
}

// stored returns a field of the grid laid out as the map's heights are.
// That is the field itself unless the map wraps, and else to, which is made if it is nil.
func (n *network) stored(ctx context.Context, to, field []float32) []float32 {
	if !n.Wraps {
		return field
	}
	if to == nil {
		to = make([]float32, (n.CellsX+1)*(n.CellsZ+1))
	}
	grid.FillRing(n.Grid, field)
	n.Store(ctx, to, field)
	return to
}

// A role is a set of the parts that a sample plays.
type role uint8

const (
	lake     role = 1 << iota
	shore         // in or beside a lake, which carving would drain
	channel       // on a river's course
	junction      // where one river joins another
)

// A network holds the state of one call of Rivers.
type network struct {
	*drainage.Network
	heights      []float32 // metres, on the grid
	surface      []float32 // of the water, in metres, or Dry
	roles        []role
	minRiverArea int32 // samples drained
	params       Params
}

// width returns the width in metres of the river at a sample.
func (n *network) width(i int32) float32 { return n.widthFor(n.Area[i], 1) }

// widthFor returns a share of the width in metres of a river that drains so many samples.
func (n *network) widthFor(samples int32, share float32) float32 {
	if n.params.Width == nil {
		return num.Mul(float32(n.params.gaugedWidth(float64(samples)*float64(n.DX)*float64(n.DZ))), share)
	}
	scale := num.Mul(float32(*n.params.Width/100), n.Cell())
	return num.Mul(num.Mul(scale, share), num.Sqrt(float32(samples)))
}

// isLand reports whether sample i is neither under the sea nor outside.
func (n *network) isLand(i int) bool { return n.heights[i] > n.Sea.At(i) && !n.Sea.IsOutside(i) }

// lower cuts sample i down to a height, but not so far that the sea would cover it.
func (n *network) lower(i int, height float32) {
	if !n.Sea.IsOutside(i) {
		n.heights[i] = min(n.heights[i], max(height, nextUp(n.Sea.At(i))))
	}
}
