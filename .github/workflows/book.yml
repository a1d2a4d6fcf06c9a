name: Book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  OMP_NUM_THREADS: 1
  OPENBLAS_NUM_THREADS: 1

jobs:
  # Lint, types, tests, and every notebook on the sample.
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: make test

  # The installed package, on the oldest and the newest Python.
  wheel:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: .ci/wheel

  # Every notebook on the corpora, checked against its stored scores, and the book to download.
  reproduce:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      SRLBOOK_DATA: ${{ github.workspace }}/_build/corpora
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/cache@v5
        with:
          path: _build/corpora
          key: corpora-${{ hashFiles('data/sources.tsv') }}
      - run: make book
      - uses: actions/upload-artifact@v7
        with:
          name: book
          path: _build/html
      - run: make reproduce ARGS=--check
