import type { Invitation, Item } from "../../src/index.js";
import type { Server } from "./servers.js";

const STATUS_AFTER = { confirm: "confirmed", reject: "rejected" };

type Verdict = keyof typeof STATUS_AFTER;

/** Invites an admin, who signs in and makes a token as a person would. */
async function reviewerToken(server: Server, name: string): Promise<string> {
  const { invite } = await server.call<Invitation>("/api/members", { name, role: "admin" });
  return server.tradeInvitation(invite);
}

/** How many of the races ended in one decision, one conflict, and that decision on both servers. */
export async function raceReviewers(servers: [Server, Server], races: number): Promise<number> {
  const [first, second] = servers;
  const agent = await first.call<{ token: string }>("/api/tokens", { agent: "proposer" });
  const reviewers = [
    { server: first, token: await reviewerToken(first, "reviewer-1") },
    { server: second, token: await reviewerToken(second, "reviewer-2") },
  ];
  let clean = 0;
  for (let race = 0; race < races; race++) {
    const text = `Release ${race} waits for the audit`;
    const { ref } = await first.call<Item>("/api/memories", { text }, agent.token);
    const path = `/api/memories/${encodeURIComponent(ref)}`;
    const outcomes = await Promise.all(
      reviewers.map(async ({ server, token }, place) => {
        // Over four races, the two give every pair of verdicts.
        const verdict: Verdict = (race >> place) % 2 === 0 ? "confirm" : "reject";
        return { verdict, ...(await server.ask(`${path}/${verdict}`, {}, token)) };
      }),
    );
    const winner = outcomes.find(({ status }) => status === 200);
    const seen = await Promise.all(servers.map((server) => server.call<Item>(path)));
    const agreed = seen.every(
      ({ status, decisions }) =>
        winner && status === STATUS_AFTER[winner.verdict] && decisions.length === 1,
    );
    if (agreed && outcomes.some(({ status }) => status === 409)) clean++;
  }
  return clean;
}
