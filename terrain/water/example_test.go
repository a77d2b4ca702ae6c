package water_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"

	"terrainview/terrain"
	"terrainview/terrain/water"
)

// valley returns a valley 1 km long that falls to the south, with a hollow in its floor.
func valley() *terrain.Heightmap {
	m := terrain.NewHeightmap(101, 101, 10, 10)
	for z := range m.Rows {
		for x := range m.Cols {
			hollow := max(20-2*math.Hypot(float64(x-50), float64(z-50)), 0)
			m.Row(z)[x] = float32(100 + math.Abs(float64(x-50)) - float64(z)/2 - hollow)
		}
	}
	return m
}

func ExampleRivers() {
	m := valley()
	p := water.Default()
	p.Catchment = 5 // per cent of the map
	fresh, err := water.Rivers(context.Background(), m, p, water.Site{SeaLevel: 0})
	if err != nil {
		log.Fatal(err)
	}

	for _, lake := range fresh.Lakes {
		fmt.Printf("a lake of %.0f m² at %.0f m\n", lake.Area, lake.Level)
	}
	for _, river := range fresh.Rivers {
		fmt.Printf("a river from %.0f m to the %v\n", river.Points[0][1], river.Ends)
	}
	// Output:
	// a lake of 11300 m² at 70 m
	// a river from 69 m to the edge
	// a river from 91 m to the lake
}

func ExampleFlow() {
	m := valley()
	flow, err := water.Flow(context.Background(), m, 0)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Printf("%.2f km² drain through the valley's mouth\n", slices.Max(flow)/1e6)
	// Output:
	// 0.89 km² drain through the valley's mouth
}
