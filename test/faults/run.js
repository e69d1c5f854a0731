import { killAndCheck } from "./harness.js";

const { ACERVO_KILLS = "1000", ACERVO_SEED = "1" } = process.env;
for await (const totals of killAndCheck(Number(ACERVO_KILLS), ACERVO_SEED)) {
  console.log(JSON.stringify(totals));
}
