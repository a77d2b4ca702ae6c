package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrainview/render"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// treeMemos keep what stands on the land.
type treeMemos struct {
	listed landMemo[mgl64.Vec2, *render.Objects]
}

// of returns the trees, rocks and markers of a world, or nil.
func (m *treeMemos) of(w *world.World) *render.Objects {
	width, depth := w.Map.Extent()
	return m.listed.get(w, step.TreeChannel|step.SpawnChannel, mgl64.Vec2{width, depth}, objects)
}

func objects(l *step.Land, extent mgl64.Vec2) *render.Objects {
	if len(l.Trees)+len(l.Spawns) == 0 {
		return nil
	}
	return render.NewObjects(extent, slices.Concat(l.Trees, l.Spawns))
}
