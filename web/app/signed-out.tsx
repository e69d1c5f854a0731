import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useMessages } from "../i18n/index.js";
import { Button, Command, ErrorState, TextField } from "../ui/index.js";
import { Logo } from "./logo.js";
import { messages } from "./messages.js";
import { signIn } from "./session.js";

export function SignedOut() {
  const t = useMessages(messages);
  const [link, setLink] = useState("");
  const attempt = useMutation({ mutationFn: signIn });
  return (
    <main className="signed-out">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate(link);
        }}
      >
        <Logo />
        <h1>{t.signInTitle}</h1>
        <p className="muted">{t.signInBody}</p>
        <TextField
          label={t.link}
          type="password"
          required
          value={link}
          onChange={setLink}
          error={attempt.data === false ? t.refused : undefined}
        />
        {attempt.error && <ErrorState error={attempt.error} />}
        <Button type="submit" variant="primary" busy={attempt.isPending}>
          {t.signIn}
        </Button>
        <p className="muted small">{t.noLink}</p>
        <Command text="acervo serve" />
      </form>
    </main>
  );
}
