import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { href, navigate, setParams, useParams } from "../../router.js";
import { BrainSelect, Page, Skeleton, Tabs } from "../../ui/index.js";
import { Communities } from "./communities.js";
import { Explorer } from "./explorer.js";
import { Extraction } from "./extraction.js";
import { messages } from "./messages.js";
import { Proposals } from "./proposals.js";
import "./graph.css";

const views = [
  { value: "explore", View: Explorer, writes: false },
  { value: "communities", View: Communities, writes: false },
  { value: "tidy", View: Proposals, writes: true },
  { value: "extract", View: Extraction, writes: true },
] as const;

export default function GraphScreen() {
  const t = useMessages(messages);
  const { brain: named, tab } = useParams();
  const leading = useApi(["entities.list", "leading"], () => api.entities.list({ limit: 1 }), {
    enabled: !named,
    live: false,
  });
  const brain = named ?? leading.data?.items[0]?.brain ?? "default";
  const mayReview = useMay(brain, "review");
  const offered = views.filter((view) => mayReview || !view.writes);
  const { value, View } = offered.find((view) => view.value === tab) ?? views[0];
  const tabs = offered.map((view) => ({ value: view.value, label: t[view.value] }));
  const choose = (name: string) => navigate(href("/graph", { brain: name, tab }));
  return (
    <Page
      title={t.title}
      width="full"
      actions={<BrainSelect hideLabel value={brain} onChange={choose} />}
    >
      <Tabs label={t.title} value={value} onChange={(next) => setParams({ tab: next })} tabs={tabs}>
        <div className="graph-view">
          {leading.isLoading ? <Skeleton /> : <View key={brain} brain={brain} />}
        </div>
      </Tabs>
    </Page>
  );
}
