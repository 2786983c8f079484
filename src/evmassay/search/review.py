"""What a shard has checked, contract by contract."""

from collections.abc import Sequence

from evmassay.search.campaign import Campaign
from evmassay.search.coverage import Coverage
from evmassay.search.events import Checked, Task
from evmassay.search.groups import instances, writers
from evmassay.search.unreached import unreached
from evmassay.solidity.project import Project


def review(
    campaigns: Sequence[Campaign], task: Task, project: Project, coverage: Coverage
) -> dict[str, Checked]:
    keys = (*task.group.targets, *task.group.guests)
    homes = {key: own for key in keys if (own := [c for c in campaigns if instances(c.system, key)])}
    failing = {key: tuple(unreached(own, key, project)) for key, own in homes.items()}
    ran = {each: coverage.replay(each.system, each.stage.draw, each.witnesses) for each in campaigns}
    return {
        key: Checked(
            lines=frozenset().union(
                *(coverage.lines(a) for each in own for a in each.system.artifacts.values() if a.key == key)
            ),
            covered=frozenset().union(*(each.get(key, ()) for each in ran.values())),
            unreached=failing[key],
            attacks=sum(c.attacks for c in own) if any(writers(c.system, key) for c in own) else None,
        )
        for key, own in homes.items()
    }
