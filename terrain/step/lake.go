package step

import (
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/water"
)

// Lake decides how much water a hollow holds.
type Lake struct {
	At    *[2]float64 `key:"at" label:"Place" unset:"none" range:"-1e9..1e9" slider:"0..10000" unit:"m" help:"A place in the hollow, east and south of the map's north-west corner."`
	Level *float64    `key:"level" range:"-1e6..1e6" slider:"0..3000" unit:"m" when:"dry=false" help:"The height of the water, which may be below the sea's. It goes no higher than the hollow's rim, and auto is the rim."`
	Dry   bool        `key:"dry" label:"Keep dry" help:"Keeps all lakes out of the hollow, and the sea too."`
}

// Kind implements Op.
func (*Lake) Kind() Kind {
	return Kind{
		Name: "lake", Title: "Lake", Drawn: true,
		Summary: "Fills a hollow with a lake at a level of its own, or keeps it dry.",
	}
}

// Ports implements Op. A lake that may stand below the sea marks the ground.
// On a map that is finer than the erosion grid, it also stops the gullies that would drain it.
func (l *Lake) Ports() Ports {
	if l.At == nil {
		return Ports{}
	}
	ports := new(lakeWater).Ports()
	ports.Writes |= HeightChannel
	return ports
}

// Run implements Op.
func (l *Lake) Run(ctx context.Context, site Site, land *Land) error {
	before, marks := land.Water, land.Map.Marks
	hollow, err := l.fill(ctx, land)
	if err != nil {
		return err
	}
	if l.Dry || l.Level != nil {
		hollow.KeepSeaOut()
	}
	if !site.IsSurvey {
		return nil
	}
	found := land.surveyWater(site, before)
	found.lake = hollow.Fill(nil, l.level(hollow)).Chart(land.Map)
	if !slices.Equal(land.Map.Marks, marks) {
		found.dry = new(*land.Map)
		found.dry.Heights = nil
	}
	return nil
}

// Refined implements Surveyor.
func (l *Lake) Refined() Op { return &finishing{Op: l, run: sealLake} }

// sealLake puts the lake of the erosion grid on a finer map.
func sealLake(ctx context.Context, site Site, land *Land) error {
	found := land.Survey.(*waterSurvey)
	if found.dry != nil {
		land.Map.Marks = withDryMarks(land.Map, site, found.dry)
	}
	if err := found.lake.Seal(ctx, land.canvas(site), land.Water); err != nil {
		return err
	}
	return layChart(ctx, site, land)
}

// withDryMarks returns the marks of m, which covers a site, with Dry where the nearest sample of a whole map has it.
func withDryMarks(m *terrain.Heightmap, site Site, whole *terrain.Heightmap) []terrain.Mark {
	marks := make([]terrain.Mark, len(m.Heights))
	copy(marks, m.Marks)
	east, south := site.Metres()
	coarse := Land{Map: whole}
	for i := range marks {
		if marks[i] == 0 && whole.Marks[coarse.sampleAt(east[i%m.Cols], south[i/m.Cols])] == terrain.Dry {
			marks[i] = terrain.Dry
		}
	}
	return marks
}

func (l *Lake) fill(ctx context.Context, land *Land) (*water.Hollow, error) {
	hollow, err := water.FindHollow(ctx, land.Map, l.At[0], l.At[1], land.Levels.Sea)
	if err != nil {
		return nil, err
	}
	land.Water = hollow.Fill(land.Water, l.level(hollow))
	return hollow, nil
}

// level returns the height that is asked of the water in a hollow, or water.Dry.
func (l *Lake) level(hollow *water.Hollow) float32 {
	switch {
	case l.Dry:
		return water.Dry
	case l.Level != nil:
		return float32(*l.Level)
	}
	return hollow.Rim
}

// Follow implements Follower.
func (l *Lake) Follow() Op { return &lakeWater{*l} }

// lakeWater is Lake without its marks.
type lakeWater struct{ Lake }

func (*lakeWater) Ports() Ports {
	return Ports{
		Reads: HeightChannel | WaterChannel | SeaChannel, Writes: WaterChannel,
		Reach: WholeMap, Overrules: true,
	}
}

// Refined implements Surveyor.
func (l *lakeWater) Refined() Op { return &finishing{Op: l, run: layChart} }

func (l *lakeWater) Run(ctx context.Context, site Site, land *Land) error {
	before := land.Water
	if _, err := l.fill(ctx, land); err != nil {
		return err
	}
	land.surveyWater(site, before)
	return nil
}
