"""A reader can tell whose result a check refused."""

import pytest

from backport.model.picks import Decline, ResolverName
from backport.text.conflicts import why_unsettled

BROKEN = "the result would have a syntax error"


@pytest.mark.parametrize(
    ("resolver", "reason", "said"),
    [
        (ResolverName.MODEL, BROKEN, f"the model's answer was not used ({BROKEN})"),
        (ResolverName.MODEL, "the model was not sure", "the model was not sure"),
        (ResolverName.POLICY, BROKEN, f"`conflict_paths` was not followed ({BROKEN})"),
        (ResolverName.RULES, BROKEN, BROKEN),
    ],
)
def test_a_reason_names_the_model_or_the_policy(resolver, reason, said):
    assert why_unsettled([Decline(resolver, reason)], "") == f"No resolution is proposed: {said}."
