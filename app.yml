# The manifest from which `npm start` registers the GitHub App. Changing it later does not change an App that exists.

name: preapply
description: Finds and fixes the Terraform, Terragrunt and CloudFormation mistakes that pass validation and then fail.
# The home page that GitHub requires of an App. Put your own here, or change it later in the App's settings.
url: https://github.com/settings/apps
# Only the account that owns the App can install it.
public: false

default_events:
  # A pull request is opened, closed, reopened, pushed to, marked ready for review or given another base branch.
  - pull_request
  # Somebody presses "Re-run" or one of the fix buttons on the check.
  - check_run
  # Somebody presses "Re-run all checks".
  - check_suite
  # A merge queue asks for the check on its temporary commit.
  - merge_group

default_permissions:
  # Create and complete the check run.
  checks: write
  # Read files. Writing is for two things only: the commit that a fix button makes, and resolving the App's own threads.
  # With `read`, reviews and checks still work.
  contents: write
  # Receive the merge_group event.
  merge_queues: read
  # Every App has this. It tells whether the person who pressed a button has write access.
  metadata: read
  # Read the diff and the earlier comments, and post the review.
  pull_requests: write
