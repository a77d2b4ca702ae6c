// Package view holds cameras, the sun and the wind as plain data and maths.
// It uses no OpenGL, so a recipe can hold them.
package view

import (
	"terrainview/terrain/dungeon"
)

// A Mode is what the land's colour shows.
type Mode uint8

// The view modes.
const (
	Natural Mode = iota
	Height
	Slope
	Flow
	Biome
	Contour
)

// Choices returns the names of the modes.
func (Mode) Choices() []string {
	return []string{"natural", "height", "slope", "flow", "biome", "contour"}
}

// A Quality trades the picture's polish for its speed.
type Quality uint8

// The qualities. Auto leaves the choice to whoever draws.
const (
	Auto Quality = iota
	Low
	Medium
	High
)

// Choices returns the names of the qualities.
func (Quality) Choices() []string { return []string{"auto", "low", "medium", "high"} }

// Settings say how land is shown. None of them changes it.
type Settings struct {
	Mode      Mode `key:"view" group:"Look" help:"What the colours show: natural materials, plain height bands, slope, water flow, biomes or contour lines."`
	Flat      bool `key:"flat" label:"Flat shading" group:"Look" help:"Lights each triangle as a flat facet."`
	Wireframe bool `key:"wireframe" group:"Look" help:"Draws the mesh's triangles over the land."`

	Exaggeration float64 `key:"view-exaggeration" label:"Exaggeration" default:"1" range:"0.1..100" slider:"0.5..20,log" unit:"×" group:"Look" help:"Stretches heights in the view alone. Colours, contours and exported land keep the true ones."`

	Chart Chart `group:"Chart"`

	Cells    bool `key:"show-cells" label:"Show cells" default:"true" group:"Regions" help:"Draws the borders of the regions."`
	Delaunay bool `key:"show-delaunay" label:"Show Delaunay" group:"Regions" help:"Draws the Delaunay edges between the regions' sites."`
	Sites    bool `key:"show-sites" label:"Show sites" default:"true" group:"Regions" help:"Marks the site of each region."`

	Floor   int             `key:"show-floor" label:"Show floor" default:"1" range:"1..20" group:"Dungeon" when:"dungeon" help:"The floor in view, counted from the top."`
	Overlay dungeon.Overlay `key:"overlay" group:"Dungeon" when:"dungeon" help:"Draws the structure behind the dungeon: the BSP tree, the regions, the triangulation or the spanning tree."`

	Sun    Sun     `group:"Sky"`
	Haze   float64 `key:"haze" default:"0.15" range:"0..1" group:"Sky" help:"How much the air veils distant land."`
	Clouds float64 `key:"clouds" range:"0..1" group:"Sky" help:"How much of the sky has drifting clouds."`

	Waves bool    `key:"waves" group:"Motion" help:"Sets the water moving."`
	Grass bool    `key:"grass" group:"Motion" help:"Grows grass blades near the camera, and lets the wind sway them and the trees."`
	Wind  Wind    `group:"Motion"`
	Time  float64 `key:"time" range:"0..1e6" slider:"0..120" unit:"s" group:"Motion" advanced:"true" help:"The moment at which water, grass and clouds start, and at which a picture is taken."`

	Pose    Pose `group:"Camera"`
	Endless bool `key:"endless" group:"Camera" help:"Streams the land around the camera without end, leaving out what needs a whole map."`

	Quality Quality `key:"quality" group:"Speed" help:"Auto follows the measured frame time in the window, and is high for pictures."`
	LOD     bool    `key:"lod" label:"Level of detail" default:"true" group:"Speed" help:"Draws distant land with fewer triangles. Turn it off to compare with the full mesh."`
	Refine  bool    `key:"refine" label:"Refine near the camera" default:"true" group:"Speed" help:"Shows near land as it is at finer resolutions, down to about a metre between samples. It needs lod, and a resolution other than auto. Exports keep the recipe's resolution."`
}

// Refines reports whether near land is shown finer than its map.
func (s Settings) Refines() bool { return s.Refine && s.LOD }

// Animated reports whether the picture changes with time.
func (s Settings) Animated() bool { return s.Waves || s.Grass || s.Clouds > 0 }
