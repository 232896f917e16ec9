import dataclasses

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from solitaire_lab.stats import Estimate, Mean, agreement, independent_interval, interval, rates


@pytest.mark.parametrize(("wins", "games"), [(0, 30), (30, 30), (1, 2), (1067, 10**6)])
def test_interval_is_clopper_pearson(wins, games):
    estimate = Estimate(wins, games)
    expected = stats.binomtest(wins, games).proportion_ci()
    assert (estimate.low, estimate.high) == pytest.approx(expected)


def test_interval_holds_at_a_trillion_games():
    estimate = Estimate(10**9, 10**12)
    margin = 1.959964 * (1e-3 * 0.999 / 1e12) ** 0.5
    assert estimate.high - 1e-3 == pytest.approx(margin, rel=1e-3)
    assert 1e-3 - estimate.low == pytest.approx(margin, rel=1e-3)


@pytest.mark.parametrize("rate", [0.001, 0.02, 0.5])
def test_interval_covers(rate):
    wins = np.arange(201)
    low, high = interval(wins, 200)
    assert stats.binom.pmf(wins, 200, rate)[(low <= rate) & (rate <= high)].sum() >= 0.95


def test_how_a_rate_reads():
    assert str(Estimate(1067, 10**6)) == (
        "0.107% (1 in 937), 95% interval 0.100% to 0.113%, 1,067 of 1,000,000 games"
    )
    assert str(Estimate(0, 30)) == "0%, 95% interval 0% to 11.6%, 0 of 30 games"
    assert Estimate(10_666_321, 10**10).headline == "0.10666% (1 in 938)"


def test_mean_is_students_interval():
    sample = [2, 2, 3, 7, 7, 7]
    mean = Mean.of(pd.Series(sample).value_counts())
    assert (mean.low, mean.high) == pytest.approx(
        stats.ttest_1samp(sample, 0).confidence_interval()
    )
    assert str(Mean.of(pd.Series({4: 1}))) == "4.00, 95% interval -inf to inf, 1 game"


def test_a_mean_is_cut_to_what_the_game_allows():
    wide = Mean.of(pd.Series({10: 1, 30: 1}), "Monday")
    assert str(wide.cut_to(2, 52)) == "20.0, 95% interval 2.0 to 52.0, 2 games; Monday"
    assert wide.cut_to(-1000, 1000) == wide
    assert str(Mean.of(pd.Series({4: 1})).cut_to(2, 4)) == "4.00, 95% interval 2.00 to 4.00, 1 game"


def test_results_by_game_are_not_taken_for_counts():
    with pytest.raises(ValueError, match="games by result"):
        Mean.of(pd.Series([2, 9, 5], name="piles").rename_axis("game"))


def test_agreement_allows_for_both_samples():
    _, p = agreement(Estimate(120, 1000), Estimate(450, 5000))
    assert p == pytest.approx(stats.chi2_contingency([[120, 880], [450, 4550]], False).pvalue)


