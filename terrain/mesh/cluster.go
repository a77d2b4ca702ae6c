package mesh

import (
	"math"
	"slices"
)

// Clustered returns a mesh of fewer triangles, by Rossignac and Borrel's method: all the vertices in each cube
// of a grid become their mean. The grid has a corner at the origin, and its cubes are side metres wide.
func (mesh *Mesh) Clustered(side float64) *Mesh {
	type cluster struct {
		position, normal, color [3]float64
		count                   float64
	}
	var clusters []cluster
	byCube, clusterOf := map[[3]float64]uint32{}, make([]uint32, len(mesh.Positions))
	for i, position := range mesh.Positions {
		var cube [3]float64
		for axis, metres := range position {
			cube[axis] = math.Floor(float64(metres) / side)
		}
		if _, found := byCube[cube]; !found {
			byCube[cube] = uint32(len(clusters))
			clusters = append(clusters, cluster{})
		}
		clusterOf[i] = byCube[cube]
		c := &clusters[clusterOf[i]]
		c.count++
		for axis := range position {
			c.position[axis] += float64(position[axis])
			c.normal[axis] += float64(mesh.Normals[i][axis])
			if mesh.Colors != nil {
				c.color[axis] += float64(mesh.Colors[i][axis])
			}
		}
	}

	coarse := new(Mesh)
	vertexOf, isAdded := map[uint32]uint32{}, map[[3]uint32]bool{}
	for _, t := range mesh.Triangles {
		t = [3]uint32{clusterOf[t[0]], clusterOf[t[1]], clusterOf[t[2]]}
		first := slices.Index(t[:], slices.Min(t[:]))
		t = [3]uint32{t[first], t[(first+1)%3], t[(first+2)%3]}
		if t[0] == t[1] || t[1] == t[2] || t[2] == t[0] || isAdded[t] {
			continue
		}
		isAdded[t] = true
		for corner, index := range t {
			if _, found := vertexOf[index]; !found {
				vertexOf[index] = uint32(len(coarse.Positions))
				c := &clusters[index]
				coarse.Positions = append(coarse.Positions, mean[float32](c.position, c.count))
				coarse.Normals = append(coarse.Normals, unitOrUp(c.normal[0], c.normal[1], c.normal[2]))
				if mesh.Colors != nil {
					coarse.Colors = append(coarse.Colors, mean[uint8](c.color, c.count))
				}
			}
			t[corner] = vertexOf[index]
		}
		coarse.Triangles = append(coarse.Triangles, t)
	}
	return coarse
}

func mean[T float32 | uint8](sum [3]float64, count float64) [3]T {
	return [3]T{T(sum[0] / count), T(sum[1] / count), T(sum[2] / count)}
}
