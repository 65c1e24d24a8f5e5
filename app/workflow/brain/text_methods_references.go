package brain

import "weft/app/workflow"

// The works that the methods section cites.
var (
	faskowitz2020 = workflow.Reference{
		Short:   "Faskowitz et al.",
		Authors: "Faskowitz J, Esfahlani FZ, Jo Y, Sporns O, Betzel RF",
		Year:    2020,
		Title: "Edge-centric functional network representations of human cerebral cortex reveal overlapping " +
			"system-level architecture",
		Venue: "Nature Neuroscience",
		Pages: "23, 1644–1654",
	}
	grinsted2004 = workflow.Reference{
		Short:   "Grinsted et al.",
		Authors: "Grinsted A, Moore JC, Jevrejeva S",
		Year:    2004,
		Title:   "Application of the cross wavelet transform and wavelet coherence to geophysical time series",
		Venue:   "Nonlinear Processes in Geophysics",
		Pages:   "11, 561–566",
	}
	welch1967 = workflow.Reference{
		Short:   "Welch",
		Authors: "Welch PD",
		Year:    1967,
		Title: "The use of fast Fourier transform for the estimation of power spectra: a method based on time " +
			"averaging over short, modified periodograms",
		Venue: "IEEE Transactions on Audio and Electroacoustics",
		Pages: "15, 70–73",
	}
	besag1991 = workflow.Reference{
		Short:   "Besag and Clifford",
		Authors: "Besag J, Clifford P",
		Year:    1991,
		Title:   "Sequential Monte Carlo p-values",
		Venue:   "Biometrika",
		Pages:   "78, 301–304",
	}
	bonett2000 = workflow.Reference{
		Short:   "Bonett and Wright",
		Authors: "Bonett DG, Wright TA",
		Year:    2000,
		Title:   "Sample size requirements for estimating Pearson, Kendall and Spearman correlations",
		Venue:   "Psychometrika",
		Pages:   "65, 23–28",
	}
	gu2017 = workflow.Reference{
		Short:   "Gu et al.",
		Authors: "Gu S, Yang M, Medaglia JD, Gur RC, Gur RE, Satterthwaite TD, Bassett DS",
		Year:    2017,
		Title:   "Functional hypergraph uncovers novel covariant structures over neurodevelopment",
		Venue:   "Human Brain Mapping",
		Pages:   "38, 3823–3835",
	}
	davison2015 = workflow.Reference{
		Short:   "Davison et al.",
		Authors: "Davison EN, Schlesinger KJ, Bassett DS, Lynall ME, Miller MB, Grafton ST, Carlson JM",
		Year:    2015,
		Title:   "Brain network adaptability across task states",
		Venue:   "PLoS Computational Biology",
		Pages:   "11, e1004029",
	}
	zalesky2010 = workflow.Reference{
		Short:   "Zalesky et al.",
		Authors: "Zalesky A, Fornito A, Bullmore ET",
		Year:    2010,
		Title:   "Network-based statistic: identifying differences in brain networks",
		Venue:   "NeuroImage",
		Pages:   "53, 1197–1207",
	}
	holm1979 = workflow.Reference{
		Short:   "Holm",
		Authors: "Holm S",
		Year:    1979,
		Title:   "A simple sequentially rejective multiple test procedure",
		Venue:   "Scandinavian Journal of Statistics",
		Pages:   "6, 65–70",
	}
	power2012 = workflow.Reference{
		Short:   "Power et al.",
		Authors: "Power JD, Barnes KA, Snyder AZ, Schlaggar BL, Petersen SE",
		Year:    2012,
		Title: "Spurious but systematic correlations in functional connectivity MRI networks arise from " +
			"subject motion",
		Venue: "NeuroImage",
		Pages: "59, 2142–2154",
	}
	prichard1994 = workflow.Reference{
		Short:   "Prichard and Theiler",
		Authors: "Prichard D, Theiler J",
		Year:    1994,
		Title:   "Generating surrogate data for time series with several simultaneously measured variables",
		Venue:   "Physical Review Letters",
		Pages:   "73, 951–954",
	}
	theiler1992 = workflow.Reference{
		Short:   "Theiler et al.",
		Authors: "Theiler J, Eubank S, Longtin A, Galdrikian B, Farmer JD",
		Year:    1992,
		Title:   "Testing for nonlinearity in time series: the method of surrogate data",
		Venue:   "Physica D",
		Pages:   "58, 77–94",
	}
)
