import pytest
from format_checks import CHECKED

from propjudge._formats.designs.designer import Designer
from propjudge._formats.designs.starts import known_worst_cases
from propjudge._formats.interpreter import Interpreter
from propjudge._inputs.source import Source
from propjudge._model.slowest import Growth
from propjudge._testdata.slowest.growth import fitted


def designed(text, share=1.0, **options):
    """The input whose fields have these options."""
    interpreter = Interpreter(text)
    designer = Designer(interpreter, None)
    design = {
        t: n for t, names in designer.options.items() for n in names if n == options.get(t.subject)
    }
    assert len(design) == len(options)
    (case,) = interpreter.cases(designer.make(design, share, "seed"))
    return case


@pytest.mark.parametrize("name", CHECKED)
def test_every_option_gives_inputs_that_an_independent_check_accepts(name):
    text, check = CHECKED[name]
    interpreter, source = Interpreter(text), Source(name)
    designer = Designer(interpreter, 12)
    designs = [{}, *known_worst_cases(designer.options)]
    designs += [{trait: option} for trait, names in designer.options.items() for option in names]
    designs += [
        {t: source.choice(names) for t, names in designer.options.items()} for _ in range(9)
    ]
    share = min(1, 20 / interpreter.max_cases)
    made = [designer.make(design, source.choice((share, share / 4)), "seed") for design in designs]
    texts = [case.text for data in made if data for case in interpreter.cases(data)]
    assert texts
    assert [text for text in texts if not check(text)] == []


def test_sizes_keep_their_proportions_at_a_share_of_the_largest():
    text = "n m  with n in 1..10^4, m in 1..2*10^4\na[n]  in 0..9\nb[m]  in 0..9"
    assert designed(text).sizes == {"n": 10_000, "m": 20_000}
    assert designed(text, 1 / 4).sizes == {"n": 2500, "m": 5000}


def test_many_cases_share_the_limit_on_their_sum_evenly():
    text = "t  in 1..100\nrepeat t as cases\n    n  in 1..5000\n    a[n]  in 0..9\nsum of n <= 5000"
    assert designed(text).sizes == {"t": 1, "n": 5000}
    lines = designed(text, cases="as many as can be").text.splitlines()
    assert lines[1::2] == ["50"] * 100


def test_a_grid_whose_area_is_limited_can_be_a_line_or_nearly_square():
    text = "h w  in 1..10^4\nrepeat h\n    row  of [.#], length w\nh*w <= 10^4"
    assert designed(text).sizes == {"h": 10_000, "w": 1}
    assert designed(text, h="near the root of its limit").sizes == {"h": 142, "w": 70}


def test_a_value_that_bounds_labels_scales_like_a_size():
    text = "n q  in 1..1000\nrepeat q\n    u  in 1..n"
    assert designed(text).text.startswith("1000 1000\n")
    assert designed(text, 1 / 2).text.startswith("500 500\n")


def growth(*points, largest=None):
    return fitted(Growth(measure="n", points=points, largest_size=largest), "time")


def test_growth_is_fitted_above_the_cost_of_starting():
    found = growth((1, 0.1), (100, 0.2), (200, 0.5), (400, 1.7), largest=4000)
    assert found.exponent == 2
    assert found.cost_at_largest == pytest.approx(160.1)


def test_a_curve_that_still_steepens_gives_its_last_slope_as_a_lower_bound():
    found = growth((1, 0.02), (100, 0.05), (200, 0.09), (400, 0.23), largest=4000)
    assert found.is_steepening and found.exponent == 1.58


@pytest.mark.parametrize(
    "points",
    [
        [(1, 0.001), (100, 0.002), (200, 0.003), (400, 0.005)],
        [(1, 0.001), (200, 0.5), (400, 1.7)],
        [(1, 0.001), (100, 0.1), (200, 0.2), (400, 1.6)],
        [(1, 0.001), (100, 0.3), (200, 0.2), (400, 0.25)],
    ],
    ids=["lost in noise", "too few", "bent", "flat"],
)
def test_nothing_is_expected_where_the_points_do_not_tell(points):
    found = growth(*points, largest=4000)
    assert (found.exponent, found.cost_at_largest) == (None, None)
