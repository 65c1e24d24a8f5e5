// Package scan turns the time series of brain regions into a temporal network,
// and makes the surrogate series against which that network is tested.
//
// [Clean] leaves out unusable regions and fills short gaps. A [Method] is fitted
// to the length of a scan as a [Plan], which prepares the signals, cuts them into
// windows and estimates the weight of every pair of regions in each. [Surrogates]
// go through the same plan, and [Plan.Steady] draws those of the stationary test.
// [MotionSpikes] finds the samples that would fool that test, for the plan to censor.
package scan
