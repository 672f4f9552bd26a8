# `docker build .` compiles Sexton. `make image` sets PARTS=prebuilt, and pulls no base image.
ARG PARTS=compiled

FROM rust:1.95-bookworm AS compiler
WORKDIR /src
COPY . .
RUN make image-parts

FROM scratch AS compiled
COPY --from=compiler /src/target/image/ /

# Its context is a directory that `make image-parts` has filled.
FROM scratch AS prebuilt
COPY . /

FROM ${PARTS} AS parts

FROM scratch
ARG TARGETARCH
LABEL org.opencontainers.image.title="Sexton" \
      org.opencontainers.image.description="Collects the garbage that Kubernetes' own collector cannot see" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=parts /ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=parts /LICENSE /LICENSE
COPY --from=parts /${TARGETARCH}/sexton /usr/local/bin/sexton
# A number, so that the kubelet can tell that it is not root.
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/sexton"]
# Without arguments it deletes nothing.
CMD ["run", "--dry-run"]
