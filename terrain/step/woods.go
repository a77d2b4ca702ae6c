package step

import (
	"context"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/scatter"
)

// ForestChannels are those that land must have for [Land.TreesIn] and [Land.ForestCover].
const ForestChannels = groundChannels | TreeChannel

// Woods are all the trees of some land at their true spacing, as the means to find them.
type Woods struct {
	frame     terrain.Frame
	isEndless bool
	list      []wood
}

// A wood is what one step has planted.
type wood struct {
	*scatter.Forest
	// where is the step's mask, or nil. The masks of later steps take their places from it.
	where *terrain.Raster
	later []*terrain.Raster
}

// ground returns what one of the land's woods stands on.
func (l *Land) ground(w wood) scatter.Ground {
	g := scatter.Ground{Land: l.habitat(l.Woods.frame), Biomes: l.Biomes.Map}
	g.Endless = l.Woods.isEndless
	g.Allows = func(at *scatter.Place) bool {
		takes := func(weights *terrain.Raster) bool { return isWithin(at, weights) }
		return (w.where == nil || takes(w.where)) && !slices.ContainsFunc(w.later, takes) && !l.Roads.Blocks(at.X, at.Z)
	}
	return g
}

// TreesIn returns all the trees, shrubs and rocks on the cells of a region, at their true spacing. The
// region is in the whole map's samples, and is cut to the land's. Places are in metres from the corner of Map.
// Its time follows the region's area, and it refuses one of over about 4 million places.
// The land must have the ForestChannels. Any number of goroutines may call it.
func (l *Land) TreesIn(ctx context.Context, region terrain.Region) ([]scatter.Object, error) {
	return l.gather(func(w wood) ([]scatter.Object, error) { return w.In(ctx, l.ground(w), region) })
}

// SketchTrees readies the Woods that have been pasted together, and lists a bounded
// number of their trees, in metres from the corner of Map.
func (l *Land) SketchTrees(ctx context.Context) (err error) {
	for i, w := range l.Woods.all() {
		l.Woods.list[i].Forest, err = scatter.NewForest(ctx, l.ground(w).Land, w.Params())
		if err != nil {
			return err
		}
	}
	l.Trees, err = l.gather(func(w wood) ([]scatter.Object, error) { return w.Sketch(ctx, l.ground(w)) })
	return err
}

func (l *Land) gather(find func(wood) ([]scatter.Object, error)) ([]scatter.Object, error) {
	var lists [][]scatter.Object
	for _, w := range l.Woods.all() {
		objects, err := find(w)
		if err != nil {
			return nil, err
		}
		lists = append(lists, objects)
	}
	return slices.Concat(lists...), nil
}

func (w *Woods) all() []wood {
	if w == nil {
		return nil
	}
	return w.list
}

// ForestCover returns the share of the ground that lies under the crowns of trees at each sample, from 0 to 1.
// The sample's biome has their kind, as its Plant. The land must have the ForestChannels.
func (l *Land) ForestCover(ctx context.Context) (*terrain.Raster, error) {
	cover := terrain.NewHeightmap(l.Map.Cols, l.Map.Rows, l.Map.SpacingX, l.Map.SpacingZ)
	return cover, l.addCover(ctx, cover)
}

func fillForest(ctx context.Context, _ Site, land *Land, _ overview) error {
	return land.addCover(ctx, land.Raster)
}

func (l *Land) addCover(ctx context.Context, cover *terrain.Raster) error {
	for _, w := range l.Woods.all() {
		g := l.ground(w)
		err := cover.EachRow(ctx, func(z int, row []float32) {
			for x := range row {
				crowns := w.shareAt(x, z) * w.Cover(&g, x, z)
				if crowns > 0 {
					row[x] = min(row[x]+float32(crowns*(1-l.Roads.Cover(g.Metres(x, z)))), 1)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// shareAt returns the share of the places around a sample that the masks leave to the wood.
func (w *wood) shareAt(x, z int) float32 {
	own, taken := float32(1), float32(0)
	if w.where != nil {
		own = w.where.At(x, z)
	}
	for _, weights := range w.later {
		taken = max(taken, weights.At(x, z))
	}
	return max(own-taken, 0)
}

func treesOf(l *Land) *[]scatter.Object { return &l.Trees }

func limitTrees(ctx context.Context, after, before *Land, weights Weights) error {
	own := after.Woods.list[0]
	own.where = weights.Raster
	list := slices.Clone(before.Woods.all())
	for i, w := range list {
		list[i].later = append(slices.Clip(w.later), weights.Raster)
	}
	list = append(list, own)
	after.Woods.list = list
	return limitObjects(treesOf)(ctx, after, before, weights)
}

func cropTrees(l *Land, f terrain.Frame, part terrain.Region) {
	cropObjects(treesOf)(l, f, part)
	l.Woods = l.Woods.movedTo(frameOf(f, part))
	for _, weights := range l.Woods.masks() {
		*weights = (*weights).Clone() // the world may have it by name too
		f.Crop(*weights, part)
	}
}

// movedTo returns a copy of the woods on another frame, whose masks are still to be replaced.
func (w *Woods) movedTo(f terrain.Frame) *Woods {
	if w == nil {
		return nil
	}
	moved := &Woods{frame: f, isEndless: w.isEndless, list: slices.Clone(w.list)}
	for i := range moved.list {
		moved.list[i].later = slices.Clone(w.list[i].later)
	}
	return moved
}

// masks returns where the woods keep each of theirs.
func (w *Woods) masks() (masks []**terrain.Raster) {
	for i := range w.all() {
		wood := &w.list[i]
		if wood.where != nil {
			masks = append(masks, &wood.where)
		}
		for k := range wood.later {
			masks = append(masks, &wood.later[k])
		}
	}
	return masks
}
