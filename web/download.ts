import { api } from "./api.js";

export function saveFile(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The zip of one brain, or of all. It is fetched first, so that a refusal can be shown. */
export async function downloadExport(brain: string | undefined): Promise<void> {
  saveFile(await api.download({ brain }), `${brain ?? "acervo"}.zip`);
}
