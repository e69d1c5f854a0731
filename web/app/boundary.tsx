import { CloudAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { useMessages } from "../i18n/index.js";
import { Button, EmptyState } from "../ui/index.js";
import { messages } from "./messages.js";

function Crashed({ error }: { error: unknown }) {
  const t = useMessages(messages);
  return (
    <EmptyState
      icon={CloudAlert}
      title={t.crashed}
      action={<Button onClick={() => location.reload()}>{t.reload}</Button>}
    >
      <p role="alert">{t.crashedBody}</p>
      <p className="small mono">{String(error)}</p>
    </EmptyState>
  );
}

export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    return "error" in this.state ? <Crashed error={this.state.error} /> : this.props.children;
  }
}
