name: preapply
description: Reviews a pull request for Terraform, Terragrunt and CloudFormation mistakes that fail at plan, apply or deploy.
branding:
  icon: check-circle
  color: purple

inputs:
  token:
    description: Reads the repository and posts the review. If it cannot write, the findings become workflow annotations.
    default: ${{ github.token }}
  pull-request:
    description: The number of the pull request to review.
    default: ${{ github.event.pull_request.number }}

# The pull request is read through the API. It is never checked out, and nothing in it is run.
runs:
  using: composite
  steps:
    - name: Build preapply
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --omit=dev --ignore-scripts --no-audit --no-fund
        npm run build
    - name: Review the pull request
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ inputs.pull-request }}
      run: node dist/preapply.js review --pr "$GITHUB_REPOSITORY#$PULL_REQUEST"
