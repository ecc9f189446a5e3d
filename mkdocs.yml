site_name: wekalike
site_description: Weka for Python, without Java.
theme: readthedocs
exclude_docs: "*.py"
validation:
  omitted_files: warn
  anchors: warn
nav:
  - index.md
  - Using it:
      - explorer.md
      - command-line.md
      - labs.md
      - files.md
      - formats.md
      - filters.md
      - models.md
      - clusters.md
      - bayes-networks.md
      - experiments.md
      - imbalance.md
      - python.md
      - moving.md
      - plugins.md
  - Reference:
      - reference.md
      - api.md
      - measures.md
      - compatibility.md
      - benchmarks.md
      - imbalance-benchmark.md
      - paper.md
  - Working on it:
      - architecture.md
      - contributing.md
