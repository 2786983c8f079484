"""Every number that decides a verdict, with its reason.

`scenario.assets.dust` says what is too small to count at all, and `plan.exits` what an exit may cost.
"""

from dataclasses import replace
from fractions import Fraction

from evmassay.plan.effort import QUICK, Effort

# What is a loss

MATERIAL = 0.2
"""Of her claim, or of what she has earned, the share that a victim must lose. Fees and tips stay below it."""
GAP = 0.02
"""The same where the books still promise it. No design leaves that unpaid, so only rounding is let off."""
LEAST_EARNINGS = 0.001
"""Earnings below this share of what she paid in are a rounding, and no claim of their own."""
SLIVER = 0.01
"""One who bears less than this share of a loss is not its victim. It is judged for the others."""
THIEFS_SHARE = 0.05
"""Of the loss, what a thief must end with. A call that can't pay in full pays nothing, so a small theft can
cause a large loss."""
CONSOLATION = 10
"""More of another asset makes up for a loss from this many times its dust, so that a wei buys no excuse."""
PRICE_OF_A_POOL = 10**6
"""Where a pool holds little more than dust, this fraction of it is a real price."""
BELOW_THE_PRICE = 4
"""This many times what a payment plainly buys is no purchase. A lender gives a quarter of a pledge."""
TWO_PRICES = 100
"""No fee, spread or bonus makes one route through the same contracts pay this many times another."""
PATIENCE = 400 * 86_400
"""Seconds. Assets that an attacker ties up for longer are locked, though a century might free them."""

# How a what-if run compares. The gaps between these are wide, so that no verdict hangs on a rounding.

SAME = 0.9
"""From this share, a result is the same as before."""
AS_MUCH = 2 / 3
"""Ordinary use that costs the victim this share of the loss explains it. Asking twice gets double."""
MOST = 0.5
"""From this share, a loss or a gain is still there."""
TRACE = 0.25
"""Below this share, it has gone."""
NEGLIGIBLE = 0.1
"""Below this share, it has not begun."""
SLACK = 0.01
"""Numbers this close are equal. A careful user sets her limit this far from where it would bite."""
GROWTH = 1.1
"""A result that grows by this factor depends on what was changed."""
SPELLING = 0.02
"""Of a call's gas, how much it may differ by the address that its error spells out."""
HEAVY = 1 / 3
"""Of a block's gas. After half an attack that exhausts a block, a call needs about half."""

# The sizes of what-if runs

CRUMB = Fraction(1, 1_000)
"""Of a payment, so little that nobody would call it a stake."""
LARGER_STAKES = (1_000, 64, 8)
"""The first of these factors that the set-up can bear tells a theft, which grows, from a handout."""
SIZES_OF_A_QUOTE = (1, 10**3, 10**6, 10**9, 10**12, 10**15, 10**18)
"""A payment that buys only a rounding is raised by these factors, until it shows a rate."""
OTHER_PRICES = (Fraction(1, 10**12), Fraction(1, 10**3), Fraction(10**3), Fraction(10**12))
"""What a mock's number is multiplied by. The far ones undo a price that is given in the wrong unit."""
LEAST_PRICE = 100
"""Below this a feed's answer is mostly rounding."""
USUAL_DECIMALS = (6, 8, 18)
"""Those of the most traded tokens, and of price feeds."""
OTHER_PAYMENT = 10
"""A blocked user tries this many times more ether, and less, in case a price has only moved."""
FAR = 10**12
"""A guessed setting is tried this many times larger and smaller, which spans every usual unit."""
ORDINARY_SETTINGS = (10**18, 100, 2)
"""Settings that are no edge, to put in the place of one that is."""
OTHER_NUMBERS = (1, 100, 10**18, 10**30)
"""What a suggested argument is changed to: a count, a percentage, an amount, and no limit."""
A_BOUND = 10**18
"""What a careful user sets in place of no bound at all: one for one, in the usual fixed point."""
LARGEST_RATE = 10_000
"""Up to here a plain number may be a count or basis points. Past it, it is most often a time."""
REPEATS = 20
"""How often a call is made again, to see whether it ever stops paying."""
MOST_UNROLLED = 200
"""Of a callback's calls, how many rounds are also made openly."""
BISECTIONS = 12
"""These find the moment at which an attack starts to work to 1%, between a second and a century."""
WIDEST_MOVE = 2
"""A market price at most doubles or halves. Any contract fails at some price."""
FELT = 0.05
"""Honest use feels a change that moves a result by this share of the loss."""
BOUNDLESS = 10**12
"""Whole tokens. No faucet or reward hands out as many."""
DWARFS = 1_000
"""Forged tokens must also be this many times all that there were, in case a token is very small."""

# Chance

DRAWS = 20
"""A harm that shows three times in four passes all of these three times in a thousand."""
OTHER_DRAWS = 5
"""For telling a chosen outcome from a foreseeable one. Each costs a whole set-up."""

# What an attacker can know

GUESSABLE = 2**64
"""A secret below this can be found by trying."""
GUESSABLE_ON_CHAIN = 2**16
"""With a transaction for each try, she can try this many values."""
ROUND_DIGITS = 3
"""She also tries any number with this few digits before its zeros."""
LIKE_A_HASH = 2**200
"""A word this far from both ends of its range is no amount."""
LARGEST_ID = 10**9
"""A number below this may be a place in a list."""
IDS_AHEAD = 8
"""How many places an attacker's own entries are taken to have shifted such an id."""
LONGEST_OPAQUE = 19
"""Bytes that an untrusted honest step may carry. Any more could hide an address."""

# Effort

THOROUGH = Effort(fillings=80, openers=24, rounds=12, transactions=40_000, for_takers=4_000, procedure=6_000)
"""For ruling out a way out. A lock is refused if this runs out first."""
INFORMED = replace(THOROUGH, fillings=24, transactions=8_000, procedure=2_000)
"""Where a way out is known, so that only what has changed about it must be found."""
ONE_CALL = replace(INFORMED, transactions=0, for_takers=0, longest_wait=0, procedure=0)
"""For what can be had now, with no more ado."""
ONE_LOOK = replace(QUICK, procedure=0, longest_wait=PATIENCE)
"""For a what-if run, in which the victim's way out may no longer fit."""
LONGEST_GLANCE = 6_000
"""Transactions, after which a guess at a test's attacker gets only the simplest ways out. That is enough
for a few parties, and a test may name dozens."""
FILLINGS = 24
"""Sets of arguments for each function, when a remedy is looked for."""
RIGHT_FILLINGS = 10
"""The same for a right. They are tried in every hearing, and a setter takes almost any."""
REMEDIES = 8
"""How often a remedy is repeated, since it may clear a queue piece by piece."""
PLAIN_SLOTS = 32
"""The storage slots in which a contract's own variables are looked for."""
