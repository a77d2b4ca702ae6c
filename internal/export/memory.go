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
	// A scene's textures are held as files, and its normal map also as pixels.
	textureBytes, normalMapBytes = 4, 8
)

// writingBytes returns about how much it takes to write the largest tile, beyond its world.
// Files are written a few rows at a time, so only copies of the heights and meshes count.
func (j *Job) writingBytes() int {
	perSample, heightBytes := 0, step.HeightChannel.SampleBytes()
	source := j.recipe.Source()
	hasOutside := source != nil && source.Data().Map.HasOutside()
	isBaked := j.traits.has(staged) && !j.request.VertexColors
	if j.traits.has(cut) && j.products[0].raster == "" {
		if j.tiling.n > 1 && (j.holdsWhole || j.part.Margin > 0) {
			perSample += heightBytes
		}
		// What is outside is changed in a copy.
		if hasOutside {
			perSample += heightBytes
		}
	}
	switch {
	case j.traits.has(scenic):
		perSample += godotBytes(j.recipe)
	case !j.traits.has(meshed):
	case isBaked && j.request.MaxError != nil:
		perSample += adaptiveMeshBytes + textureBytes + normalMapBytes
	case isBaked && !hasOutside: // its grid is written straight from the heights
		perSample += textureBytes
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
