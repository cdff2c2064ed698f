import numpy as np
import pytest
from pytest import approx
from scipy import stats

from rimeur.study.estimates import Agreement, Estimate, SignTest, agreement, mean, share, sign_test


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_with_one_judgement_a_stanza_a_share_has_the_exact_binomial_interval(hits):
    estimate = share([[index < hits] for index in range(20)])
    assert estimate.value == hits / 20
    assert estimate.interval == approx(tuple(stats.binomtest(hits, 20).proportion_ci()), abs=0.01)


def test_judges_who_only_echo_each_other_do_not_narrow_an_interval():
    scores = [1, 2, 2, 3, 3, 3, 4, 4, 5, 5]
    assert mean([[score] * 9 for score in scores], 1, 5).interval == approx(
        tuple(stats.ttest_1samp(scores, 0).confidence_interval())
    )
    once, echoed = (share([[score > 2] * judges for score in scores]).interval for judges in [1, 9])
    assert echoed[0] <= once[0] and echoed[1] >= once[1]


def test_stanzas_that_happen_to_average_alike_do_not_close_an_interval():
    margin = stats.t.ppf(0.975, 7) / 4
    assert mean([[2, 4]] * 8, 1, 5).interval == approx((3 - margin, 3 + margin))


def test_intervals_cover_the_truth_when_stanzas_differ():
    random = np.random.default_rng(0)
    covered = []
    for _ in range(400):
        clusters = [random.random(random.integers(1, 9)) < chance for chance in random.beta(0.6, 0.4, 30)]
        covered.append([low < 0.6 < high for low, high in [share(clusters).interval, mean(clusters, 0, 1).interval]])
    assert np.mean(covered, axis=0) == approx([0.96, 0.95], abs=0.03)


def test_an_interval_stays_on_the_scale_and_needs_two_stanzas():
    assert mean([[1], [5]], 1, 5) == Estimate(3, (1, 5))
    assert mean([[1, 2]], 1, 5) == Estimate(1.5, None)
    assert share([[True, False]]) == Estimate(0.5, None)


def test_the_sign_test_counts_stanzas_and_drops_ties():
    votes = [[1, 1, -1]] * 8 + [[-1, 0, 0]] * 2 + [[1, -1, 0]]
    assert sign_test(votes) == SignTest(8, 2, 1, approx(2 * (1 + 10 + 45) / 1024))
    assert sign_test([[0]]) == SignTest(0, 0, 1, 1)


@pytest.mark.parametrize(("ordinal", "alpha"), [(False, 0.743), (True, 0.815)])
def test_alpha_on_krippendorffs_worked_example(ordinal, alpha):
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    found = agreement([list(map(int, unit)) for unit in units], ordinal=ordinal)
    assert found == Agreement(approx(alpha, abs=0.001), approx(43 / 55))


def test_agreement_is_not_claimed_where_it_is_undefined():
    assert agreement([[1], [2]], ordinal=True) is None
    assert agreement([[3, 3], [3, 3]], ordinal=True) == Agreement(None, 1)
