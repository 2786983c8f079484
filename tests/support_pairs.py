"""Copies of built-in cases, for tests to damage."""

import shutil

from evmassay.bench.corpus.load import BUILT_IN, load_corpus


def copied(folder, name="reentrancy"):
    return shutil.copytree(BUILT_IN / name, folder / name)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def only_entry(folder, variant=None):
    corpus = load_corpus(folder, variant)
    assert corpus.broken == ()
    [entry] = corpus.entries
    return entry
