//go:build unix

package main

// job is a command, whose last argument is its input if it has one.
type job struct {
	set, name, command string
	input              input
}

const (
	numbers     = " --format none"
	components  = "run brain --estimator pearson --nulls 0" + numbers
	communities = components + " --hyperedges communities"
	lastStep    = "run cascades --rules Last --realisations 4 --saturation 1 --checkpoints 1" + numbers
)

// The sets are the jobs that have a peer, all other work, and sizes in steps of ten.
var jobs = []job{
	{"peers", "500 shuffled nulls", "run oscillators --nulls 500 --uncoupled 0 --runs 0" + numbers, nil},
	{"peers", "A scan of 400 regions", components, scan{400, 1200, steady}},
	{"peers", "A scan of 400 regions, strongly correlated", components, scan{400, 1200, strong}},
	{"peers", "100 optimisations and consensus", "run oscillators --nulls 0 --seed 1" + numbers, nil},
	{"peers", "10 pruning repeats of astro-ph", "run survey --library example-astro-ph --repeats 10" + numbers, nil},
	{"peers", "20 million cascades", lastStep + " --cascades 5000000", nil},

	{"width", "Start-up and a small file", "inspect", links{1000}},
	{"width", "Reading a million links", "inspect", links{1_000_000}},
	{"width", "Pearson, 200 regions, 99 nulls of each kind", "run brain --estimator pearson" + numbers, scan{200, 1200, steady}},
	{"width", "Coherence, 200 regions, 99 nulls of each kind", "run brain --tr 2" + numbers, scan{200, 1200, steady}},
	{"width", "Communities of sparse cross-links, 160 regions", communities, scan{160, 1200, strong}},
	{"width", "The sweep of γ", "run oscillators --nulls 0 --runs 0 --panels bassett-s1b", nil},
	{"width", "All oscillator panels", "run oscillators", nil},
	{"width", "All panels of the synthetic cohort", "run brain", nil},
	{"width", "All survey panels, with the models", "run survey", nil},
	{"width", "All cascade panels", "run cascades", nil},
	{"width", "Both papers, with their claims", "reproduce", nil},

	{"scale", "Components, 316 regions", components, scan{316, 1200, steady}},
	{"scale", "Components, 562 regions (10 × the pairs)", components, scan{562, 1200, steady}},
	{"scale", "Components, 1,000 regions (100 ×)", components, scan{1000, 1200, steady}},
	{"scale", "Most pairs cross-linked, 562 regions", components, scan{562, 1200, swinging}},
	{"scale", "Most pairs cross-linked, 1,000 regions (10 ×)", components, scan{1000, 1200, swinging}},
	{"scale", "Communities, 144 regions", communities, scan{144, 1200, swinging}},
	{"scale", "Communities, 256 regions (10 × the pairs)", communities, scan{256, 1200, swinging}},
	{"scale", "A study of 50 scans, with nulls", "run brain --tr 2" + numbers, study{50, scan{112, 1200, steady}}},
	{"scale", "A study of 500 scans, with nulls", "run brain --tr 2" + numbers, study{500, scan{112, 1200, steady}}},
	{"scale", "A million links, one pruning repeat", "run survey --repeats 1" + numbers, links{1_000_000}},
	{"scale", "10 million links, one pruning repeat", "run survey --repeats 1" + numbers, links{10_000_000}},
	{"scale", "4 million cascades on 10,000 links", lastStep + " --repeats 0", links{10_000}},
	{"scale", "4 million cascades on 100,000 links", lastStep + " --repeats 0", links{100_000}},
}
