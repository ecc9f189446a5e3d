from wekalike_prism import Prism

import wekalike as wk
from wekalike.testing import check_scheme


def test_it_passes_the_battery():
    check_scheme(Prism)


def test_the_lens_rules_are_those_of_wekas_prism():
    rules = Prism().fit(wk.dataset("contact-lenses")).describe().splitlines()
    assert len(rules) == 9
    assert "If tear-prod-rate = reduced then none" in rules
    assert (
        "If astigmatism = yes and tear-prod-rate = normal and spectacle-prescrip = myope then hard"
        in rules
    )
