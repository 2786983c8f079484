"""bubblewrap as an Inspect sandbox provider.

It passes Inspect's `self_check`, except for three checks that need a second user.
"""

import anyio
from inspect_ai.util import (
    SandboxEnvironment,
    SandboxEnvironmentConfigType,
    sandboxenv,
)

from evmassay.sandbox.bubblewrap import Bubblewrap
from evmassay.sandbox.environment import BoxEnvironment
from evmassay.sandbox.spec import BUBBLEWRAP, Spec


@sandboxenv(name=BUBBLEWRAP)
class BubblewrapEnvironment(BoxEnvironment):
    @classmethod
    async def sample_init(
        cls, task_name: str, config: SandboxEnvironmentConfigType | None, metadata: dict[str, str]
    ) -> dict[str, SandboxEnvironment]:
        return {"default": cls(await anyio.to_thread.run_sync(Bubblewrap, Spec()))}
