name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: bash .ci/run

  # Debian 12's C library is old enough for the packages to run on later systems too.
  linux-and-windows:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update && apt-get install -y pandoc gcc-mingw-w64-x86-64 nsis zip
      - run: rustup target add x86_64-pc-windows-gnu
      - run: packaging/build linux windows
      - run: target/x86_64-unknown-linux-gnu/dist/shoebox --db smoke.sqlite goldfish "Clock Rows" --games 100
      - uses: actions/upload-artifact@v6
        with:
          name: linux-and-windows
          path: target/packages

  macos:
    if: github.ref_type == 'tag'
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: packaging/build macos
      - run: target/aarch64-apple-darwin/dist/shoebox --db smoke.sqlite goldfish "Clock Rows" --games 100
      - uses: actions/upload-artifact@v6
        with:
          name: macos
          path: target/packages

  try-on-windows:
    needs: linux-and-windows
    runs-on: windows-2025
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: linux-and-windows
      - shell: pwsh
        run: |
          Start-Process -Wait (Get-Item *-setup.exe).FullName /S
          & "$env:LOCALAPPDATA/Programs/Shoebox/bin/shoebox.exe" goldfish "Clock Rows" --games 100

  # A draft, so that a person publishes it.
  release:
    needs: [check, try-on-windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
