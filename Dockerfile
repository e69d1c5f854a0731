# Debian, since the SQLite and ONNX Runtime binaries need glibc.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN node scripts/build.js --clean && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/plugins plugins
COPY --from=build /app/skills skills
RUN chmod +x dist/acervo.cjs \
  && ln -s /app/dist/acervo.cjs /usr/local/bin/acervo \
  && install -d -o node -g node /data /models
ENV NODE_ENV=production ACERVO_DIR=/data ACERVO_MODELS_DIR=/models
USER node
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 4747
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4747/health').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["acervo"]
CMD ["serve", "--host", "0.0.0.0", "--no-open"]
