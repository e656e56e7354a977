# The pages of `antiox study`: the book's own notebooks, less their cells tagged `paper`.
format: jb-book
root: notebooks/study
chapters:
  - file: notebooks/data
  - file: notebooks/feature_selection
  - file: notebooks/supervised_learning
  - file: notebooks/validation
  - file: notebooks/umap
  - file: book/glossary
  - file: book/bibliography
  - file: book/licences
