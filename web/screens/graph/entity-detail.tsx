import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Link } from "../../router.js";
import { Badge, Details, Loaded, RefLink } from "../../ui/index.js";
import { LinkGroup } from "./link-group.js";
import { messages } from "./messages.js";
import { communityHref, entityHref } from "./places.js";
import { spoken } from "./spoken.js";

export function EntityDetail({ brain, name }: { brain: string; name: string }) {
  const t = useMessages(messages);
  const shown = useApi(["entities.show", brain, name], () => api.brain(brain).entities.show(name));
  const end = (other: string) =>
    other === shown.data?.name ? (
      other
    ) : (
      <Link className="link" href={entityHref(brain, other)}>
        {other}
      </Link>
    );
  return (
    <Loaded query={shown}>
      {(entity) => (
        <>
          <div className="row wrap">
            <h2 className="prewrap">{entity.name}</h2>
            {entity.type && <Badge>{spoken(entity.type)}</Badge>}
          </div>
          {entity.description && <p>{entity.description}</p>}
          <Details
            rows={[
              [t.aliases, entity.aliases.join(", ")],
              [t.folder, entity.folder],
            ]}
          />
          <LinkGroup title={t.relationships} entries={entity.relationships}>
            {({ source, type, target, description }) => (
              <li key={`${source}\n${type}\n${target}`}>
                {end(source)} <span className="muted">{spoken(type)}</span> {end(target)}
                {description && <p className="muted small">{description}</p>}
              </li>
            )}
          </LinkGroup>
          <LinkGroup title={t.records} entries={entity.records}>
            {({ ref, title }) => (
              <li key={ref}>
                <RefLink to={ref} quote={entity.name}>
                  {title}
                </RefLink>
              </li>
            )}
          </LinkGroup>
          <LinkGroup title={t.communities} entries={entity.communities}>
            {({ id, title }) => (
              <li key={id}>
                <Link className="link" href={communityHref(brain, id)}>
                  {title}
                </Link>
              </li>
            )}
          </LinkGroup>
        </>
      )}
    </Loaded>
  );
}
