- id: preapply
  name: preapply
  description: Find the Terraform, Terragrunt and CloudFormation mistakes that pass validation and then fail.
  entry: preapply check --pre-commit
  language: node
  # pre-commit passes no deleted files, and code may read a file of any name. preapply sees for itself what matters.
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
  # One process sees all the files, so that a fault that several of them take part in is reported once.
  require_serial: true
