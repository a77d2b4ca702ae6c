package texture

import (
	"context"
	"image"
	"math"
	"math/rand/v2"

	"terrainview/internal/parallel"
	"terrainview/terrain/material"
)

// SurfaceSide is the pixels along each side of a picture from [Surfaces].
const SurfaceSide = 512

// Canopy is the place among the [Surfaces] of a forest's crowns, which follows those of the [material.Surface] values.
const Canopy = int(material.SnowSurface) + 1

// Surfaces returns a tiling picture of each surface from close by. Red is its height, green and blue are its
// slopes across and down, and alpha is its tone. The mean of each is a half, so that from afar they change nothing.
func Surfaces() []*image.NRGBA {
	makers := [...]func(*relief){
		material.SoilSurface: (*relief).soil, material.GrassSurface: (*relief).grass,
		material.SandSurface: (*relief).sand, material.ScreeSurface: (*relief).scree,
		material.RockSurface: (*relief).rock, material.SnowSurface: (*relief).snow,
		Canopy: (*relief).canopy,
	}
	pictures := make([]*image.NRGBA, len(makers))
	_ = parallel.For(context.Background(), len(makers), 1, func(i, _ int) { // it fails only when cancelled
		r := newRelief(rand.New(rand.NewPCG(uint64(i), 0)))
		makers[i](r)
		pictures[i] = r.picture()
	})
	return pictures
}

// rock is angular blocks, with ever smaller ones on their faces.
func (r *relief) rock() {
	for _, radius := range []float32{56, 26, 12, 5} {
		blocks := newRelief(r.random)
		blocks.heap(lumps{radius: radius, cover: 3.2, length: 1.45, faces: 5, rise: 0.7, sink: 0.45, turn: 0.6})
		for i, height := range blocks.heights {
			r.heights[i] += height
			r.tones[i] += (0.5*blocks.tones[i] + 2.2*height/radius) * (1 + 4/radius)
		}
	}
	r.darkenGaps(2, 9)
}

// scree is stones of all sizes, with shadows between them.
func (r *relief) scree() {
	for i, radius := range []float32{4, 8, 15, 30} {
		cover := []float32{2.5, 1.2, 0.5, 0.12}[i]
		r.heap(lumps{radius: radius, cover: cover, length: 1.4, faces: 5, rise: 1.3, top: 0.5, turn: math.Pi})
	}
	r.darkenGaps(3, 2.5)
}

// soil is clods, and a few pebbles.
func (r *relief) soil() {
	r.heap(lumps{radius: 22, cover: 3, length: 1.3, rise: 0.08, turn: math.Pi})
	for i := range r.tones {
		r.tones[i] = 0.25*r.tones[i] + 0.5*r.random.Float32()
	}
	r.heap(lumps{radius: 4, cover: 0.7, length: 1.3, faces: 5, rise: 0.9, turn: math.Pi})
	r.heap(lumps{radius: 9, cover: 0.05, length: 1.4, faces: 5, rise: 1.2, top: 0.5, turn: math.Pi})
}

// grass is blades in tufts.
func (r *relief) grass() {
	r.heap(lumps{radius: 20, cover: 3, length: 1.2, rise: 0.2, turn: math.Pi})
	blades := newRelief(r.random)
	blades.heap(lumps{radius: 1.6, cover: 2, length: 4, rise: 1, turn: math.Pi})
	for i, height := range blades.heights {
		r.tones[i] = 0.3*r.tones[i] + 0.15*r.heights[i] + 0.7*blades.tones[i] + 0.7*height
		r.heights[i] += height
	}
}

// sand is the wind's ripples, which fork.
func (r *relief) sand() {
	r.heap(lumps{radius: 9, cover: 2.5, length: 9, rise: 0.35, sink: 0.1, turn: 0.16})
	for i, height := range r.heights {
		r.tones[i] = 0.6*height + r.random.Float32()
	}
}

// snow is long, low drifts.
func (r *relief) snow() {
	r.heap(lumps{radius: 26, cover: 4, length: 3, rise: 0.16, sink: 0.1, turn: 0.3})
	r.roughen(0.12)
	copy(r.tones, r.heights)
}

// canopy is crowns. Its tone is one chance number for each.
func (r *relief) canopy() {
	r.heap(lumps{radius: 7, cover: 1.2, length: 1.1, rise: 1, turn: math.Pi})
	r.heap(lumps{radius: 11, cover: 1.1, length: 1.1, rise: 1.1, turn: math.Pi})
	boughs := newRelief(r.random)
	boughs.heap(lumps{radius: 3, cover: 2, length: 1.2, rise: 0.8, turn: math.Pi})
	for i, height := range boughs.heights {
		r.heights[i] += height
	}
}
