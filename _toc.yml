format: jb-book
root: book/index
parts:
  - caption: What reproduced
    chapters:
      - file: book/reproduction
      - file: book/reproduction-openie
  - caption: The thesis
    numbered: 1
    chapters:
      - file: notebooks/introduction
      - file: notebooks/background
      - file: notebooks/related_work
      - file: notebooks/corpus
      - file: notebooks/features
      - file: notebooks/solvers
      - file: notebooks/selection
      - file: notebooks/results
      - file: notebooks/speed
  - caption: Beyond the thesis
    numbered: 1
    chapters:
      - file: notebooks/linear
      - file: notebooks/encoder
      - file: notebooks/errors
      - file: notebooks/explorer
      - file: notebooks/raw_text
      - file: notebooks/label_your_text
  - caption: Open relation extraction
    numbered: 1
    chapters:
      - file: notebooks/openie_reproduction
      - file: notebooks/openie_judge
      - file: notebooks/openie_extraction
      - file: notebooks/assertion
  - caption: What they left open
    numbered: 1
    chapters:
      - file: notebooks/open_questions
      - file: book/conclusions
  - caption: Manual
    chapters:
      - file: book/manual/install
      - file: book/manual/commands
      - file: book/manual/labelling
      - file: book/manual/tables
      - file: book/manual/events
      - file: book/manual/extraction
      - file: book/manual/python
      - file: book/manual/notebooks
      - file: book/manual/formats
      - file: book/manual/data
      - file: book/manual/cluster
      - file: book/manual/extending
  - caption: Reference
    chapters:
      - file: book/glossary
      - file: book/references
