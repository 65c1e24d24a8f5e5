package workflow

import (
	"math"
	"testing"

	"weft/app/cache"
)

func TestDecideFollowsTheRule(t *testing.T) {
	for _, c := range []struct {
		parts []Score
		want  Verdict
	}{
		{[]Score{{8, 10}}, Holds}, {[]Score{{7, 10}}, Partly}, {[]Score{{3, 10}}, Partly}, {[]Score{{2, 10}}, Fails},
		{[]Score{Once(true)}, Holds}, {[]Score{Once(false)}, Fails},
		{[]Score{{4, 5}, {5, 5}}, Holds}, {[]Score{{0, 5}, {1, 5}}, Fails}, {[]Score{{5, 5}, {0, 5}, {5, 5}}, Partly},
		{nil, Untestable}, {[]Score{{}}, Untestable}, {[]Score{{}, {0, 5}}, Fails},
	} {
		if got := Decide(c.parts...); got != c.want {
			t.Errorf("%v is judged %s, want %s", c.parts, got, c.want)
		}
	}
}

func TestSpanLeavesOutWhatIsUndefined(t *testing.T) {
	for want, sample := range map[string]Sample{"−0.50 to 2.00": {2, math.NaN(), -0.5}, "1.00": {1, 1.001}, "undefined": {math.NaN()}} {
		if got := sample.Span(Hundredths); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAJudgementIsStoredUnderWhatItRead(t *testing.T) {
	size, computed := &Number[int]{Label: Label{Key: "size"}, Default: 1, Max: 9}, 0
	w := (&Workflow{Panels: []*Panel{{Name: "other"}, {Place: Bassett.Fig("2c")}}}).Claiming([]Claim{{PanelID: "bassett-2c",
		Judge: func(r *Run, _ func(Judgement)) (Judgement, error) {
			computed++
			return Decide(Once(size.In(r) == 1)).Because("It is %d.", size.In(r)), nil
		}}})
	larger, _ := Config{}.Set(size, "2")
	store := cache.New(t.TempDir(), "test", cache.Limit)
	for range 2 {
		for want, config := range map[Judgement]Config{{Holds, "It is 1."}: {}, {Fails, "It is 2."}: larger} {
			if got, err := (&Memory{Store: store}).Judge(t.Context(), w.Claims[0], config); got != want || err != nil {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		}
	}
	if computed != 2 || w.Claims[0].Panel != w.Panels[1] {
		t.Errorf("computed %d times, for %+v", computed, w.Claims[0].Panel)
	}
}
