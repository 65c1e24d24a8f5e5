package population_test

import (
	"context"
	"fmt"
	"log"

	"weft/compute/population"
	"weft/compute/task"
	"weft/compute/temporal"
)

// In 100 subjects, the 24 edges of region 0 are strong or weak together.
func ExampleAcrossPeople() {
	const subjects, regions = 100, 25
	random := task.Seed(1).Rand()
	connectivity := make([][]float64, subjects)
	for subject := range subjects {
		trait := 0.1 * random.NormFloat64()
		for _, ends := range temporal.Pairs(regions) {
			z := 0.4 + 0.05*random.NormFloat64()
			if ends.I == 0 {
				z += trait
			}
			connectivity[subject] = append(connectivity[subject], z+0.1*float64(subject%5))
		}
	}
	partition, err := population.AcrossPeople(context.Background(), connectivity, nil, population.Options{Gamma: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, h := range partition.Hyperedges {
		fmt.Printf("%d edges, %d at region 0, replication %.1f\n", len(h.Edges), h.Degrees(regions)[0], h.Replication)
	}
	// Output: 24 edges, 24 at region 0, replication 1.0
}
