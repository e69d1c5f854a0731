import type { Boundary } from "../../text/dates/time-zone.js";
export interface EntityRecord {
  /** Its row in the index. */
  id: number;
  ref: string;
  category: string;
}

export interface GraphEntity {
  /** Its name, folded. */
  key: string;
  name: string;
  type?: string;
  description?: string;
  aliases: string[];
  /** Its home category: the one that a person chose, or else that of most of its records. */
  folder: string;
  /** The records and sources that name it, oldest first. */
  records: EntityRecord[];
}

export interface GraphEdge {
  /** The keys of its ends. */
  source: string;
  target: string;
  type: string;
  /** The sum of the weights that its records give it. */
  weight: number;
  description?: string;
  /** When it was last asserted, in ISO 8601. */
  at: string;
  /** The refs of the records that assert it. */
  records: string[];
}

/** It is shared between callers, so nobody changes it. */
export interface Graph {
  brain: string;
  /** Set if it is of what was in force at this time, and not of what is now. */
  asOf?: Boundary;
  entities: Map<string, GraphEntity>;
  edges: GraphEdge[];
  /** The key of the entity that each folded name or alias stands for. */
  names: Map<string, string>;
}

export interface Community {
  id: string;
  brain: string;
  kind: "folder" | "discovered" | "extracted";
  title: string;
  /** 0 at the top. */
  level: number;
  parent?: string;
  /** Keys, the best connected first. */
  entities: string[];
  report: string;
}
