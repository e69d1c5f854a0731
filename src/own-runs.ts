// A client that Acervo runs as its chat model must leave nothing for Acervo to learn from.

/** Set for such a client, and so for any hook that an administrator's settings still run. */
export const OWN_RUN_VARIABLE = "ACERVO_OWN_RUN";

/** Opens every prompt, as some clients keep a transcript whatever they are told. */
export const OWN_RUN_OPENING = "[Acervo sent this request, and does not archive it.]";
