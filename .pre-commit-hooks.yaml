# Until wheels are published, pre-commit builds these hooks from source. See docs/install.md.
#
# Each run counts the whole tree, so `require_serial` keeps pre-commit from splitting the files
# among several runs. `--` keeps a file name from being read as an option.

- id: typomine
  name: typomine
  description: Reports typos in the staged lines.
  entry: typomine check --staged
  args: ["--"]
  language: python
  types: [text]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: typomine-write
  name: typomine --write
  description: Corrects the clear typos in the staged lines, and reports the others.
  entry: typomine check --staged --write
  args: ["--"]
  language: python
  types: [text]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: typomine-files
  name: typomine on whole files
  description: Reports typos in all lines of the given files, as `pre-commit run --all-files` needs.
  entry: typomine check
  args: ["--"]
  language: python
  types: [text]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: typomine-commit-msg
  name: typomine on the commit message
  description: Reports typos in the commit message, without its comment lines, trailers and diff.
  entry: typomine check --commit-msg
  args: ["--"]
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
