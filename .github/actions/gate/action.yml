name: lode performance gate
description: >-
  Builds two revisions and fails if the new one is slower. Serves any project that builds a command or
  a benchmark program. Run actions/checkout first. What the checkout lacks is fetched.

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
  args:
    description: Arguments for that program, split and quoted as in a shell. Nothing is expanded.
  harness:
    description: With command that program is timed whole, and with results it prints its own. A Google Benchmark program needs neither.
  cases:
    description: A file of named cases for a command.
  same-output:
    description: Whether a command must write the same output in both revisions, true or false.
  lode:
    description: A lode that is already built. Without it the action builds one.
  threshold:
    description: The smallest change that counts, in percent. The default is 3.
  memory-threshold:
    description: The growth of peak memory that fails a case, in percent. By default none does.
  filter:
    description: A regular expression for the cases to compare; after a '-', for those to leave out.
  allow:
    description: A regular expression for the cases that the new revision may lack, or either may fail to run.
  budget:
    description: Seconds to spend on undecided cases.
  timeout:
    description: Seconds after which a program counts as hung.
  profile:
    description: Seconds to spend on finding a slower case's functions. The default is 5, and 0 spends none.
  junit:
    description: A file to write JUnit XML to.
  metric:
    description: A figure to compare in place of the wall time, such as cpu_time or a counter.
  more-is-better:
    description: Whether more of that figure is better, true or false.
  less-is-better:
    description: Whether less of that figure is better, true or false.
  sequential:
    description: Whether to keep the two programs from ever running at once, true or false.
  layouts:
    description: The most code layouts to confirm a slowdown in. The default is 16.
  keep:
    description: A folder to keep the builds and profiles in.
  comment:
    description: Whether to post the table as one comment on the pull request, which later runs update.
    default: 'false'
  comment-key:
    description: Tells this gate's comment from another's, as in a matrix. The default is the job's id.
  token:
    description: The token that posts the comment. It needs write access to pull requests.
    default: ${{ github.token }}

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
        GATE_HARNESS: ${{ inputs.harness }}
        GATE_CASES: ${{ inputs.cases }}
        GATE_SAME_OUTPUT: ${{ inputs.same-output }}
        GATE_MEMORY_THRESHOLD: ${{ inputs.memory-threshold }}
        GATE_PROFILE: ${{ inputs.profile }}
        GATE_LODE: ${{ inputs.lode }}
        GATE_THRESHOLD: ${{ inputs.threshold }}
        GATE_FILTER: ${{ inputs.filter }}
        GATE_ALLOW: ${{ inputs.allow }}
        GATE_BUDGET: ${{ inputs.budget }}
        GATE_TIMEOUT: ${{ inputs.timeout }}
        GATE_JUNIT: ${{ inputs.junit }}
        GATE_ARGS: ${{ inputs.args }}
        GATE_METRIC: ${{ inputs.metric }}
        GATE_MORE_IS_BETTER: ${{ inputs.more-is-better }}
        GATE_LESS_IS_BETTER: ${{ inputs.less-is-better }}
        GATE_SEQUENTIAL: ${{ inputs.sequential }}
        GATE_LAYOUTS: ${{ inputs.layouts }}
        GATE_KEEP: ${{ inputs.keep }}
        GATE_COMMENT: ${{ inputs.comment }}
    # A step of its own, so that the token is not in the environment of the builds.
    - if: ${{ !cancelled() && inputs.comment == 'true' }}
      shell: bash
      run: '"$GITHUB_ACTION_PATH/comment.sh"'
      env:
        GATE_COMMENT_KEY: ${{ inputs.comment-key }}
        GATE_TOKEN: ${{ inputs.token }}
