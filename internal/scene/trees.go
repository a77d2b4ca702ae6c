package scene

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// treeMemos keep what stands on the land.
type treeMemos struct {
	listed landMemo[mgl64.Vec2, *render.Objects]
}

// of returns the trees, rocks and markers of a world, or nil. They read the world for as long as they are drawn.
func (m *treeMemos) of(w *world.World) *render.Objects {
	width, depth := w.Map.Extent()
	extent := mgl64.Vec2{width, depth}
	var objects *render.Objects
	switch forest, isLifeSize := forestOf(w); {
	case isLifeSize:
		objects = m.listed.get(w, step.SpawnChannel, extent, listObjects).WithForest(forest)
	case len(w.Trees)+len(w.Spawns) > 0:
		objects = new(*m.listed.get(w, step.TreeChannel|step.SpawnChannel, extent, listObjects))
	default:
		return nil
	}
	materials := w.Recipe.GroundMaterials()
	objects.LeafColor = materials[material.ForestFloor].Color
	objects.RockColor = materials[material.Rock].Color
	return objects
}

func listObjects(l *step.Land, extent mgl64.Vec2) *render.Objects {
	return render.NewObjects(extent, slices.Concat(l.Trees, l.Spawns))
}

// forestOf returns a world's trees at their true spacing, if it has trees and all are of life size.
func forestOf(w *world.World) (forest render.Forest, ok bool) {
	if w.Woods == nil {
		return forest, false
	}
	forest.Spacing = math.Inf(1)
	for _, s := range w.Recipe.Steps {
		trees, isTrees := s.Op.(*step.Trees)
		if !isTrees || !s.Active() {
			continue
		}
		if !trees.LifeSize {
			return forest, false
		}
		height, spacing := trees.Scale()
		forest.Height = max(forest.Height, height)
		forest.Spacing = min(forest.Spacing, spacing)
	}
	source := &woods{corner: image.Pt(w.Region.X, w.Region.Z)}
	source.land.Take(&w.Land, step.ForestChannels)
	forest.Source = source
	return forest, forest.Height > 0
}

// woods are a render.TreeSource.
type woods struct {
	land step.Land
	// corner is the sample of the whole map at which the land starts.
	corner image.Point
}

func (w *woods) TreesOn(cells image.Rectangle) ([]scatter.Object, error) {
	first := cells.Min.Add(w.corner)
	region := world.Region{X: first.X, Z: first.Y, Cols: cells.Dx() + 1, Rows: cells.Dy() + 1}
	return w.land.TreesIn(context.Background(), region)
}
