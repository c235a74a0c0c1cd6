# El curso · The course
course:
  name: ""
  institution: ""
  term: ""
  site-url: ""  # https://NAME.github.io/REPOSITORY/
  repo-url: ""  # https://github.com/NAME/REPOSITORY
  branch: main
  paper: a4     # a4 · letter
  emblem: false

project:
  type: book

profile:
  default: DEFAULT
  group: [LANGUAGES]

bibliography: references.bib

filters:
  - course

format:
  html:
    toc: true
    fig-format: svg
    html-math-method: mathml
