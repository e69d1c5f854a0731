import type { RunStep } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { Badge, RefLink, Time } from "../../ui/index.js";
import { messages } from "./messages.js";

export function RunSteps({ steps }: { steps: RunStep[] }) {
  const t = useMessages(messages);
  if (steps.length === 0) return <p className="muted">{t.noSteps}</p>;
  return (
    <ol className="agents-steps">
      {steps.map((step) => (
        <li key={step.ref}>
          <span className={`agents-step-number tone-${step.failed ? "danger" : "neutral"}`}>
            {step.number}
          </span>
          <div className="stack tight grow">
            <p className="prewrap">{step.summary}</p>
            {step.error && <pre className="prewrap text-danger">{step.error}</pre>}
            {step.saved.map(({ ref, title }) => (
              <p key={ref} className="small muted">
                {t.stepSaved} <RefLink to={ref}>{title}</RefLink>
              </p>
            ))}
            <div className="meta">
              {step.failed && <Badge tone="danger">{t.failed}</Badge>}
              {step.tool && <span>{step.tool}</span>}
              <Time at={step.at} />
            </div>
          </div>
        </li>
      ))}
    </ol>
  );
}
