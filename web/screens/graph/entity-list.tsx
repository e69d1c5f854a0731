import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { List, ListRow, Loaded, SearchField, ShowMore, useDebounced } from "../../ui/index.js";
import { messages } from "./messages.js";
import { entityHref } from "./places.js";
import { spoken } from "./spoken.js";

interface Props {
  brain: string;
  filter: string;
  onFilter: (filter: string) => void;
}

export function EntityList({ brain, filter, onFilter }: Props) {
  const t = useMessages(messages);
  const query = useDebounced(filter.trim()) || undefined;
  const entities = usePages(
    ["entities.list", brain, query],
    (cursor) => api.brain(brain).entities.list({ query, cursor }),
    { keepPrevious: true },
  );
  return (
    <>
      <div className="graph-find">
        <SearchField label={t.findEntity} value={filter} onChange={onFilter} />
      </div>
      <Loaded query={entities}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="graph-pad muted">{t.noMatch}</p>
          ) : (
            <List plain label={t.entities}>
              {items.map(({ name, type, degree }) => (
                <ListRow
                  key={name}
                  title={name}
                  href={entityHref(brain, name)}
                  meta={
                    <>
                      {type && <span>{spoken(type)}</span>}
                      <span>{t.relationshipCount(degree)}</span>
                    </>
                  }
                />
              ))}
            </List>
          )
        }
      </Loaded>
      <ShowMore query={entities} />
    </>
  );
}
