name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
          components: clippy, rustfmt
          targets: wasm32-unknown-unknown, wasm32-wasip1
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install system packages
        if: runner.os == 'Linux'
        run: cargo build --package xtask && sudo env CI=true PATH="$PATH" RUSTUP_HOME="$HOME/.rustup" target/debug/xtask setup
      - run: cargo fmt --check
      - run: cargo clippy --locked --workspace --all-targets --features grab-python/extension -- -D warnings
      - run: cargo clippy --locked --workspace --all-targets --features grab-bevy/probe,grab-python/extension -- -D warnings
      - run: cargo clippy --locked --package grab-robot-api --target wasm32-wasip1 -- -D warnings
      - run: cargo xtask test

  site:
    runs-on: ubuntu-24.04
    # Ubuntu's `chromium` is a snap, and Debian's a plain package.
    container: node:22-bookworm
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
          components: clippy
          targets: wasm32-unknown-unknown, wasm32-wasip1
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask web check
      - run: cargo xtask web test
      - run: cargo xtask web
        env:
          GRAB_SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish:
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_SITE == 'true'
    needs: [test, site]
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  pack:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was linked with, so Linux's archive is built on an old one.
          - os: ubuntu-24.04
            container: almalinux:8
            flags: --glibc 2.28
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 150
    steps:
      - name: Install system packages
        if: runner.os == 'Linux'
        run: dnf install --assumeyes alsa-lib-devel gcc git gzip pkgconf-pkg-config tar
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask dist ${{ matrix.flags }}
      - uses: actions/upload-artifact@v4
        with:
          name: grab-${{ runner.os }}
          path: target/dist/grab-*
          if-no-files-found: error
