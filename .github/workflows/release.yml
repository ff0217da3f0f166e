# Builds a wheel and an archive for each platform. A tag such as v0.2.0 also drafts a release of
# them. The wheels go to PyPI only if the repository variable PUBLISH_TO_PYPI is "true".
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: tr -d '\r' <Cargo.toml | grep -xF "version = \"${GITHUB_REF_NAME#v}\""
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          args: --release --out wheels
      - name: Install the wheel and mine the sample
        # This wheel is built on an Arm machine, whose Python refuses it.
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          python -m pip install --no-index --find-links wheels typomine
          typomine mine data/sample
          grep -q -- '->' typomine-out/dictionary.txt
      - name: Pack the program of the wheel as an archive
        env:
          NAME: typomine-${{ matrix.target }}
          FORMAT: ${{ runner.os == 'Windows' && 'zip' || 'tar.gz' }}
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir "$NAME" archives
          install -m 755 unpacked/*.data/scripts/typomine* "$NAME"
          cp README.md LICENSE-* crates/text/data/words/{SCOWL-COPYRIGHT,SOFTWARE-TERMS-LICENSE} "$NAME"
          cp crates/check/data/rewrite/{CMUDICT-LICENSE,GRAMMAR-NOTICES.md,LINGUIST-COPYRIGHT} "$NAME"
          python -m "${FORMAT%.gz}file" --create "archives/$NAME.$FORMAT" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            wheels/
            archives/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes wheels/* archives/*

  pypi:
    if: github.ref_type == 'tag' && vars.PUBLISH_TO_PYPI == 'true'
    needs: build
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
