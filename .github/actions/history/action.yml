name: lode performance history
description: >-
  Adds one run's results to a branch that holds them all, and draws the page of their history. Run
  actions/checkout first, and give the job write access to contents.

inputs:
  results:
    description: A result file, in any format that lode history reads.
    required: true
  branch:
    description: The branch that holds the runs. It is made if there is none.
    default: performance-history
  page:
    description: The page to write.
    default: performance/index.html
  options:
    description: Options of lode history, such as --threshold 3, split and quoted as in a shell.
  lode:
    description: A lode that is already built. Without it the action builds one.
  token:
    description: The token that pushes, if the checkout kept none. It needs write access to contents.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/history.sh"'
      env:
        HISTORY_RESULTS: ${{ inputs.results }}
        HISTORY_BRANCH: ${{ inputs.branch }}
        HISTORY_PAGE: ${{ inputs.page }}
        HISTORY_OPTIONS: ${{ inputs.options }}
        HISTORY_LODE: ${{ inputs.lode }}
        HISTORY_TOKEN: ${{ inputs.token }}
