lang: en

book:
  title: "My course"
  subtitle: ""
  chapters:
    - index.qmd
    - chapters/en/index.qmd
    - chapters/en/01-intro.qmd
