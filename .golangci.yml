version: "2"

run:
  build-tags: [ci]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - lll
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [dialogs]
    depguard:
      rules:
        compute:
          files: ["**/compute/**"]
          deny:
            - { pkg: fyne.io, desc: compute knows nothing of the window }
            - { pkg: gonum.org/v1/plot, desc: compute knows nothing of figures }
            - { pkg: weft/plots, desc: compute knows nothing of figures }
            - { pkg: weft/widgets, desc: compute knows nothing of the window }
            - { pkg: weft/app, desc: compute knows nothing of workflows }
        plots:
          files: ["**/plots/**"]
          deny:
            - { pkg: fyne.io, desc: figures are drawn without the window }
            - { pkg: weft/widgets, desc: figures are drawn without the window }
            - { pkg: weft/app, desc: plots know nothing of workflows }
        workflow:
          files: ["**/app/workflow/**", "**/app/library/**", "**/app/export/**", "**/app/report/**", "**/app/files/**", "**/app/cli/**", "**/app/cluster/**"]
          deny:
            - { pkg: fyne.io, desc: workflows and commands run without the window }
            - { pkg: weft/widgets, desc: workflows and commands run without the window }
        report:
          files: ["**/app/report/**"]
          deny:
            - { pkg: weft/app/export, desc: the exports call the report }
            - { pkg: weft/app/project, desc: projects hold exports }
        widgets:
          files: ["**/widgets/**"]
          deny:
            - { pkg: weft/app, desc: widgets know nothing of workflows }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
