import { defineMessages } from "../../i18n/index.js";

export const messages = defineMessages({
  en: {
    title: "Notes",
    add: "New note",
    import: "Import",
    files: "Files",
    filter: "Filter by title",
    noMatch: "No title matches.",
    more: (count: number) => `Show ${count} more`,
    empty: "Bring in what you already know",
    emptyBody:
      "Drop a folder of documents here, or write your first note. Acervo makes them searchable for you and your agents.",
    pick: "Choose a note",
    pickBody: "Open one from the list, or drop files anywhere to import them.",
    move: "Move",
    moveTitle: "Move this note",
    proposed: "To review",
    proposedBody: "This note is a proposal. Agents will not see it until you confirm it.",
    proposedEdit: "This is a proposed edit. Confirming it replaces the text of another note.",
    decide: "Open in Review",
  },
  es: {
    title: "Notas",
    add: "Nueva nota",
    import: "Importar",
    files: "Archivos",
    filter: "Filtrar por título",
    noMatch: "Ningún título coincide.",
    more: (count: number) => `Mostrar ${count} más`,
    empty: "Trae lo que ya sabes",
    emptyBody:
      "Suelta aquí una carpeta de documentos o escribe tu primera nota. Tú y tus agentes podrán buscar en ellos.",
    pick: "Elige una nota",
    pickBody: "Abre una de la lista, o suelta archivos en cualquier parte para importarlos.",
    move: "Mover",
    moveTitle: "Mover esta nota",
    proposed: "Por revisar",
    proposedBody: "Esta nota es una propuesta. Los agentes no la verán hasta que la confirmes.",
    proposedEdit: "Esta es una edición propuesta. Al confirmarla, reemplaza el texto de otra nota.",
    decide: "Abrir en Revisión",
  },
});
