import { Contact, Download, Trash2 } from "lucide-react";
import type { UserInfo } from "../../../src/index.js";
import { api, useAction, usePages } from "../../api.js";
import { saveFile } from "../../download.js";
import { defineMessages, plural, useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import {
  confirm,
  EmptyState,
  List,
  ListRow,
  Loaded,
  Menu,
  Page,
  SearchField,
  Section,
  ShowMore,
  useDebounced,
} from "../../ui/index.js";

const messages = defineMessages({
  en: {
    title: "Users",
    intro: "The users of your own application. Each has a memory that no other screen shows.",
    count: (count: number) => plural(count, "# user", "# users"),
    stored: (count: number) => plural(count, "# entry", "# entries"),
    find: "Find a user by their exact id",
    noMatch: "Nothing is held on that user.",
    empty: "No users yet",
    emptyBody:
      "They appear when a program saves something for one, with a token from Team or with the SDK.",
    export: "Download all that is held",
    remove: "Delete user",
    removeTitle: (id: string) => `Delete “${id}”?`,
    removeBody: "All that is held on them is deleted for good, and their tokens stop working.",
    removed: "The user was deleted.",
  },
  es: {
    title: "Usuarios",
    intro:
      "Los usuarios de tu propia aplicación. Cada uno tiene una memoria que no aparece en ninguna otra pantalla.",
    count: (count) => plural(count, "# usuario", "# usuarios"),
    stored: (count) => plural(count, "# entrada", "# entradas"),
    find: "Busca por su identificador exacto",
    noMatch: "No se guarda nada de ese usuario.",
    empty: "Aún no hay usuarios",
    emptyBody:
      "Aparecen cuando un programa guarda algo para uno, con un token de Equipo o con el SDK.",
    export: "Descargar todo lo guardado",
    remove: "Eliminar usuario",
    removeTitle: (id) => `¿Eliminar a «${id}»?`,
    removeBody:
      "Todo lo que se guarda de este usuario se elimina para siempre, y sus tokens dejan de funcionar.",
    removed: "Se ha eliminado el usuario.",
  },
});

function UserRow({ id, stored }: UserInfo) {
  const t = useMessages(messages);
  const download = useAction(async () => {
    const held = JSON.stringify(await api.users.export(id), undefined, 2);
    saveFile(new Blob([held], { type: "application/json" }), `${id}.json`);
  });
  const remove = useAction(() => api.users.delete(id), { success: t.removed });
  async function askToRemove() {
    if (
      await confirm({
        title: t.removeTitle(id),
        body: t.removeBody,
        action: t.remove,
        danger: true,
      })
    )
      remove.mutate();
  }
  const items = [
    { label: t.export, icon: Download, onSelect: () => download.mutate() },
    { label: t.remove, icon: Trash2, danger: true, onSelect: askToRemove },
  ];
  return <ListRow title={id} meta={t.stored(stored)} actions={<Menu items={items} />} />;
}

export default function UsersScreen() {
  const t = useMessages(messages);
  const [typed = "", setTyped] = useParam("id", { replace: true });
  const id = useDebounced(typed) || undefined;
  const users = usePages(["users.list", id], (cursor) => api.users.list({ id, cursor }));
  return (
    <Page width="narrow" title={t.title} description={t.intro}>
      <SearchField label={t.find} value={typed} onChange={setTyped} />
      <Loaded query={users}>
        {({ items, total }) =>
          total === 0 ? (
            <EmptyState icon={Contact} title={id ? t.noMatch : t.empty}>
              {!id && t.emptyBody}
            </EmptyState>
          ) : (
            <Section title={t.count(total)}>
              <List>
                {items.map((user) => (
                  <UserRow key={user.id} {...user} />
                ))}
              </List>
            </Section>
          )
        }
      </Loaded>
      <ShowMore query={users} />
    </Page>
  );
}
