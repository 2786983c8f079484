"""Deploying our stand-ins for outside contracts, with the holders and pools that real ones have."""

from dataclasses import replace
from itertools import combinations

from evmassay.plan import guesses
from evmassay.scenario import codes
from evmassay.scenario.abi import function_from_abi
from evmassay.scenario.assets import APPROVE, TRANSFER, Asset
from evmassay.scenario.expressions import MAX_WORD, ZERO, Expr, Num, Ref, Text, View
from evmassay.scenario.model import Adopt, Call, Code, Deploy
from evmassay.scenario.rewrite import rewrite_expr
from evmassay.system.deploy import outside
from evmassay.system.deploy.site import Site

ONE_OF_A_KIND = (
    codes.STAND_IN_WETH,
    codes.STAND_IN_FEED,
    codes.STAND_IN_ORACLE,
    codes.STAND_IN_SIX_DECIMALS,
    codes.STAND_IN_FACTORY,
    codes.STAND_IN_ROUTER,
    codes.STAND_IN_REGISTRY,
)
DERIVED = (codes.STAND_IN_WETH, codes.STAND_IN_VAULT, codes.STAND_IN_PAIR)
"""Tokens that a contract can get by paying in another asset."""
PAR = Num(10**8)
"""The feed's price. Any other would be as much of a guess, and this one keeps usual amounts within stocks."""

MOST_TOKENS = 3
_MINTED = 10**30
_BACKED = 10**24
"""Of what must be paid for. These amounts have no unit, since the prover can't raise what backs them."""
_AN_NFT = 1_000
"""Its worth in whole tokens."""
_MOST_POOLED = 3
_SPARE = "?"
_ADD = "addLiquidity(address,address,uint256,uint256,uint256,uint256,address,uint256)"
_ADD_ETHER = "addLiquidityETH(address,uint256,uint256,uint256,address,uint256)"


def provide(site: Site, kind: str, holder: str = "", most: int = 1, settings: tuple[Expr, ...] = ()) -> str:
    """One stand-in for each variable that holds one, up to `most` of a kind."""
    key = f"{kind}/{holder.lower()}"
    if key not in site.provided:
        same_kind = _of_kind(site, kind)
        # A token that was made for a vault or a pair is the one that the next parameter means.
        if spare := next((each for each in site.provided if each.startswith(f"{kind}/{_SPARE}")), None):
            site.provided[key] = site.provided.pop(spare)
        elif len(same_kind) >= (1 if kind in ONE_OF_A_KIND else most) and kind != codes.STAND_IN_OUTSIDE:
            return same_kind[0]
        else:
            site.provided[key] = _deploy(site, kind, holder, settings)
    return site.provided[key]


def name_for(site: Site, kind: str, holder: str) -> str:
    is_a_token = guesses.says(holder, "token asset coin nft collection usdc usdt dai")
    if (is_a_token or kind == codes.STAND_IN_OUTSIDE) and 0 < len(holder) < 24:
        return site.fresh_name(holder)
    return site.fresh_name("usdc" if kind == codes.STAND_IN_SIX_DECIMALS else kind.removeprefix("StandIn"))


def _of_kind(site: Site, kind: str) -> list[str]:
    return [name for name, code in site.contracts.items() if code.name == kind]


def _deploy(site: Site, kind: str, holder: str, settings: tuple[Expr, ...] = ()) -> str:
    def with_a_token(expr: Expr) -> Expr:
        return (
            Ref(provide(site, codes.STAND_IN_TOKEN, expr.value, MOST_TOKENS))
            if isinstance(expr, Text)
            else expr
        )

    if kind == codes.STAND_IN_ORACLE:
        settings = _for_collections(site, settings)
    arguments = (*_arguments(site, kind), *(rewrite_expr(each, with_a_token) for each in settings))
    name, code = name_for(site, kind, holder), codes.built_in(kind)
    if kind == codes.STAND_IN_OUTSIDE:
        code = _with_claims(site, site.stage.codes.get(kind, code), arguments)
    site.stage.codes[kind] = code
    if kind == codes.STAND_IN_PAIR:
        factory = provide(site, codes.STAND_IN_FACTORY)
        site.add(Call(site.deployer, factory, "createPair(address,address)", arguments))
        site.add(Adopt(name, kind, View(factory, "getPair(address,address)", arguments)))
    else:
        site.add(Deploy(site.deployer, name, kind, arguments))
    site.register(name, code)
    return name


def _for_collections(site: Site, settings: tuple[Expr, ...]) -> tuple[Expr, ...]:
    """An oracle's, where it prices NFTs. A loan against one that is worth a single token would be a crumb."""
    unit, *rest = settings
    prices_nfts = _of_kind(site, codes.STAND_IN_NFT) and len(_tradable(site)) == 1
    return (Num(unit.value * _AN_NFT), *rest) if prices_nfts and isinstance(unit, Num) else settings


def _with_claims(site: Site, code: Code, settings: tuple[Expr, ...]) -> Code:
    """Its `fallback` serves every function. Those that anybody might call are listed by their names."""
    entries = (e for each in site.needs.project.artifacts for e in each.abi if e["type"] == "function")
    claims = (f for f in map(function_from_abi, entries) if outside.pays_rewards(settings, f))
    return replace(code, functions=tuple({f.signature: f for f in (*claims, *code.functions)}.values()))


