title: antiox
author: the antiox authors
copyright: "2027"
only_build_toc_files: true
bibtex_bibfiles: [book/references.bib]

# Set this, or ANTIOX_REPOSITORY, to https://github.com/OWNER/NAME for Binder and Colab links.
repository:
  url: ""

execute:
  execute_notebooks: "off"  # `antiox build` has run them, with their parameters

html:
  use_issues_button: false
  use_repository_button: false

launch_buttons:
  binderhub_url: ""

sphinx:
  extra_extensions: [sphinx_exercise, sphinxcontrib.katex]
  recursive_update: true
  config:
    language: en
    myst_heading_anchors: 2
    suppress_warnings: [mystnb.unknown_mime_type]
    nb_output_stderr: remove
    nb_merge_streams: true
    html_static_path: [book/_static]
    html_css_files: [antiox.css]
    html_favicon: book/_static/icon.svg
    html_copy_source: false
    html_show_search_summary: false  # it fetches pages, which file:// forbids
    html_theme_options:
      use_download_button: false
    # MathML needs no fonts or style sheet from the network.
    katex_css_path: antiox.css
    katex_options: '{output: "mathml", ignoredClasses: ["cell_output"]}'
