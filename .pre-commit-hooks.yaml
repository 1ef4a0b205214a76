# A change to one file can break another: an import breaks a budget, and so does a new limit in liacl.toml.
# So this hook checks the whole repository.
- id: liacl-check
  name: liacl check
  description: Find mistakes in agent messages, definitions and prompts
  entry: liacl check
  language: python
  pass_filenames: false
  always_run: true
  files: &files '(?i)\.(liacl|agentspeak|talc|md|markdown|mdc|j2|jinja2?|hbs|prompty?)$'
  require_serial: true

- id: liacl-fmt
  name: liacl fmt
  description: Write agent messages in standard form
  entry: liacl fmt
  language: python
  files: *files
  require_serial: true
