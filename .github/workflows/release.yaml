# Needs the repository variable REGISTRY, the host to push to. See docs/dev/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  ci:
    uses: ./.github/workflows/ci.yaml

  binary:
    strategy:
      matrix:
        include:
          - {os: linux, arch: amd64, runner: ubuntu-24.04}
          - {os: linux, arch: arm64, runner: ubuntu-24.04-arm}
          - {os: darwin, arch: amd64, runner: macos-15-intel}
          - {os: darwin, arch: arm64, runner: macos-15}
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.os }}-${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: matrix.os == 'linux'
        run: make image-parts
      - if: matrix.os == 'linux'
        uses: actions/upload-artifact@v4
        with:
          name: image-${{ matrix.arch }}
          path: target/image/${{ matrix.arch }}/sexton
          if-no-files-found: error
      # The image's static glibc would load a desktop's NSS modules to look a name up, and can crash.
      - name: Build for the archive, with musl
        if: matrix.os == 'linux'
        run: |
          target="$(uname -m)-unknown-linux-musl"
          sudo apt-get update && sudo apt-get install --yes musl-tools
          rustup target add "$target"
          TARGET_CC=musl-gcc cargo build --profile dist --locked --target "$target"
          cp "target/$target/dist/sexton" .
      - if: matrix.os != 'linux'
        run: cargo build --profile dist --locked && cp target/dist/sexton .
      - name: Check the version against the tag, and pack
        run: |
          test "$(./sexton --version)" = "sexton ${GITHUB_REF_NAME#v}"
          tar -czf "sexton-$GITHUB_REF_NAME-$PLATFORM.tar.gz" sexton LICENSE
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}-${{ matrix.arch }}
          path: sexton-*.tar.gz
          if-no-files-found: error

  publish:
    needs: [ci, binary]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
      id-token: write # cosign signs with the workflow's identity
    env:
      REGISTRY: ${{ vars.REGISTRY }}
    steps:
      - name: Name the image and the chart
        run: |
          : "${REGISTRY:?set the repository variable REGISTRY}"
          {
            echo "IMAGE=$REGISTRY/${GITHUB_REPOSITORY,,}"
            echo "CHARTS=$REGISTRY/${GITHUB_REPOSITORY_OWNER,,}/charts"
            echo "VERSION=${GITHUB_REF_NAME#v}"
          } >> "$GITHUB_ENV"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Before anything else is in the directory, so that it lists what Cargo.lock does.
      - uses: anchore/sbom-action@v0
        with:
          path: .
          format: spdx-json
          output-file: sexton.spdx.json
          upload-artifact: false
          upload-release-assets: false
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - uses: actions/download-artifact@v4
        with:
          pattern: image-*
          path: binaries
      - uses: sigstore/cosign-installer@v3
      - uses: azure/setup-helm@v4
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ${{ vars.REGISTRY }}
          username: ${{ secrets.REGISTRY_USER || github.actor }}
          password: ${{ secrets.REGISTRY_PASSWORD || github.token }}

      - name: Push and sign the image
        run: |
          for arch in amd64 arm64; do
            make image-parts BINARY="binaries/image-$arch/sexton" ARCH="$arch"
          done
          docker buildx build --file Dockerfile --build-arg PARTS=prebuilt \
            --platform linux/amd64,linux/arm64 --tag "$IMAGE:$VERSION" \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --metadata-file image.json --push target/image
          image="$IMAGE@$(jq -r '."containerimage.digest"' image.json)"
          cosign sign --yes "$image"
          cosign attest --yes --type spdxjson --predicate sexton.spdx.json "$image"

      - name: Push and sign the chart
        run: |
          sed -i -e '/No image is published yet/d' -e "s|repository: localhost/sexton|repository: $IMAGE|" \
            deploy/helm/sexton/values.yaml
          helm package deploy/helm/sexton --destination dist
          helm push "dist/sexton-$VERSION.tgz" "oci://$CHARTS" 2>&1 | tee push.log
          cosign sign --yes "$CHARTS/sexton@$(awk '/^Digest:/ {print $2}' push.log)"

      - name: Publish the archives, the krew manifest, the SBOM and signed checksums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          export HOMEPAGE="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          export DOWNLOADS="$HOMEPAGE/releases/download/v$VERSION"
          for platform in {linux,darwin}-{amd64,arm64}; do
            sum=$(sha256sum < "dist/sexton-v$VERSION-$platform.tar.gz")
            export "SHA256_$(tr 'a-z-' 'A-Z_' <<< "$platform")=${sum%% *}"
          done
          grep -v '^#' deploy/krew/sexton.yaml | envsubst > dist/sexton.yaml
          mv sexton.spdx.json dist/
          (cd dist && sha256sum -- * > SHA256SUMS)
          cosign sign-blob --yes --bundle dist/SHA256SUMS.bundle dist/SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
