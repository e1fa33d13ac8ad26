# Publishes the one-phone site on GitHub Pages. This workflow is untried: see docs/one-phone.md.
name: Publish the site

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install .
      - name: Build, with house-rules.toml if the repository has one
        run: |
          if [ -f house-rules.toml ]; then set -- --house house-rules.toml; fi
          companion site "$RUNNER_TEMP/site" "$@"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