@pytest.mark.parametrize("games", [10**power for power in range(1, 13)])
def test_each_limit_leaves_its_tail(games):
    some = [1, 2, 10, 998, 999, 1000, 1001, 10**4, 10**6, games // 1000, games // 3, games // 2]
    wins = np.array([count for count in some if 0 < count <= games / 2])
    low, high = interval(wins, games)
    assert special.betainc(wins, games - wins + 1, low) == pytest.approx(0.025, abs=1e-6)
    assert special.betainc(wins + 1, games - wins, high) == pytest.approx(0.975, abs=1e-6)
    # With wins and losses exchanged, the limits are mirrored.
    mirrored_low, mirrored_high = interval(games - wins, games)
    assert 1 - mirrored_high == pytest.approx(low, rel=1e-6, abs=1e-15)
    assert 1 - mirrored_low == pytest.approx(high, rel=1e-6, abs=1e-15)


@pytest.mark.parametrize("wins", [999, 1000])
@pytest.mark.parametrize("games", [10**9, 10**12])
def test_rare_wins_have_poissons_limits(wins, games):
    estimate = Estimate(wins, games)
    expected = stats.gamma.ppf([0.025, 0.975], [wins, wins + 1])
    assert [games * estimate.low, games * estimate.high] == pytest.approx(expected, rel=1e-6)


def test_a_thousand_wins_in_a_billion_games():
    assert Estimate(1000, 10**9).interval == "0.000094% to 0.000106%"


def test_a_half_rounds_up():
    assert Estimate(1, 32).headline == "3.13% (1 in 32)"
    assert Estimate(8, 9).headline == "88.9% (1 in 1.13)"
    rate = Estimate(1065, 10**6)  # the float is a hair under 0.1065%
    assert rate.headline.split()[0] == f"{rate:.3%}" == "0.107%"
    assert str(Mean(2.125, 1.5, 2.75, 8)).startswith("2.13,")


def test_estimates_go_into_a_table():
    estimate = Estimate(3, 10)
    [row] = pd.DataFrame([estimate]).itertuples()
    assert (row.wins, row.games, row.rate) == (3, 10, 0.3)
    assert (row.low, row.high) == pytest.approx(stats.binomtest(3, 10).proportion_ci())


def test_an_estimate_is_rebuilt_from_its_fields_and_follows_its_counts():
    estimate = Estimate(6, 27, "Monday")
    assert Estimate(**dataclasses.asdict(estimate)) == estimate
    assert dataclasses.replace(estimate, wins=27).rate == 1


@pytest.mark.parametrize("figure", [Estimate(6, 27, "Monday"), Mean(21.13, 20.96, 21.3, 100)])
def test_a_figure_formats_as_a_number_and_prints_with_its_interval(figure):
    for spec in (".2%", ".3f", ">10.1e", "+,.0f"):
        assert format(figure, spec) == format(figure.value, spec)
    assert f"{figure}" == str(figure) == repr(figure)
    assert "95% interval" in f"{figure}"


GAMES = pd.DataFrame(
    {"piles": [2, 9, 2, 5, 7], "row": [4, 4, 4, 12, 30], "suit": list("SSHHH")},
    index=range(100, 105),
)
WON = GAMES["piles"] <= 2


@pytest.mark.parametrize(
    "won", [WON, WON.to_numpy(), WON.tolist(), WON.astype(object), WON.astype("boolean")]
)
@pytest.mark.parametrize("by", [GAMES["row"], GAMES["row"].to_numpy(), GAMES["row"].tolist()])
def test_rates_are_the_estimates_of_each_group(won, by):
    table = rates(won, by=by)
    expected = pd.DataFrame([Estimate(2, 3), Estimate(0, 1), Estimate(0, 1)]).drop(columns="label")
    assert table.index.tolist() == [4, 12, 30]
    assert table.reset_index(drop=True).equals(expected)


def test_rates_take_any_grouping_and_lose_no_game():
    both = rates(WON, by=[GAMES["row"], GAMES["suit"]])
    assert both.equals(rates(WON, by=GAMES[["row", "suit"]]))
    assert (both.index.names, both.loc[(4, "S"), "rate"]) == (["row", "suit"], 0.5)
    assert rates(WON, by=pd.cut(GAMES["row"], [0, 2, 10, 20]))["games"].tolist() == [3, 1, 1]
    assert rates(WON[::-1], by=GAMES["row"]).equals(rates(WON, by=GAMES["row"]))


@pytest.mark.parametrize(
    ("won", "by", "message"),
    [
        (GAMES["piles"], GAMES["row"], "True or False for each game"),
        (WON * 1, GAMES["row"], "True or False for each game"),
        ([0.0, 1.0], [1, 2], "True or False for each game"),
        (pd.Series([True, None], dtype="boolean"), [1, 2], "True or False for each game"),
        ([True, None], [1, 2], "True or False for each game"),
        (WON, "row", "a group for each of the 5 games, not 'row'"),
        (WON, [1, 2], "a group for each of the 5 games, not 2 groups"),
        (WON, GAMES["row"].reset_index(drop=True), "their indexes differ"),
    ],
)
def test_bad_rates_are_explained(won, by, message):
    with pytest.raises(ValueError, match=message):
        rates(won, by=by)


@pytest.mark.parametrize(("first", "second"), [(0.001, 0.001), (0.01, 0.2), (0.5, 0.5), (0.9, 0.3)])
def test_an_independent_difference_covers(first, second):
    ones, others = [Estimate(n, 20) for n in range(21)], [Estimate(n, 50) for n in range(51)]
    limits = np.array([[independent_interval(a, b) for b in others] for a in ones])
    covers = (limits[..., 0] <= second - first) & (second - first <= limits[..., 1])
    chances = np.outer(
        stats.binom.pmf(range(21), 20, first), stats.binom.pmf(range(51), 50, second)
    )
    assert chances[covers].sum() >= 0.95
