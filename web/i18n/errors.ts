import { ApiError } from "../../src/calls/http/client.js";
import { AcervoError, type ErrorCode } from "../../src/errors.js";
import type { NextStep } from "../../src/next-step.js";
import { defineMessages, useMessages } from "./messages.js";

const messages = defineMessages({
  en: {
    leads: {
      invalid_input: "That was not accepted",
      not_permitted: "That is not allowed",
      not_found: "That was not found",
      conflict: "That clashes with what is there now",
      configuration: "Something that Acervo needs is not ready",
      unexpected: "Something went wrong",
    } satisfies Record<ErrorCode, string>,
    tooLarge: "That is too large",
    tooOften: "Too many requests. Wait a moment",
    unreachable: "Acervo is not answering",
    unreachableHint: "Check your connection, and that Acervo is still running.",
  },
  es: {
    leads: {
      invalid_input: "No se han aceptado esos datos",
      not_permitted: "Eso no está permitido",
      not_found: "No se ha encontrado",
      conflict: "Hay un conflicto con lo que ya existe",
      configuration: "Algo que Acervo necesita no está listo",
      unexpected: "Algo ha fallado",
    },
    tooLarge: "Es demasiado grande",
    tooOften: "Demasiadas peticiones. Espera un momento",
    unreachable: "Acervo no responde",
    unreachableHint: "Comprueba tu conexión y que Acervo sigue en marcha.",
  },
});

/** The `lead` is in the reader's language. Its `detail` is the server's, for `ServerText`. */
export function useErrorText(error: unknown): { lead: string; detail: string; next?: NextStep } {
  const t = useMessages(messages);
  if (!(error instanceof AcervoError)) {
    return { lead: error instanceof Error ? error.message : t.leads.unexpected, detail: "" };
  }
  const status = error instanceof ApiError ? error.status : undefined;
  if (status === 0) return { lead: t.unreachable, detail: t.unreachableHint };
  const lead = (status === 413 && t.tooLarge) || (status === 429 && t.tooOften);
  const { code, message, hint, next } = error;
  return { lead: lead || t.leads[code], detail: next ? message : `${message} ${hint}`, next };
}
