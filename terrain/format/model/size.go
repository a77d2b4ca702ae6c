// Package model writes meshes as GLB, OBJ and STL files.
package model

import (
	"fmt"
	"math"
	"strings"

	"terrainview/terrain/mesh"
)

// maxMeshBytes is all that a GLB's header can count, and more than other programs open in any format.
const maxMeshBytes = math.MaxUint32

// A cost is the bytes for a coloured vertex and for a triangle.
type cost struct{ vertex, triangle int }

func (c cost) of(size mesh.Size) int { return size.Vertices*c.vertex + size.Triangles*c.triangle }

// meshBytes gives each format's cost. That of OBJ is typical.
var meshBytes = map[string]cost{
	".glb": {vertex: 32, triangle: 12},
	".obj": {vertex: 80, triangle: 56},
	".stl": {triangle: stlTriangleBytes},
}

// CheckSize says whether a mesh fits a .glb, .obj or .stl file, as named by
// its extension. With mesh.GridSize, it answers before the mesh is built.
func CheckSize(extension string, size mesh.Size) error {
	each, ok := meshBytes[strings.ToLower(extension)]
	if !ok {
		return fmt.Errorf("%q is not a mesh format: use .glb, .obj or .stl", extension)
	}
	return checkMeshBytes(extension, each.of(size))
}

// GLBBytes returns how much of a .glb a mesh with colours takes.
func GLBBytes(size mesh.Size) int { return meshBytes[".glb"].of(size) }

func checkMeshBytes(extension string, bytes int) error {
	if bytes > maxMeshBytes {
		return fmt.Errorf("the mesh would take %.1f GiB as %s, and the most is 4 GiB: "+
			"use an adaptive model, fewer samples or tiles", float64(bytes)/(1<<30), extension)
	}
	return nil
}
