name: lode performance gate
description: >-
  Builds two revisions and fails if the new one is slower. Serves any project that has a Google
  Benchmark program. Run actions/checkout first; a shallow checkout is enough.

inputs:
  base:
    description: The revision to compare with. On a pull request, the commit that it is merged onto.
    default: ${{ github.event_name == 'pull_request' && format('{0}^', github.sha) || github.event.merge_group.base_sha || github.event.before }}
  new:
    description: The revision to judge.
    default: HEAD
  build:
    description: A shell command that builds a revision, run at its root. The default builds lode.
  benchmark:
    description: The program that the command builds, from that root.
  lode:
    description: A lode that is already built. Without it the action builds one.
  threshold:
    description: The smallest change that counts, in percent. The default is 3.
  filter:
    description: A regular expression for the cases to compare; after a '-', for those to leave out.
  allow:
    description: A regular expression for the cases that the new revision may lack or fail to run.
  budget:
    description: Seconds to spend on undecided cases.
  timeout:
    description: Seconds after which a program counts as hung.
  junit:
    description: A file to write JUnit XML to.

outputs:
  outcome:
    description: pass, fail, inconclusive or error
    value: ${{ steps.gate.outputs.outcome }}

runs:
  using: composite
  steps:
    # Inputs travel in the environment, so that a branch's name can never run as a command.
    - id: gate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/gate.sh"'
      env:
        GATE_BASE: ${{ inputs.base }}
        GATE_NEW: ${{ inputs.new }}
        GATE_BUILD: ${{ inputs.build }}
        GATE_BENCHMARK: ${{ inputs.benchmark }}
        GATE_LODE: ${{ inputs.lode }}
        GATE_THRESHOLD: ${{ inputs.threshold }}
        GATE_FILTER: ${{ inputs.filter }}
        GATE_ALLOW: ${{ inputs.allow }}
        GATE_BUDGET: ${{ inputs.budget }}
        GATE_TIMEOUT: ${{ inputs.timeout }}
        GATE_JUNIT: ${{ inputs.junit }}
