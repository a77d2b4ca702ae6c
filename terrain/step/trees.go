package step

import (
	"context"

	"terrainview/terrain/scatter"
)

// Trees scatters trees, shrubs and rocks.
type Trees struct {
	scatter.TreeParams
	// Unlisted makes only the Woods, and leaves the list of trees empty. It is not a setting.
	Unlisted bool
}

// Kind implements Op.
func (*Trees) Kind() Kind {
	return Kind{
		Name: "trees", Title: "Trees",
		Summary: "Scatters trees, shrubs and rocks, as each biome has them.",
	}
}

// Ports implements Op.
func (*Trees) Ports() Ports {
	return Ports{Reads: groundChannels, Writes: TreeChannel, Reach: WholeMap, Scratch: NoScratch}
}

func (t *Trees) lists(site Site) bool { return !t.Unlisted && !site.IsSurvey }

// Check implements Checker.
func (t *Trees) Check(site Site) error {
	if !t.lists(site) {
		return nil
	}
	return t.TreeParams.Check(site.area())
}

// Resolve implements Resolver.
func (t *Trees) Resolve(site Site) { t.Spacing = new(twoDigits(t.SpacingOn(site.Footprint()))) }

// Bytes implements Sizer.
func (t *Trees) Bytes(site Site) int {
	const woodBytes = 3 << 20
	if !t.lists(site) {
		return woodBytes
	}
	return woodBytes + scatterBytes(site, t.SpacingOn(site.Footprint()))
}

// Run implements Op.
func (t *Trees) Run(ctx context.Context, site Site, land *Land) error {
	land.Survey = hasEdges{}
	return refinedTrees{t}.Run(ctx, site, land)
}

// Refined implements Surveyor.
func (t *Trees) Refined() Op { return &refinedTrees{t} }

type refinedTrees struct{ *Trees }

func (t refinedTrees) Ports() Ports { return withReach(t.Trees.Ports(), 0) }

func (t refinedTrees) Run(ctx context.Context, site Site, land *Land) error {
	woods := &Woods{frame: site.Frame, isEndless: land.Survey == nil}
	land.Woods, land.Trees = woods, nil
	forest, err := scatter.NewForest(ctx, land.ground(wood{}).Land, t.TreeParams)
	if err != nil {
		return err
	}
	woods.list = []wood{{Forest: forest}}
	if t.lists(site) {
		land.Trees, err = forest.List(ctx, land.ground(woods.list[0]))
	}
	return err
}
