package step

import (
	"image"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/material"
	"terrainview/terrain/scatter"
	"terrainview/terrain/sculpt"
)

// BiomeColor returns the colour of the biome at a sample. The land must have Biomes.
func (l *Land) BiomeColor(x, z int) material.Color {
	return l.Biomes.Legend[l.Biomes.Index[z*l.Map.Cols+x]].Color
}

// Crowns returns a function that gives one sample of the [Land.ForestCover], roads aside. It is nil without woods.
func (l *Land) Crowns() func(x, z int) float32 {
	woods := l.Woods.all()
	if len(woods) == 0 {
		return nil
	}
	grounds := make([]scatter.Ground, len(woods))
	for i, w := range woods {
		grounds[i] = l.ground(w)
	}
	return func(x, z int) (share float32) {
		for i := range woods {
			share += float32(woods[i].shareAt(x, z) * woods[i].Cover(&grounds[i], x, z))
		}
		return min(share, 1)
	}
}

// roadBlock is the side of the squares of samples that RoadRows passes over if no road comes near them.
const roadBlock = 8

// RoadRows returns a function that sets the share of road in those of some samples of a frame that
// have any. They are in row z, from column x on. It returns nil for no roads.
func RoadRows(roads *sculpt.Roads, f terrain.Frame) func(cover []float32, x, z int) {
	if roads == nil {
		return nil
	}
	cols, rows := f.Indices()
	near := blocksNear(roads, f, image.Rect(slices.Min(cols), slices.Min(rows), slices.Max(cols)+1, slices.Max(rows)+1))
	return func(cover []float32, x, z int) {
		blocks := near[rows[z]/roadBlock]
		if blocks == nil {
			return
		}
		last, isNear := math.MinInt, false
		for i, col := range cols[x:][:len(cover)] {
			if col/roadBlock != last {
				last = col / roadBlock
				isNear = blocks[last]
			}
			if isNear {
				cover[i] = roads.Cover(float64(col)*f.SpacingX, float64(rows[z])*f.SpacingZ)
			}
		}
	}
}

// blocksNear returns, by row and column, the squares within some samples that a road may touch.
func blocksNear(roads *sculpt.Roads, f terrain.Frame, within image.Rectangle) map[int]map[int]bool {
	near := map[int]map[int]bool{}
	sampleAt := func(p [3]float32) image.Point {
		return image.Pt(int(float64(p[0])/f.SpacingX), int(float64(p[2])/f.SpacingZ))
	}
	for _, road := range roads.List {
		reach := int((float64(road.Width)+max(f.SpacingX, f.SpacingZ))/2/min(f.SpacingX, f.SpacingZ)) + 2
		for i := range len(road.Points) - 1 {
			ends := image.Rectangle{Min: sampleAt(road.Points[i]), Max: sampleAt(road.Points[i+1])}
			box := ends.Canon().Inset(-reach).Intersect(within)
			for z := box.Min.Y / roadBlock; z <= box.Max.Y/roadBlock && !box.Empty(); z++ {
				if near[z] == nil {
					near[z] = map[int]bool{}
				}
				for x := box.Min.X / roadBlock; x <= box.Max.X/roadBlock; x++ {
					near[z][x] = true
				}
			}
		}
	}
	return near
}
