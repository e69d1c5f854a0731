/** Brains' names match in any case, as folders do on macOS and Windows. */
export const brainKey = (name: string) => name.normalize("NFC").toLowerCase();
