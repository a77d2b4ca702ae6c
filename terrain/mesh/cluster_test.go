package mesh

import (
	"testing"

	"terrainview/internal/testtool"
	"terrainview/terrain"
)

func TestClusteringKeepsTheShapeInFewerTriangles(t *testing.T) {
	flat, err := Grid(t.Context(), terrain.NewHeightmap(12, 12, 1, 1))
	testtool.Must(t, err)
	flat.Tint([3]uint8{10, 20, 30})
	coarse := flat.Clustered(3)
	low, high := coarse.Bounds()
	if coarse.Size() != GridSize(4, 4) || low != [3]float32{1, 0, 1} || high != [3]float32{10, 0, 10} {
		t.Errorf("got %v from %v to %v", coarse.Size(), low, high)
	}
	for i := range coarse.Triangles {
		if coarse.FaceNormal(i) != coarse.Normals[0] || coarse.Colors[0] != flat.Colors[0] {
			t.Errorf("triangle %d is turned over, or has lost its colour", i)
		}
	}
}
