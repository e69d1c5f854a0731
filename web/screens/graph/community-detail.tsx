import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useServerWords } from "../../i18n/server-words.js";
import { Link } from "../../router.js";
import { Badge, Loaded, Markdown } from "../../ui/index.js";
import { LinkGroup } from "./link-group.js";
import { messages } from "./messages.js";
import { entityHref } from "./places.js";

export function CommunityDetail({ brain, id }: { brain: string; id: string }) {
  const t = useMessages(messages);
  const translate = useServerWords();
  // Acervo words a report's first line and headings. The rest is from records, or from a model.
  const localised = (report: string) =>
    report.replace(/^.*relationships?\.$|^[\w ]+:$/gm, translate);
  const shown = useApi(["communities.show", brain, id], () =>
    api.brain(brain).communities.show(id),
  );
  return (
    <Loaded query={shown}>
      {({ title, kind, report, entities }) => (
        <>
          <div className="row wrap">
            <h2 className="prewrap">{title}</h2>
            <Badge>{t[kind]}</Badge>
          </div>
          <div className="stack tight">
            <h3>{t.report}</h3>
            <Markdown text={localised(report)} brain={brain} />
          </div>
          <LinkGroup title={t.entities} entries={entities}>
            {(name) => (
              <li key={name}>
                <Link className="link" href={entityHref(brain, name)}>
                  {name}
                </Link>
              </li>
            )}
          </LinkGroup>
        </>
      )}
    </Loaded>
  );
}
