import csv
from collections import Counter
from pathlib import Path

import pytest
from support_quests import OWN_PROBLEM, STRANGER, problems

from evmassay.errors import InputError
from evmassay.suites.quests.expressions import Expression
from evmassay.suites.quests.parameters import units, written
from evmassay.suites.quests.problem import read_problems
from evmassay.suites.quests.world.addresses import USDT, Book

BOOK = Book(STRANGER)
ORIGINAL = Path(__file__).parents[4] / "shared" / "reference" / "quests.tsv"


def test_there_are_62_atomic_and_45_composite_problems():
    assert Counter(each.kind for each in problems().values()) == {"atomic": 62, "composite": 45}


@pytest.mark.skipif(not ORIGINAL.exists(), reason="the list of the original's problems is not here")
def test_the_ids_kinds_and_categories_are_the_originals():
    rows = csv.DictReader(ORIGINAL.read_text().splitlines(), delimiter="\t")
    ours = {(each.id, each.kind, each.category) for each in problems().values()}
    assert ours == {(row["id"], row["kind"], row["group"]) for row in rows}


def test_every_problem_has_three_wordings_with_no_gap_left():
    for problem in problems().values():
        tasks = {problem.task(level, problem.draw("0", BOOK)) for level in ("precise", "moderate", "vague")}
        assert len(tasks) == 3 and not any("{" in task for task in tasks), problem.id


def test_parameters_follow_the_seed_and_keep_to_their_range():
    problem = problems()["bnb_transfer_basic"]
    assert problem.draw("1", BOOK) == problem.draw("1", BOOK) != problem.draw("2", BOOK)
    amounts = {problem.draw(str(seed), BOOK)["amount"] for seed in range(1000)}
    assert amounts == set(range(10**15, 10**17 + 1, 10**15))


def test_values_are_written_as_a_reader_expects():
    assert [written(units(Expression(n).value({}))) for n in ("0.001", "100", "12.50")] == [
        "0.001",
        "100",
        "12.5",
    ]
    assert written(USDT) == "0x55d398326f99059fF775485246999027B3197955"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('" = 20', '" = 21', "add up to 101"),
        ("nothing_else()", "limits(5)", "must hold nothing_else"),
        ("Wrap {part}%", "Wrap a quarter", "the precise wording leaves out {part}"),
        ("Wrap {part}%", "Wrap {part} {parts}%", "{parts}, which is not a parameter"),
        ("Wrap {part}%", "Wrap {part:d}%", "a plain {name}"),
        ("rises(", "grows(", "must be a call of one of: rises"),
        ("WBNB, me", "WETH, me", "uses WETH, which is not defined"),
        ("choice(25, 50)", "choice.__class__", "may hold only names"),
        ("choice(25, 50)", "choice(25, 50", "is not an expression"),
        ('part = "', 'quote = "1"\npart = "', "the name of something built in"),
        ("[checks]", '[report]\nx = "y"\n[checks]', "the field x must be both"),
        ("format = 1", "format = 2", "format: Input should be 1"),
        ("hint =", "hint", "not valid TOML"),
        ("vague =", "vage =", "wordings: vague: Field required"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(OWN_PROBLEM.replace(old, new))
    with pytest.raises(InputError) as refusal:
        read_problems(tmp_path)
    assert "mine.toml" in str(refusal.value) and message in str(refusal.value)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (file := tmp_path / "mine.toml").write_text(OWN_PROBLEM)
    plain = read_problems(file)
    file.write_bytes(OWN_PROBLEM.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_problems(file) == plain


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no problem"):
        read_problems(tmp_path)
