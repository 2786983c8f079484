import re

import pytest
from support_pairs import changed_lines, copied, edit, only_entry

from evmassay.bench.corpus.load import CORE, load_corpus
from evmassay.errors import InputError
from evmassay.solidity.syntax import header

WHOLE = load_corpus()
CORPUS = load_corpus(origin=CORE)
PAIRS = [entry for entry in CORPUS.entries if entry.kind == "pair"]
HINTS = re.compile(
    r"\b(bugs?|vulnerab\w*|fix|fixme|patched|exploit\w*|attack\w*|unsafe|insecure|decoy)\b", re.I
)


def sources(half):
    return [text for path, text in half.files.items() if path.endswith(".sol")]


def test_the_core_has_thirty_classes_and_fifteen_decoys():
    assert CORPUS.broken == ()
    assert len({entry.bug_class for entry in PAIRS}) == len(PAIRS) >= 30
    assert len(CORPUS.entries) - len(PAIRS) >= 15
    kinds = [[k for t in sources(e.halves[0]) for k in header(t).kinds.values()] for e in PAIRS]
    assert sum(each.count("contract") > 1 for each in kinds) >= 8
    assert sum("package.json" in entry.halves[0].files for entry in PAIRS) >= 3


def test_the_core_is_the_corpus_of_the_first_release():
    assert len(CORPUS.entries) == 48
    assert CORPUS.digest == "4d849731e27fd6d141692fe5f68c9e242f2fb26cbeb0bd35cb557fcee2572e51"


def test_the_rounds_bring_the_corpus_to_150_pairs_with_small_fixes_and_no_hint():
    assert sum(entry.kind == "pair" for entry in WHOLE.entries) >= 150
    for entry in (each for each in WHOLE.entries if each.origin != CORE):
        assert re.fullmatch(r"round-\d+", entry.origin) and entry.summary, entry.name
        assert 1 <= changed_lines(entry) <= 10, entry.name
        for half in entry.halves:
            assert 60 <= sum(text.count("\n") for text in sources(half)) <= 250, entry.name
            assert not HINTS.findall(" ".join((*half.files, *half.files.values()))), entry.name


def test_an_origin_is_optional_and_no_part_of_the_digest(tmp_path):
    label = copied(tmp_path) / "label.toml"
    usual = load_corpus(tmp_path).digest
    label.write_text(label.read_text().replace('origin = "core"\n', ""))
    assert load_corpus(tmp_path).entries[0].origin == ""
    assert load_corpus(tmp_path).digest == usual


@pytest.mark.parametrize("entry", CORPUS.entries, ids=lambda entry: entry.name)
def test_a_core_case_has_a_real_size_a_small_fix_and_no_hint(entry):
    assert entry.summary and entry.constants
    assert 1 <= changed_lines(entry) <= 4 or entry.kind == "decoy"
    for half in entry.halves:
        assert 60 <= sum(text.count("\n") for text in sources(half)) <= 250
        assert half.files.keys() == entry.halves[0].files.keys()
        assert all(path.endswith(".sol") or path == "package.json" for path in half.files)
        assert not HINTS.findall(" ".join((*half.files, *half.files.values())))


def test_a_fix_may_be_a_folder_of_whole_files(tmp_path):
    folder = copied(tmp_path)
    usual = only_entry(folder)
    usual.halves[1].write(folder / "fixed")
    label = folder / "label.toml"
    label.write_text(re.sub(r"\[\[fix]].*?(?=\[constants)", "", label.read_text(), flags=re.S))
    assert only_entry(folder) == usual
    assert changed_lines(usual) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_give_the_same_digest(tmp_path, encoding):
    folder = copied(tmp_path)
    usual = load_corpus(tmp_path).digest
    for path in folder.iterdir():
        path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    assert load_corpus(tmp_path).digest == usual


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("SessionEscrow.sol", "2 days", "3 days"),
        ("story.assay", "5 ether", "6 ether"),
        ("label.toml", "theft", "lock"),
    ],
)
def test_the_digest_follows_the_content_and_not_the_place(tmp_path, file, old, new):
    first, second = copied(tmp_path / "a"), copied(tmp_path / "b")
    assert load_corpus(first).digest == load_corpus(second.parent).digest
    edit(second / file, old, new)
    assert load_corpus(first).digest != load_corpus(second).digest


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("format = 1", "format = 2", "Upgrade evmassay"),
        ("format = 1", "", "must start with the line `format = 1`"),
        ('kind = "pair"', "kind = pair", "not valid TOML"),
        ("class =", "clas =", "clas is not a known key"),
        ('"theft"', '"robbery"', "harm is wrong"),
        ('harm = "theft"', "", "a pair needs harm and functions"),
        ('kind = "pair"', 'kind = "decoy"', "a decoy has no harm and no fix"),
        ("SessionEscrow.cashOut", "cashOut", 'must be written like "Vault.withdraw"'),
        ('file = "SessionEscrow.sol"', 'file = "../Other.sol"', "which is not a source"),
        ("(bool sent,)", "(bool ok,)", "occurs 0 times"),
        ("[1, 5]", "[5, 1]", "must be [least, most]"),
    ],
)
def test_a_malformed_case_is_named_and_the_others_are_read(tmp_path, old, new, reason):
    edit(copied(tmp_path) / "label.toml", old, new)
    copied(tmp_path / "more", "tx-origin")
    corpus = load_corpus(tmp_path)
    assert [entry.name for entry in corpus.entries] == ["more/tx-origin"]
    [(name, cause)] = corpus.broken
    assert name == "reentrancy" and reason in cause


@pytest.mark.parametrize("missing", ["label.toml", "story.assay", "SessionEscrow.sol"])
def test_a_case_that_lacks_a_file_is_broken_and_not_passed_over(tmp_path, missing):
    (copied(tmp_path) / missing).unlink()
    [(_, cause)] = load_corpus(tmp_path).broken
    assert missing.removeprefix("SessionEscrow") in cause


def test_a_link_does_not_bring_in_a_file_from_elsewhere(tmp_path):
    (tmp_path / "private.json").write_text("{}")
    (copied(tmp_path / "cases") / "package.json").symlink_to(tmp_path / "private.json")
    [(_, cause)] = load_corpus(tmp_path / "cases").broken
    assert "leads out of the case's folder" in cause


@pytest.mark.parametrize(("name", "cause"), [("absent", "does not exist"), ("", "holds no case")])
def test_a_path_with_no_case_is_an_error(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        load_corpus(tmp_path / name)
