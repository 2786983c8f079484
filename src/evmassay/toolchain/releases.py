"""The solc releases that we can run, and what differs between them."""

Version = tuple[int, ...]

_LAST_PATCH = {4: 26, 5: 17, 6: 12, 7: 6, 8: 39}
# npm never replaces a version, so releases whose first upload was faulty were published again.
_REPUBLISHED = {"0.8.7", "0.8.14", "0.8.23"}

OLDEST = "0.4.11"
"""The first release that speaks standard JSON."""

NOT_ON_NPM = ("0.4.12", "0.8.1")
"""These need a native build: the first was never published, and the second's package holds 0.8.0."""

_EVM_SINCE = {
    **dict.fromkeys(("homestead", "tangerineWhistle", "spuriousDragon", "byzantium"), "0.4.0"),
    "constantinople": "0.4.21",
    "petersburg": "0.5.5",
    "istanbul": "0.5.14",
    "berlin": "0.8.5",
    "london": "0.8.7",
    "paris": "0.8.18",
    "shanghai": "0.8.20",
    "cancun": "0.8.24",
    "prague": "0.8.27",
    "osaka": "0.8.29",
}
FORKS = tuple(_EVM_SINCE)
"""Oldest first, up to the last that our chains run."""

_DEFAULT_EVM_SINCE = {
    "0.4.0": "byzantium",
    "0.5.5": "petersburg",
    "0.5.14": "istanbul",
    "0.8.5": "berlin",
    "0.8.7": "london",
    "0.8.18": "paris",
    "0.8.20": "shanghai",
    "0.8.25": "cancun",
    "0.8.30": "prague",
    "0.8.31": "osaka",
}


def numbers(version: str) -> Version:
    return tuple(int(part) for part in version.split("."))


RELEASES: tuple[str, ...] = tuple(
    version
    for minor, last in _LAST_PATCH.items()
    for version in (f"0.{minor}.{patch}" for patch in range(last + 1))
    if numbers(version) >= numbers(OLDEST) and version not in NOT_ON_NPM
)
"""Oldest first."""


def npm_version(version: str) -> str:
    return f"{version}-fixed" if version in _REPUBLISHED else version


def default_evm_version(version: str) -> str:
    """The compiler's own default target, but no later than the last fork that our chains run."""
    return [fork for since, fork in _DEFAULT_EVM_SINCE.items() if numbers(since) <= numbers(version)][-1]


def supported_evm_version(fork: str, version: str) -> str:
    """This fork or, if the release is too old to know it, the last one that it knows."""
    known = [each for each, since in _EVM_SINCE.items() if numbers(since) <= numbers(version)]
    return known[-1] if fork in _EVM_SINCE and fork not in known else fork
