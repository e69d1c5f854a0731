/** The build puts each worker beside every chunk. Unbundled source uses the built one too. */
export const workerFile = (name: string): URL =>
  new URL(`${import.meta.url.endsWith(".ts") ? "../dist" : "."}/${name}.js`, import.meta.url);
