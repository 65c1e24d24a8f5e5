package netbuild_test

import (
	"context"
	"fmt"
	"log"

	"weft/compute/note"
	"weft/compute/read/interpret/netbuild"
)

func ExampleList() {
	var notes note.List
	position := func(row int) string { return fmt.Sprint("row ", row+1) }
	list := netbuild.NewList(3, netbuild.Options{}, position, &notes)
	list.Add(0, 0, 1, 2)
	list.Add(1, 0, 1, 3)
	list.Add(2, 1, 1, 9)

	g, err := list.Network(context.Background(), 2, nil, &notes)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.From, g.To, g.Weight)
	for _, n := range notes {
		fmt.Println(n.Text)
	}
	// Output:
	// [0] [1] [5]
	// The network was read as undirected, because no pair of nodes is listed both ways.
	// Added the weight of 1 repeated link to an earlier link between the same nodes.
	// Left out 1 link from a node to itself, starting with row 3.
}