def _arguments(site: Site, kind: str) -> tuple[Expr, ...]:
    match kind:
        case codes.STAND_IN_ROUTER:
            return Ref(provide(site, codes.STAND_IN_FACTORY)), Ref(provide(site, codes.STAND_IN_WETH))
        case codes.STAND_IN_VAULT:
            return _tokens(site, 1)
        case codes.STAND_IN_PAIR:
            # Each pair needs a token that the one before it has not.
            return _tokens(site, 2 + len(_of_kind(site, kind)))[-2:]
        case codes.STAND_IN_FEED:
            return Ref(next((asset.name for asset in _tradable(site)), site.deployer)), PAR
        case codes.STAND_IN_ORACLE:
            # Its address is mostly given right after that of the token which it prices.
            return _tokens(site, max(len(_tradable(site)), 1))[-1:]
    return ()


def _tradable(site: Site) -> list[Asset]:
    other = (codes.STAND_IN_ISSUED, codes.STAND_IN_PAIR, codes.STAND_IN_VAULT, codes.STAND_IN_MULTI_TOKEN)
    return [a for a in site.stage.assets[1:] if not a.is_nft and site.contracts[a.name].name not in other]


def _tokens(site: Site, count: int) -> tuple[Expr, ...]:
    for _ in range(count - len(_tradable(site))):
        name = _deploy(site, codes.STAND_IN_TOKEN, "")
        site.provided[f"{codes.STAND_IN_TOKEN}/{_SPARE}{name}"] = name
    return tuple(Ref(asset.name) for asset in _tradable(site)[:count])


def fund(site: Site, asset: Asset) -> None:
    """Give every actor the same amount of a fungible stand-in."""
    name, deployer, kind = asset.name, site.deployer, site.contracts[asset.name].name
    actors = [Ref(actor) for actor in site.stage.actors]
    if kind == codes.STAND_IN_ISSUED:
        appointments = (Call(deployer, name, "appoint(address)", (Ref(each),)) for each in site.stage.audited)
        site.add(*(call for call in appointments if call not in site.setup))
    elif kind == codes.STAND_IN_WETH:
        site.add(*(Call(deployer, name, "depositTo(address)", (to,), Num(_BACKED)) for to in actors))
    elif kind == codes.STAND_IN_VAULT:
        for token in _held_by(site, name, "asset()"):
            amount = _spare(site, token)
            deposits = (Call(deployer, name, "deposit(uint256,address)", (amount, to)) for to in actors)
            site.add(*_approval(site, token, name), *deposits if amount.value else ())
    elif kind == codes.STAND_IN_PAIR:
        tokens = _held_by(site, name, "token0()", "token1()")
        pushes = (Call(deployer, token.name, TRANSFER, (Ref(name), _spare(site, token))) for token in tokens)
        if site.add(*pushes, Call(deployer, name, "mint(address)", (Ref(deployer),), joined=True)):
            share = _spare(site, asset)
            site.add(*(Call(deployer, name, TRANSFER, (to, share)) for to in actors if to.name != deployer))
    else:
        site.add(*(Call(deployer, name, "mint(address,uint256)", (to, Num(_MINTED, name))) for to in actors))


def _held_by(site: Site, contract: str, *getters: str) -> list[Asset]:
    addresses = {site.stage.maybe(View(contract, getter)) for getter in getters}
    return [asset for asset in site.stage.assets[1:] if site.stage.addresses[asset.name] in addresses]


def _spare(site: Site, asset: Asset) -> Num:
    """A round part of the deployer's tokens, small enough to be spent ten times."""
    held = site.stage.maybe(asset.held_by(site.deployer)) or 0
    # As many whole units of each, so that a pool agrees with a feed.
    return Num(min(10 ** (len(str(held)) - 2), _BACKED * asset.whole // 10**18) if held >= 100 else 0)


def _approval(site: Site, token: Asset, spender: str) -> list[Call]:
    call = Call(site.deployer, token.name, APPROVE, (Ref(spender), Num(MAX_WORD)))
    return [call] * (call not in site.setup)


def introduce_tokens(site: Site) -> None:
    """An outside contract that keeps assets must know which tokens there are."""
    for deploy in [step for step in site.setup if isinstance(step, Deploy)]:
        if deploy.code == codes.STAND_IN_OUTSIDE and outside.keeps_assets(deploy.arguments):
            calls = (Call(site.deployer, deploy.name, outside.KNOWS, (Ref(a.name),)) for a in _tradable(site))
            site.add(*(call for call in calls if call not in site.setup))


def fill_pools(site: Site) -> None:
    """The exchange, if there is one, gets a pool of each token with ether and with each other token."""
    for router in _of_kind(site, codes.STAND_IN_ROUTER):
        tokens = [a for a in _tradable(site) if site.contracts[a.name].name != codes.STAND_IN_WETH]
        for pool in (*combinations(tokens[:_MOST_POOLED], 1), *combinations(tokens[:_MOST_POOLED], 2)):
            key = "pool/" + "/".join(token.name for token in pool)
            arguments: tuple[Expr, ...] = (
                *(Ref(token.name) for token in pool),
                *(_spare(site, token) for token in pool),
                *(ZERO, ZERO, Ref(site.deployer), Num(MAX_WORD)),
            )
            function, value = (_ADD_ETHER, Num(_BACKED)) if len(pool) == 1 else (_ADD, ZERO)
            approvals = (call for token in pool for call in _approval(site, token, router))
            adding = Call(site.deployer, router, function, arguments, value)
            if key not in site.provided and site.add(*approvals, adding):
                site.provided[key] = router
