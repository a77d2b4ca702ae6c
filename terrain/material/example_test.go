package material_test

import (
	"fmt"

	"terrainview/terrain/material"
)

func ExamplePalette_Materials() {
	snow := material.Temperate.Materials()[material.Snow]
	fmt.Println(snow.Name, snow.Color, snow.Roughness)
	// Output:
	// snow [238 241 246] 0.45
}

func ExampleRamp() {
	ramp := material.Ramp{
		{At: 0, Color: material.Color{0, 0, 200}},
		{At: 100, Color: material.Color{200, 200, 200}},
	}
	fmt.Println(ramp.At(25))
	// Output:
	// [50 50 200]
}
