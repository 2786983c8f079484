from collections import Counter

import pytest
from support_quests import problems

from evmassay.errors import InputError
from evmassay.suites.quests.options import QuestOptions


def chosen(seed=0, **options):
    given = QuestOptions.given({name.replace("_", "-"): value for name, value in options.items()})
    return [each.id for each in given.chosen(list(problems().values()), seed)]


def test_a_type_chooses_its_problems():
    assert [len(chosen(type=kind)) for kind in ("atomic", "composite", "all")] == [62, 45, 107]


def test_named_problems_run_in_the_order_given():
    assert chosen(questions=["wbnb_deposit,erc20_burn", "wbnb_deposit"]) == ["wbnb_deposit", "erc20_burn"]


def test_a_sample_is_proportional_and_follows_the_seed():
    sample = chosen(max_questions=20)
    assert Counter(problems()[name].kind for name in sample) == {"atomic": 12, "composite": 8}
    assert sample == chosen(max_questions=20) != chosen(seed=1, max_questions=20)
    assert [len(chosen(max_questions=size)) for size in range(1, 110)] == [*range(1, 108), 107, 107]


def test_indices_count_from_zero_within_the_selection():
    composite = chosen(type="composite")
    assert chosen(type="composite", start_index=43) == composite[43:]
    assert chosen(type="composite", rerun_indices="4, 0") == [composite[0], composite[4]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"questions": ["wbnb_deposti"]}, "Did you mean wbnb_deposit"),
        ({"questions": ["wbnb_deposit"], "type": "composite"}, "None of the chosen problems is composite"),
        ({"start_index": 107}, "--start-index 107 is past the selection"),
        ({"rerun_indices": "1,107"}, "--rerun-indices 107 is past the selection"),
        ({"rerun_indices": "1,x"}, "--rerun-indices must be a whole number, 0 or more, not 'x'"),
        ({"rerun_indices": "1", "start_index": 2}, "before --start-index"),
        ({"max_questions": 0}, "--max-questions must be a whole number, 1 or more"),
    ],
)
def test_a_choice_of_nothing_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        chosen(**options)
