//go:build unix

package main

// job is a command, whose last argument is its input if it has one.
type job struct {
	set, name, command string
	input              input
}

const (
	numbers     = " --format none"
	verdict     = "run brain --estimator pearson" + numbers
	components  = "run brain --estimator pearson --nulls 0" + numbers
	communities = components + " --hyperedges communities"
	lastStep    = "run cascades --rules Last --realisations 4 --saturation 1 --checkpoints 1" + numbers
)

// The set "peers" has the jobs that other programs can do too, "width" covers all other work,
// and "scale" raises sizes in steps of ten.
var jobs = []job{
	{
		set: "peers", name: "The verdict on 400 regions, without an effect",
		command: verdict,
		input:   scan{regions: 400, samples: 1200, regime: steady},
	},
	{
		set: "peers", name: "The verdict on 400 regions, with an effect",
		command: verdict,
		input:   scan{regions: 400, samples: 1200, regime: coEvolving},
	},
	{
		set: "peers", name: "500 shuffled nulls",
		command: "run oscillators --nulls 500 --uncoupled 0 --runs 0" + numbers,
	},
	{
		set: "peers", name: "A scan of 400 regions",
		command: components,
		input:   scan{regions: 400, samples: 1200, regime: steady},
	},
	{
		set: "peers", name: "A scan of 400 regions, strongly correlated",
		command: components,
		input:   scan{regions: 400, samples: 1200, regime: strong},
	},
	{
		set: "peers", name: "100 optimisations and consensus",
		command: "run oscillators --nulls 0 --seed 1" + numbers,
	},
	{
		set: "peers", name: "10 pruning repeats of astro-ph",
		command: "run survey --library example-astro-ph --repeats 10" + numbers,
	},
	{
		set: "peers", name: "20 million cascades",
		command: lastStep + " --cascades 5000000",
	},

	{
		set: "width", name: "Start-up and a small file",
		command: "inspect",
		input:   links{count: 1000},
	},
	{
		set: "width", name: "Reading a million links",
		command: "inspect",
		input:   links{count: 1_000_000},
	},
	{
		set: "width", name: "All panels of a scan of 400 regions",
		command: "run brain --tr 2",
		input:   scan{regions: 400, samples: 1200, regime: steady},
	},
	{
		set: "width", name: "The verdict on 200 regions, by coherence",
		command: "run brain --tr 2" + numbers,
		input:   scan{regions: 200, samples: 1200, regime: steady},
	},
	{
		set: "width", name: "Communities of sparse cross-links, 160 regions",
		command: communities,
		input:   scan{regions: 160, samples: 1200, regime: strong},
	},
	{
		set: "width", name: "The sweep of γ",
		command: "run oscillators --nulls 0 --runs 0 --panels bassett-s1b",
	},
	{
		set: "width", name: "All oscillator panels",
		command: "run oscillators",
	},
	{
		set: "width", name: "All panels of the synthetic cohort",
		command: "run brain",
	},
	{
		set: "width", name: "All survey panels, with the models",
		command: "run survey",
	},
	{
		set: "width", name: "All survey panels of astro-ph",
		command: "run survey --library example-astro-ph",
	},
	{
		set: "width", name: "All cascade panels",
		command: "run cascades",
	},
	{
		set: "width", name: "Both papers, with their claims",
		command: "reproduce",
	},

	{
		set: "scale", name: "Components, 316 regions",
		command: components,
		input:   scan{regions: 316, samples: 1200, regime: steady},
	},
	{
		set: "scale", name: "Components, 562 regions (10 × the pairs)",
		command: components,
		input:   scan{regions: 562, samples: 1200, regime: steady},
	},
	{
		set: "scale", name: "Components, 1,000 regions (100 ×)",
		command: components,
		input:   scan{regions: 1000, samples: 1200, regime: steady},
	},
	{
		set: "scale", name: "The verdict on 1,000 regions, without an effect",
		command: verdict,
		input:   scan{regions: 1000, samples: 1200, regime: steady},
	},
	{
		set: "scale", name: "Most pairs cross-linked, 562 regions",
		command: components,
		input:   scan{regions: 562, samples: 1200, regime: swinging},
	},
	{
		set: "scale", name: "Most pairs cross-linked, 1,000 regions (10 ×)",
		command: components,
		input:   scan{regions: 1000, samples: 1200, regime: swinging},
	},
	{
		set: "scale", name: "Communities, 144 regions",
		command: communities,
		input:   scan{regions: 144, samples: 1200, regime: swinging},
	},
	{
		set: "scale", name: "Communities, 256 regions (10 × the pairs)",
		command: communities,
		input:   scan{regions: 256, samples: 1200, regime: swinging},
	},
	{
		set: "scale", name: "A study of 50 scans, with nulls",
		command: "run brain --tr 2" + numbers,
		input:   study{scans: 50, each: scan{regions: 112, samples: 1200, regime: steady}},
	},
	{
		set: "scale", name: "A study of 500 scans, with nulls",
		command: "run brain --tr 2" + numbers,
		input:   study{scans: 500, each: scan{regions: 112, samples: 1200, regime: steady}},
	},
	{
		set: "scale", name: "A study of 40 scans of 400 regions, with nulls",
		command: "run brain --tr 2" + numbers,
		input:   study{scans: 40, each: scan{regions: 400, samples: 1200, regime: steady}},
	},
	{
		set: "scale", name: "A recording of 64 channels × 600,000 samples",
		command: "run brain --rate 500 --nulls 0" + numbers,
		input:   scan{regions: 64, samples: 600_000, regime: steady},
	},
	{
		set: "scale", name: "A million links, one pruning repeat",
		command: "run survey --repeats 1" + numbers,
		input:   links{count: 1_000_000},
	},
	{
		set: "scale", name: "10 million links, one pruning repeat",
		command: "run survey --repeats 1" + numbers,
		input:   links{count: 10_000_000},
	},
	{
		set: "scale", name: "4 million cascades on 10,000 links",
		command: lastStep + " --repeats 0",
		input:   links{count: 10_000},
	},
	{
		set: "scale", name: "4 million cascades on 100,000 links",
		command: lastStep + " --repeats 0",
		input:   links{count: 100_000},
	},
}
