/** A file that the build puts beside every chunk. Unbundled source uses the built one too. */
export const builtFile = (name: string): URL =>
  new URL(`${import.meta.url.endsWith(".ts") ? "../dist" : "."}/${name}`, import.meta.url);
