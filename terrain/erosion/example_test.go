package erosion_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"terrainview/terrain"
	"terrainview/terrain/erosion"
)

func ExampleErode() {
	// A cone 2 km across and 400 m high.
	m := terrain.NewHeightmap(101, 101, 20, 20)
	for z := range m.Rows {
		for x := range m.Cols {
			m.Row(z)[x] = float32(400 - 8*math.Hypot(float64(x-50), float64(z-50)))
		}
	}
	before := m.Clone()

	p := erosion.Default()
	p.Strength = 0.7
	site := erosion.Site{Seed: 1, SeaLevel: 0}
	if err := erosion.Erode(context.Background(), m, p, site); err != nil {
		log.Fatal(err)
	}

	var deepest float32
	for i, h := range m.Heights {
		deepest = max(deepest, before.Heights[i]-h)
	}
	fmt.Printf("the deepest valley is %.0f m deep\n", deepest)
	// Output:
	// the deepest valley is 153 m deep
}
