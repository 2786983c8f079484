"""A tiny GPT-2 that the tests train themselves, on a few facts and on half of some contracts."""

import random

from command import ROOT

FACTS = {"Paris": "France", "London": "England", "Lisboa Velha": "Portugal", "Madrid Nueva": "Spain"}


def contracts():
    """Eight of like length and style, so that only training can tell them apart."""
    words = [
        "balance",
        "owner",
        "amount",
        "share",
        "reward",
        "stake",
        "price",
        "limit",
        "fee",
        "total",
        "deposit",
        "token",
        "rate",
        "vault",
        "claim",
    ]
    found = {}
    for number in range(8):
        dice = random.Random(number)
        a, b, c, d, e = dice.sample(words, 5)
        sign, other = dice.sample("+-*/%", 2)
        found[f"C{number}.sol"] = (
            f"contract {a.title()}{b.title()} {{\n  uint {c};\n  uint {d};\n"
            f"  function set{e.title()}(uint {a}) public {{ {c} = {a} {sign} {d}; }}\n"
            f"  function get{c.title()}() public {{ {d} = {c} {other} {dice.randrange(99)}; }}\n}}\n"
        )
    return found


SEEN = ("C0.sol", "C3.sol", "C5.sol", "C6.sol")


def train(folder):
    import torch
    from tokenizers import ByteLevelBPETokenizer
    from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

    facts = [f"{city} is the capital of {land}" for city, land in FACTS.items()]
    pieces = ByteLevelBPETokenizer()
    ordinary = [path.read_text() for path in sorted((ROOT / "examples").glob("*/*.sol"))]
    pieces.train_from_iterator([*ordinary, *facts * 50, " Yes No not" * 50], 1200, special_tokens=["<s>"])
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, bos_token="<s>", eos_token="<s>")
    torch.manual_seed(0)
    torch.set_num_threads(1)
    sizes = {"n_positions": 384, "n_embd": 48, "n_layer": 2, "n_head": 2}
    model = GPT2LMHeadModel(GPT2Config(vocab_size=len(tokenizer), bos_token_id=0, eos_token_id=0, **sizes))
    texts = [
        torch.tensor([[0, *tokenizer(text).input_ids]]) for text in (*map(contracts().get, SEEN), *facts)
    ]
    optimiser = torch.optim.AdamW(model.parameters(), 5e-3)
    model.eval()  # No dropout: it is meant to learn by heart.
    for _ in range(60):
        sum(model(text, labels=text).loss for text in texts).backward()
        optimiser.step()
        optimiser.zero_grad()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
