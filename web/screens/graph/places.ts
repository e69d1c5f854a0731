import { href } from "../../router.js";

export const entityHref = (brain: string, entity: string) => href("/graph", { brain, entity });

export const communityHref = (brain: string, community: string) =>
  href("/graph", { brain, tab: "communities", community });
