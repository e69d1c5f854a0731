import { limits } from "../src/limits.js";
import { useFormat, useWords } from "./i18n/index.js";

/** Gives the reason why the server would refuse some files, so that they need not be sent first. */
export function useUploadLimit(mostBytes: number = limits.uploadBytes) {
  const words = useWords();
  const format = useFormat();
  return (files: File[]): Error | undefined => {
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    if (bytes > mostBytes) {
      return new Error(words.overLimit(format.bytes(bytes), format.bytes(mostBytes)));
    }
    if (files.length <= limits.archiveEntries) return undefined;
    return new Error(
      words.overLimit(words.fileCount(files.length), words.fileCount(limits.archiveEntries)),
    );
  };
}
