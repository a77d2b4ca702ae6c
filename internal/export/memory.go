package export

import (
	"terrainview/internal/memory"
	"terrainview/terrain/step"
	"terrainview/terrain/world"
)

// The bytes that it takes to write a mesh, for each sample.
const (
	gridMeshBytes = 52
	// Closing a solid takes this more for each vertex, as it copies the mesh to grow it.
	solidBytes = 56
	// Only making an adaptive mesh shows its size. This is the usual.
	adaptiveMeshBytes = 6
)

// writingBytes returns about how much it takes to write the largest tile, beyond its world.
// Files are written a few rows at a time, so only copies of the heights and meshes count.
func (j *Job) writingBytes() int {
	perSample, heightBytes := 0, step.HeightChannel.SampleBytes()
	if j.traits.has(cut) && j.products[0].raster == "" {
		if j.tiling.n > 1 && (j.holdsWhole || j.part.Margin > 0) {
			perSample += heightBytes
		}
		// What is outside is changed in a copy.
		if source := j.recipe.Source(); source != nil && source.Data().Map.HasOutside() {
			perSample += heightBytes
		}
	}
	switch {
	case j.traits.has(scenic):
		perSample += godotBytes(j.recipe)
	case !j.traits.has(meshed):
	case j.request.MaxError != nil && j.traits.has(printed):
		perSample += adaptiveMeshBytes + heightBytes
	case j.request.MaxError != nil:
		perSample += adaptiveMeshBytes
	case j.traits.has(printed):
		perSample += gridMeshBytes + solidBytes + heightBytes
	default:
		perSample += gridMeshBytes
	}
	largest := j.tiling.largest()
	return perSample * largest.Cols * largest.Rows
}

// checkMemory refuses a job whose land, with this footprint, could not be both built and written.
func (j *Job) checkMemory(land world.Footprint) error {
	return memory.Check(max(land.Peak, land.Kept+j.writingBytes()))
}
