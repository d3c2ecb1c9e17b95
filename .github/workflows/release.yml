# A tag such as v0.1.0 builds every platform and attaches the packages to a draft release. Nothing goes to a registry.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux, since a program needs at least the glibc that it was built with.
          - { platform: linux-x64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - name: Keep line ends, so that every platform embeds the same extension
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./npm/listwright/package.json').version")"
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - run: scripts/package
      - name: Run the packages from an empty folder
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          cp -r dist "$RUNNER_TEMP/fresh" && cd "$RUNNER_TEMP/fresh"
          test "$(cat listwright-"$PLATFORM"-*.tgz | wc -c)" -lt 10000000
          npm init --yes && npm install --offline ./listwright-*.tgz
          npx --no-install listwright --install-browser
          npx --no-install listwright try demo
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.platform }}
          path: dist/

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: platforms
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          mkdir dist
          cp platforms/*/listwright-{darwin,linux,win32}-* dist/
          # Every job made the launcher and the extension. Only a Unix one keeps the launcher's mode.
          cp platforms/linux-x64/* dist/
          (cd dist && sha256sum listwright-* > SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --verify-tag
