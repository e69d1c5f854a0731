import { openWorkspace, repository } from "../../support/workspace.js";

export const LESSON = "When a test fails: fix the cause, and keep the test";

/** A person and an agent in one repository. */
export async function atWork(project = repository()) {
  const person = await openWorkspace({ project });
  return { person, coder: person.as("coder"), project, dir: person.dir };
}

export const found = async (acervo, query, more = {}) =>
  (await acervo.search({ query, ...more })).hits.map((hit) => hit.ref);

export const codeOf = (promise) =>
  promise.then(
    () => "ok",
    (error) => error.code,
  );

export async function rejected(person, lesson = LESSON, start = {}) {
  const run = await person.runs.start({ title: "Make CI green", agent: "coder", ...start });
  return person.runs.reject(run.ref, { reason: "It deleted a failing test", lesson });
}
