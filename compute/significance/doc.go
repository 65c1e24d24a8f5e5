// Package significance turns null distributions into p-values, and compares
// groups by permutation, with effect sizes and 95% intervals.
//
// Random draws count the observed value as one of their own, so that p is never
// 0 and a test at level α raises a false alarm with probability at most α
// (Phipson and Smyth 2010). What is undefined is NaN.
package significance
