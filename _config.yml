title: Semantic role labelling for Portuguese
author: The srlbook authors
copyright: ""
only_build_toc_files: true
exclude_patterns: [.venv, dist, srlbook, srlbook-lab, tests, data]

# The notebooks are committed with their outputs; `srlbook reproduce` runs them.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

bibtex_bibfiles: [book/references.bib, book/openie.bib]

latex:
  use_jupyterbook_latex: false

sphinx:
  recursive_update: true
  config:
    # In full, to leave out Jupyter Book's sphinx_thebe, whose script fails on every page.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx_togglebutton
      - sphinx-mathjax-offline
      - sphinx.ext.autodoc
      - sphinxcontrib.bibtex
      - srlbook.book.sphinx

    language: en
    smartquotes_action: qe  # Not dashes: --to is an option.
    myst_heading_anchors: 3
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    bibtex_cite_id: "cite-{key}"

    # Computed sentences are Markdown outputs, whose links must resolve like any other.
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_code_prompt_show: Show code
    nb_code_prompt_hide: Hide code

    autodoc_member_order: bysource
    autodoc_typehints: none
    # The book builds without the extra "encoder".
    autodoc_mock_imports: [torch, transformers]
    default_role: code

    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [book.js]
    html_show_copyright: false
    html_theme_options:
      navbar_persistent: []
      show_toc_level: 2
