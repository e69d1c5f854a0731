import type { SearchResult } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { setParams } from "../../router.js";
import { Button, Card, Markdown, Section } from "../../ui/index.js";
import { messages } from "./messages.js";

/** What the graph's modes find beside passages. */
export function GraphFindings({ result }: { result: SearchResult }) {
  const t = useMessages(messages);
  const { entities = [], relationships = [], communities = [] } = result;
  return (
    <>
      {entities.length > 0 && (
        <Section title={t.entities}>
          <div className="row wrap">
            {entities.map(({ name, brain, type, description }) => (
              <Button
                key={`${brain} ${name}`}
                size="small"
                title={description}
                onClick={() => setParams({ entity: name })}
              >
                {name}
                {type && <span className="count">{type}</span>}
              </Button>
            ))}
          </div>
        </Section>
      )}
      {relationships.length > 0 && (
        <Section title={t.relationships}>
          <ul className="stack tight small">
            {relationships.map(({ source, type, target, brain }) => (
              <li key={[brain, source, type, target].join("\n")}>
                {source} <span className="muted">{type.replaceAll("_", " ")}</span> {target}
              </li>
            ))}
          </ul>
        </Section>
      )}
      {communities.length > 0 && (
        <Section title={t.communities}>
          {communities.map(({ id, brain, title, report }, index) => (
            <Card key={`${brain} ${id}`}>
              <details open={index === 0}>
                <summary>
                  <strong>{title}</strong> <span className="count">{brain}</span>
                </summary>
                <Markdown text={report} brain={brain} />
              </details>
            </Card>
          ))}
        </Section>
      )}
    </>
  );
}
