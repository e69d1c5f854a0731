import { defineMessages } from "../../i18n/index.js";

const spanish = new Map([
  ["binary", "binario"],
  ["dependencies or a tool's cache", "dependencias o caché de una herramienta"],
  ["editor's temporary file", "archivo temporal de un editor"],
  ["empty", "vacío"],
  ["format that cannot be read", "formato que no se puede leer"],
  ["generated", "generado"],
  ["ignore rules", "reglas de exclusión"],
  ["lock file", "archivo de bloqueo"],
  ["may hold secrets", "puede contener secretos"],
  ["minified", "minificado"],
  ["the workspace's own", "del propio espacio de trabajo"],
  ["version control", "control de versiones"],
]);

/** A scan gives its reasons in English. One that has no translation is shown as it is. */
export const skipReasons = defineMessages({
  en: (reason: string) => reason,
  es: (reason) =>
    spanish.get(reason) ??
    reason.replace(/^ignored by/, "excluido por").replace(/^larger than/, "mayor de"),
});
