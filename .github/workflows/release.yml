name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  kit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: web/kit

  build:
    needs: kit
    strategy:
      matrix:
        include:
          # The Linux builds are static, so they run in any autograder's image, and their wheels
          # suit every C library.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      TAGS: ${{ endsWith(matrix.target, 'musl') && '--compatibility manylinux2014 --compatibility musllinux_1_1' || '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: kit
          path: web/kit
      - run: rustup target add "$TARGET"
      # The parsers of Java, JavaScript and C are written in C.
      - if: endsWith(matrix.target, 'musl')
        run: sudo apt-get install --yes musl-tools && echo "TARGET_CC=musl-gcc" >>"$GITHUB_ENV"
      - run: |
          read -ra tags <<<"$TAGS"
          pipx run maturin build --release --target "$TARGET" --out dist "${tags[@]}"
      - run: bash .github/try-wheel.sh dist/*.whl "$RUNNER_TEMP/installed"
      - run: bash .github/package.sh "$RUNNER_TEMP/installed/venv/bin/grader" "$GITHUB_REF_NAME" "$TARGET" dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: |
            dist/*.tar.gz
            dist/*.whl

  desk:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist-x86_64-unknown-linux-musl
      # The desk carries the test packages of the Python that exports it.
      - run: python3 -m venv venv && venv/bin/pip install ./*.whl pytest gradescope-utils
      - run: |
          for out in desk desk.zip; do
            venv/bin/grader export --format desk --python venv --out "$out"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: dist-desk
          path: desk.zip
      - uses: actions/upload-pages-artifact@v3
        with:
          path: desk

  pages:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4

  publish:
    needs: [build, desk]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum -- *.tar.gz *.whl desk.zip >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*.tar.gz ./*.whl desk.zip SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
