lang: es

book:
  title: "Mi curso"
  subtitle: ""
  chapters:
    - index.qmd
    - chapters/es/index.qmd
    - chapters/es/01-intro.qmd
