import { defineMessages, plural } from "../../i18n/index.js";
import { nameIn } from "../../i18n/messages.js";

export const messages = defineMessages({
  en: {
    title: "Chat history",
    intro: "Your chats here and in other apps, word for word. They stay on this device.",
    search: "Search what was said",
    app: "App",
    allApps: "All apps",
    chats: "Chats",
    results: "Results",
    messageCount: (count: number) => plural(count, "# message", "# messages"),
    empty: "No chats yet",
    emptyHelp:
      "Bring in your chats with ChatGPT, Claude.ai, Claude Code, Codex, Gemini CLI or OpenCode, and find anything that was said.",
    noMatch: "Nothing found",
    noMatchHelp: "Try other words, or another app.",
    pick: "Pick a chat to read it",
    summaryHelp: "The app shortened the chat here. This is what it kept.",
    originals: (count: number) =>
      plural(count, "Original words (# message)", "Original words (# messages)"),
    earlier: "Show earlier messages",
    later: "Show later messages",
    removeTitle: "Delete this chat from the history?",
    removeHelp: "The app that it came from keeps its own copy.",
    removed: "Chat deleted",
    import: "Import chats",
    find: "Find on this machine",
    findHelp:
      "Reads the chats of Claude Code, Codex, Gemini CLI and OpenCode on the computer that runs Acervo. Their files are not changed.",
    upload: "Upload an export",
    uploadHelp:
      "The zip that ChatGPT or Claude.ai sends when you export your data in its settings, or a transcript from one of the apps above.",
    reading: "Reading chats…",
    report: (added: number, updated: number, same: number) =>
      `Chats: ${added} new, ${updated} updated, ${same} already here.`,
    noneFound: "No chats were found on this machine.",
    redacted: (count: number) => plural(count, "# secret was hidden.", "# secrets were hidden."),
    skipped: (count: number) => plural(count, "# file was skipped", "# files were skipped"),
    noneOfApp: "No chats from this app",
    speaker: nameIn({
      user: "You",
      assistant: "Assistant",
      subagent: "Sub-agent",
      summary: "Summary",
    }),
  },
  es: {
    title: "Historial de chats",
    intro:
      "Tus chats de aquí y de otras aplicaciones, palabra por palabra. No salen de este equipo.",
    search: "Buscar en lo que se dijo",
    app: "Aplicación",
    allApps: "Todas las aplicaciones",
    chats: "Chats",
    results: "Resultados",
    messageCount: (count: number) => plural(count, "# mensaje", "# mensajes"),
    empty: "Todavía no hay chats",
    emptyHelp:
      "Trae tus chats de ChatGPT, Claude.ai, Claude Code, Codex, Gemini CLI u OpenCode y encuentra cualquier cosa que se haya dicho.",
    noMatch: "Sin resultados",
    noMatchHelp: "Prueba con otras palabras u otra aplicación.",
    pick: "Elige un chat para leerlo",
    summaryHelp: "La aplicación acortó el chat en este punto. Esto es lo que conservó.",
    originals: (count: number) =>
      plural(count, "Texto original (# mensaje)", "Texto original (# mensajes)"),
    earlier: "Mostrar mensajes anteriores",
    later: "Mostrar mensajes posteriores",
    removeTitle: "¿Eliminar este chat del historial?",
    removeHelp: "La aplicación de origen conserva su copia.",
    removed: "Chat eliminado",
    import: "Importar chats",
    find: "Buscar en este equipo",
    findHelp:
      "Lee los chats de Claude Code, Codex, Gemini CLI y OpenCode del equipo donde funciona Acervo. Sus archivos no se modifican.",
    upload: "Subir una exportación",
    uploadHelp:
      "El zip que ChatGPT o Claude.ai envía al exportar tus datos desde su configuración, o una transcripción de las aplicaciones anteriores.",
    reading: "Leyendo los chats…",
    report: (added: number, updated: number, same: number) =>
      `Chats nuevos: ${added}; actualizados: ${updated}; ya estaban: ${same}.`,
    noneFound: "No se encontraron chats en este equipo.",
    redacted: (count: number) => plural(count, "Se ocultó # secreto.", "Se ocultaron # secretos."),
    skipped: (count: number) => plural(count, "Se omitió # archivo", "Se omitieron # archivos"),
    noneOfApp: "No hay chats de esta aplicación",
    speaker: nameIn({
      user: "Tú",
      assistant: "Asistente",
      subagent: "Subagente",
      summary: "Resumen",
    }),
  },
});
