"""From a model's scenario to a verdict: the prover's gates, and then those that only a model needs."""

from dataclasses import dataclass, replace

from evmassay.auditors.agent import own_code
from evmassay.auditors.agent.playing import DRAW, scratch_chain
from evmassay.auditors.agent.rigging import Inquiry
from evmassay.auditors.agent.usage import Usage, usual_way_out
from evmassay.auditors.agent.worlds import completed
from evmassay.proof.case import Case
from evmassay.proof.prover import judge
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario.model import Deploy, Scenario, Steps
from evmassay.scenario.stage import staged
from evmassay.solidity.project import Project
from evmassay.system.model import System


@dataclass(frozen=True)
class Hearing:
    project: Project
    deployment: System
    """With the suggested set-up."""
    trusted: int
    """How many of its steps are ours or the user's."""
    seed: int

    def verdict(self, steps: Steps) -> Proof | Refusal:
        """The set-up must run."""
        try:
            return self._verdict(self.deployment.scenario.with_steps(steps))
        except KeyError as missing:
            # A contract whose deployment has failed has no address for later steps to use.
            name = next((s.name for s in steps if isinstance(s, Deploy) and (s.name,) == missing.args), None)
            if name is None:
                raise
            cure = "Keep the attack out of its constructor"
            return Refusal("completion", f"the deployment of {name} fails, here or in a what-if run. {cure}")

    def _verdict(self, scenario: Scenario) -> Proof | Refusal:
        with scratch_chain(scenario) as scratch:
            if refusal := own_code.forbidden_call(scratch.stage, list(map(scratch.play, scenario.steps))):
                return refusal
        with staged(scenario, DRAW) as stage:
            way_out = usual_way_out(stage, scenario)
        verdict = judge(replace(scenario, way_out=way_out), self.seed)
        if isinstance(verdict, Refusal):
            return verdict
        with staged(verdict.scenario, DRAW) as stage:
            case = Case(stage, stage.mark(), verdict.scenario)
            usage = Usage(case, verdict.harm, scenario.way_out)
            inquiry = Inquiry(case, verdict.harm, usage, self.trusted, self._completed)
            return own_code.hidden(case, verdict.harm) or inquiry.rigged() or verdict

    def _completed(self, scenario: Scenario) -> Scenario:
        return completed(scenario, self.deployment, self.project)
