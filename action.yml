name: evmassay
description: Audit Solidity contracts, and fail the build on a new finding. Each comes with a Foundry test.
branding:
  icon: shield
  color: blue

# An input that is left empty gives no flag, so the project's assay.toml or the default decides.
inputs:
  path:
    description: The .sol files or folders to audit, one on each line.
    default: "."
  budget:
    description: Seconds of search for the whole run.
  calls:
    description: Transactions for each contract, instead of a budget. Such a run repeats exactly.
  fail-on:
    description: The lowest severity that fails the step (low, medium, high or never).
  baseline:
    description: A file of known findings, which don't fail the step.
  changed-since:
    description: Audit only what changed since this commit, which the checkout must hold.
  args:
    description: More arguments for `assay audit`, one on each line, such as --exclude=src/legacy/**.
  out:
    description: The folder for proofs and reports. By default a new one outside the checkout.

outputs:
  status:
    description: The exit status of `assay audit`.
    value: ${{ steps.audit.outputs.status }}
  out:
    description: The folder with the proofs and reports.
    value: ${{ steps.audit.outputs.out }}
  sarif:
    description: The SARIF report. Empty if the audit ended before it had one.
    value: ${{ steps.audit.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: places
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/cache.sh"
    - id: restore
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.places.outputs.key }}
        path: ${{ steps.places.outputs.paths }}
    - id: audit
      shell: bash
      # Inputs travel as variables. Put into the script's text, a branch's name could be a command.
      env:
        ASSAY_CACHE: ${{ steps.places.outputs.cache }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_CALLS: ${{ inputs.calls }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUT: ${{ inputs.out }}
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh"
    # A finding fails the step above. Its report shows that the install is whole.
    - if: ${{ !cancelled() && steps.audit.outputs.sarif && steps.restore.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.places.outputs.key }}
        path: ${{ steps.places.outputs.paths }}
