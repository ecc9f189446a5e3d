import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wekalike as wk
from wekalike.core import registry

pytestmark = pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)
WORDS = ["--", "-W", "-1", "0", "1e999", "NaN", "", '"', "\\", "'", "first-", "J48", "[", "9" * 30]
schemes = st.deferred(
    lambda: st.sampled_from(
        [each for each in registry.schemes(wk.Scheme) if each.__module__.startswith("wekalike.")]
    )
)


def values(declared):
    if declared.choices is not None:
        return st.sampled_from(list(declared.choices.values()))
    if declared.type is bool:
        return st.booleans()
    if declared.type is int:
        return st.integers(int(declared.min or 0), int(declared.max or 1000))
    if declared.type is float:
        return st.floats(declared.min or 0, declared.max or 1000).map(lambda x: round(x, 3))
    return st.sampled_from(["1-3", "a b", 'say "a"', "it's 5%", "C:\\my data", "a\nb"])


@st.composite
def configured(draw):
    """A scheme with some options changed, alone or nested in a FilteredClassifier in a Vote."""
    scheme_class = draw(schemes)
    scheme = scheme_class()
    plain = [each for each in scheme_class.options() if not (each.style or each.repeated)]
    for declared in draw(st.lists(st.sampled_from(plain), max_size=3)) if plain else []:
        with contextlib.suppress(wk.OptionError):
            changed = scheme.replace(**{declared.name: draw(values(declared))})
            # As in Weka, an option that has no effect beside the others is not printed.
            if all(
                not each.when or each.when(changed) or getattr(changed, each.name) == each.default
                for each in plain
            ):
                scheme = changed
    if isinstance(scheme, wk.Classifier | wk.Filter) and draw(st.booleans()):
        inner = wk.parse("FilteredClassifier").replace(**{scheme.kind: scheme})
        return wk.parse("Vote").replace(classifiers=(inner,))
    return scheme


@seeded
@given(configured())
def test_options_print_and_parse_back(scheme):
    assert wk.parse(str(scheme)) == scheme


@seeded
@given(schemes, st.data())
def test_damaged_options_give_a_scheme_or_our_own_error(scheme_class, data):
    flags = [each.flag for each in scheme_class.options()] or ["-x"]
    pairs = data.draw(
        st.lists(st.tuples(st.sampled_from(flags), st.sampled_from(WORDS)), max_size=2)
    )
    text = " ".join([scheme_class.name, *(word for pair in pairs for word in pair)])
    with contextlib.suppress(wk.OptionError):
        assert str(wk.parse(text)).startswith(scheme_class.name)
