import { expect, test } from "vitest";
import { adviceFor } from "../../web/i18n/advice.js";

test.each([
  ["It is gone. `acervo kb list` shows them.", "It is gone.", "Knowledge bases"],
  ["Choose another name, or use `acervo brains edit`.", "Choose another name.", "Brains"],
  ["Check chat.url and chat.model with `acervo config`.", "", "Settings › Models"],
  ["It is in several brains. Name one with --brain.", "It is in several brains.", undefined],
])("advice names a screen in place of a command: %s", (said, text, place) => {
  const advice = adviceFor(said);
  expect([advice.text, advice.place?.en]).toEqual([text, place]);
});

test("a command that the app has no way to do is kept", () => {
  const said = "The owner can allow them with `acervo config set crawl.allowPrivate true`.";
  expect(adviceFor(said)).toEqual({ text: said, place: undefined });
});
