import { Maximize, Minus, Plus } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import type { GraphExport } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { IconButton } from "../../ui/index.js";
import { ZOOM_STEP } from "./map/gestures.js";
import { layOut } from "./map/layout.js";
import { MapView, type Selection } from "./map/map-view.js";
import { messages } from "./messages.js";

interface Props extends Selection {
  graph: GraphExport;
  /** A new function here resets the view. */
  onSelect: (selection: Selection) => void;
}

export function GraphMap({ graph, entity, community, onSelect }: Props) {
  const t = useMessages(messages);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState<MapView>();
  const layout = useMemo(() => layOut(graph), [graph]);
  useEffect(() => {
    if (!canvas.current) return;
    const opened = new MapView(canvas.current, onSelect);
    setView(opened);
    return () => opened.close();
  }, [onSelect]);
  useEffect(() => view?.show(layout, { entity, community }), [view, layout, entity, community]);
  return (
    <div className="graph-map">
      <canvas ref={canvas} tabIndex={0} aria-label={t.mapLabel} />
      <p className="graph-counts">
        {t.entityCount(graph.entities.length)} · {t.relationshipCount(graph.relationships.length)}
      </p>
      <div className="graph-zoom">
        <IconButton repeats icon={Plus} label={t.zoomIn} onClick={() => view?.zoomBy(ZOOM_STEP)} />
        <IconButton
          repeats
          icon={Minus}
          label={t.zoomOut}
          onClick={() => view?.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton icon={Maximize} label={t.fitAll} onClick={() => view?.fitAll()} />
      </div>
    </div>
  );
}
