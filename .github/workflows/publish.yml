# Checks, builds and tests the book after every change, and publishes the default branch.
# If any step fails, the site that is online stays as it was.
name: Publish

on:
  push:
    branches-ignore: [gh-pages]
  workflow_dispatch:

permissions:
  contents: write # to push the gh-pages branch
  pages: write # to ask GitHub Pages to serve it

# One run at a time, so that an older edit never overwrites a newer one.
concurrency:
  group: publish-${{ github.ref }}

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the history tells which translations are behind

      - uses: actions/setup-python@v7
        id: python
        with:
          python-version: "3.15"

      # A book made by `coursebook init` keeps the tool in .github/tool, and has no tests.
      - name: Keep the tools and Python's packages
        uses: actions/cache@v6
        with:
          path: |
            ~/.cache/coursebook
            ~/.cache/uv
          key: >-
            tools-${{ runner.os }}-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{
            hashFiles('constraints.txt', 'coursebook/runtime/tools/lock.toml',
            '.github/tool/constraints.txt', '.github/tool/coursebook/runtime/tools/lock.toml') }}

      # Each result is filed under all that went into it, so the last run's are safe to start from.
      - name: Keep the results
        uses: actions/cache@v6
        with:
          path: |
            .coursebook
            ~/.cache/pyfigs
          key: results-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: results-

      - name: Install the tool
        run: |
          if [ -d .github/tool ]; then
            pins=.github/tool/constraints.txt
            wanted=(-r .github/tool/requirements.txt)
            echo "PYTHONPATH=$PWD/.github/tool" >> "$GITHUB_ENV"
          else
            pins=constraints.txt
            wanted=(-e ".[dev]")
          fi
          venv="$RUNNER_TEMP/venv"
          python -m venv "$venv"
          "$venv/bin/pip" install -c "$pins" uv
          "$venv/bin/uv" pip install --python "$venv" --compile-bytecode -c "$pins" "${wanted[@]}"
          echo "$venv/bin" >> "$GITHUB_PATH"

      # Anyone can read a public repository, so it may hold no answer that the site holds back.
      - name: Check the chapters
        env:
          PRIVATE: ${{ github.event.repository.private }}
        run: |
          if [ "$PRIVATE" = true ]; then
            python -m coursebook check
          else
            python -m coursebook check --public
          fi

      - name: Build with the real data
        run: python -m coursebook build --strict

      # Not the tests of the site, which expect every chapter in both languages and with its answers.
      - name: Test what the chapters claim of the data
        if: hashFiles('tests/conftest.py') != ''
        run: python -m pytest tests/claims tests/test_invariants.py

      # A branch rather than a Pages artifact, because Colab opens notebooks only from a branch.
      - name: Push the site to gh-pages
        if: github.ref_name == github.event.repository.default_branch
        run: |
          export GIT_INDEX_FILE="$RUNNER_TEMP/site-index"
          touch _site/.nojekyll
          git --work-tree=_site add --all --force
          # Settings > Pages keeps a custom domain in this file of the branch.
          published=$(git ls-remote origin refs/heads/gh-pages)
          if [ -n "$published" ]; then
            git fetch origin refs/heads/gh-pages
            git ls-tree FETCH_HEAD CNAME | git update-index --index-info
          fi
          commit=$(git -c user.name="$GITHUB_ACTOR" \
            -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit-tree "$(git write-tree)" -m "Publish $GITHUB_SHA")
          git push --force origin "$commit:refs/heads/gh-pages"

      # A push made by a workflow is not promised to start a Pages build by itself.
      - name: Ask GitHub Pages to serve it
        if: github.ref_name == github.event.repository.default_branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh api --method POST "repos/$GITHUB_REPOSITORY/pages/builds" ||
            echo "::warning::Settings > Pages > Deploy from a branch > gh-pages"
