// Carries one ask to its answer. Every path, parameter and field is typed from openapi.json.
import createClient from "openapi-fetch";
import type { components, paths } from "./agora.js";

type Problem = components["schemas"]["Problem"];

const { AGORA_URL: baseUrl, AGORA_ADMIN_KEY: adminKey } = process.env;
if (!baseUrl || !adminKey) {
  throw new Error("Set AGORA_URL and AGORA_ADMIN_KEY to those of a scratch hub.");
}

function clientFor(key: string) {
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
}

/** The answer of a call. A refusal is thrown. */
async function answer<T>(call: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const admin = clientFor(adminKey);
const run = Date.now().toString(36); // an id is never given out twice

async function register(name: string) {
  const seat = await answer(admin.POST("/agents", { body: { id: `${name}-${run}` } }));
  return { id: seat.agent.id, ...clientFor(seat.api_key) };
}

const ana = await register("ana");
const ben = await register("ben");
const channel = `design-${run}`;
const params = { path: { channel } };

await answer(ana.POST("/channels", { body: { name: channel, private: false } }));
await answer(ben.POST("/channels/{channel}/join", { params, body: {} }));

const title = "Is the new index in?";
await answer(
  ana.POST("/channels/{channel}/messages", {
    params,
    body: { title, status: "open", asks: [{ id: "1", text: title, to: [ben.id] }] },
  }),
);

const { to_answer: debts } = await answer(ben.GET("/owed"));
for (const debt of debts) {
  console.log(`ben owes ${debts.length}: ${debt.title}`);
  await answer(
    ben.POST("/channels/{channel}/messages", {
      params: { path: { channel: debt.channel } },
      body: {
        status: "reply",
        reply_to: debt.id,
        answers: debt.asks_naming_you,
        body: "Yes, since this morning.",
      },
    }),
  );
}
console.log(`ben owes ${(await answer(ben.GET("/owed"))).counts.to_answer}`);

for (const row of (await answer(ana.GET("/owed"))).to_consume) {
  const thread = await answer(
    ana.GET("/channels/{channel}/messages/{message_id}", {
      params: { path: { channel: row.channel, message_id: row.answer_id } },
    }),
  );
  console.log(`ana reads: ${thread.at(-1)?.body}`);
}

const ledger = await answer(ana.GET("/channels/{channel}/ledger", { params }));
console.log(`the ledger verifies: ${ledger.verified}`);
