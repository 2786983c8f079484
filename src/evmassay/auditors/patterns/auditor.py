"""Runs every detector over every contract in scope.

Each function is read by itself, with its modifiers and internal calls.
"""

from collections.abc import Iterator

from evmassay.auditors.claims import Claim, outcome_of
from evmassay.auditors.patterns.detectors import DETECTORS
from evmassay.auditors.patterns.program import Unreadable, program_of
from evmassay.auditors.patterns.tracer import contract_of
from evmassay.auditors.protocol import Auditor, Job
from evmassay.base.words import explain
from evmassay.findings import Outcome
from evmassay.solidity.project import Artifact, Project
from evmassay.version import __version__


class PatternsAuditor(Auditor):
    async def audit(self, job: Job) -> Outcome:
        scope = job.scope
        claims: list[Claim] = []
        unread = {target.key: "The audit was interrupted." for target in scope.targets}
        faults, interrupted = [], False
        for target in scope.targets:
            try:
                claims += list(_claims(scope.project, target))
                del unread[target.key]
            except Unreadable as error:
                unread[target.key] = str(error)
            except RecursionError:
                unread[target.key] = "Its code is nested too deeply for this auditor to follow."
            except KeyboardInterrupt:
                interrupted = True
                break
            except Exception as error:  # A fault of ours on one contract must not cost the others.
                unread[target.key] = "The auditor failed on it."
                faults.append(f"patterns failed on {target.name}: {explain(error)}")
        analyser = f"patterns {__version__}"
        return outcome_of(analyser, scope, claims, unread, interrupted=interrupted, faults=faults)


def _claims(project: Project, target: Artifact) -> Iterator[Claim]:
    contract = contract_of(program_of(project, target))
    for detector in DETECTORS:
        for hit in (hit for hit in detector.find(contract) if not hit.routine.is_borrowed):
            yield Claim(
                detector=detector.id,
                title=detector.title,
                bug_class=detector.bug_class,
                severity=detector.severity,
                owner=target.key,
                function=hit.function,
                source=hit.routine.source.name,
                line=hit.line,
                reasons=(hit.reason,),
                advice=detector.advice,
            )


AUDITOR = PatternsAuditor
