package scatter_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"terrainview/terrain"
	"terrainview/terrain/biome"
	"terrainview/terrain/scatter"
)

func ExampleTrees() {
	// A cone 2 km across and 400 m high.
	m := terrain.NewHeightmap(101, 101, 20, 20)
	for z := range m.Rows {
		for x := range m.Cols {
			m.Row(z)[x] = float32(400 - 8*math.Hypot(float64(x-50), float64(z-50)))
		}
	}
	ctx := context.Background()
	land := biome.NewLand(m, 0, 400, 1)
	biomes, err := biome.Classify(ctx, land, biome.Default())
	if err != nil {
		log.Fatal(err)
	}

	p := scatter.DefaultTrees()
	p.Spacing = new(25.0) // metres
	objects, err := scatter.Trees(ctx, land, biomes, p)
	if err != nil {
		log.Fatal(err)
	}

	counts := map[scatter.Kind]int{}
	for _, o := range objects {
		counts[o.Kind]++
	}
	fmt.Println(counts)
	// Output:
	// map[conifer:434 broadleaf:259 shrub:251 rock:93]
}
