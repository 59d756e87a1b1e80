name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 150
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - name: Install system packages
        if: runner.os == 'Linux'
        run: cargo build --package xtask && sudo env CI=true target/debug/xtask setup
      - run: cargo fmt --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo xtask test
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: grab-${{ runner.os }}
          path: target/dist/grab-*
          if-no-files-found: error
