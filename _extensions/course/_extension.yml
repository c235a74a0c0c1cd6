title: Course blocks
version: 0.3.0
quarto-required: ">=1.9.0"
contributes:
  filters:
    - filters/course.lua
