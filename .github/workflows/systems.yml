# Runs the README's commands on every system, with the oldest and the newest Python, and no caches.
name: Systems

on:
  push:
    paths:
      - .github/workflows/systems.yml
      - Makefile
      - constraints.txt
      - coursebook/**
      - pyfigs/**
      - pyproject.toml
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: systems-${{ github.ref }}
  cancel-in-progress: true

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
        include:
          - { system: macos-15-intel, python: "3.11" }
          - { system: macos-15-intel, python: "3.13" } # the newest that has UMAP there
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      PY_PYTHON: ${{ matrix.python }} # or Windows' `py` takes the newest installed
    steps:
      - uses: actions/checkout@v7

      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}

      - if: runner.os != 'Windows'
        run: make site
      - if: runner.os != 'Windows'
        run: make test

      # A step each, since PowerShell goes on after a command that fails.
      - if: runner.os == 'Windows'
        run: py -m venv .venv
      - if: runner.os == 'Windows'
        run: .venv\Scripts\pip install -c constraints.txt -e ".[dev]"
      - if: runner.os == 'Windows'
        run: .venv\Scripts\coursebook build
      - if: runner.os == 'Windows'
        run: .venv\Scripts\pytest
