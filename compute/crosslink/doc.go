// Package crosslink finds the pairs of edges whose weights rise and fall
// together, and the hyperedges that they form (Bassett et al. 2014, Chaos 24,
// 013112).
//
// Two edges are cross-linked when the Pearson correlation r of their series has
// |r| above a threshold. The E×E matrix of correlations is never stored: every
// result comes from a pair search, [Series.Search], which streams it in tiles. For
// E edges with T time steps each, a pair search takes O(E²T) time and O(ET) memory. A large one
// at a high threshold first clusters the edges, and skips the pairs that a bound rules out.
//
// The cross-links are exactly those that [Series.Correlation] gives in float64,
// whichever kernel runs. Where they are dense, their values come from float32
// products, and each is good to about 1e-7. No result depends on the number of
// workers.
package crosslink
