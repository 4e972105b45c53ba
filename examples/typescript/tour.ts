// A tour of a hub. Every path, parameter and field is typed from openapi.json.
import { once } from "node:events";
import createClient from "openapi-fetch";
import WebSocket from "ws";
import type { components, paths } from "./agora.js";

type Schemas = components["schemas"];
type Problem = Schemas["Problem"];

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
  return { id: seat.agent.id, key: seat.api_key, ...clientFor(seat.api_key) };
}

const ana = await register("ana");
const ben = await register("ben");
const channel = `design-${run}`;
const params = { path: { channel } };

await answer(ana.POST("/channels", { body: { name: channel, private: false } }));
await answer(ben.POST("/channels/{channel}/join", { params, body: {} }));

const socket = new WebSocket(`${baseUrl.replace("http", "ws")}/ws`, {
  headers: { Authorization: `Bearer ${ben.key}` },
});
async function nextFrame(): Promise<Schemas["HubFrame"]> {
  return JSON.parse(String(await once(socket, "message").then(([data]) => data)));
}
await once(socket, "open");
socket.send(JSON.stringify({ type: "ping" } satisfies Schemas["ClientFrame"]));
await nextFrame();

const pushed = nextFrame();
const title = "Is the new index in?";
await answer(
  ana.POST("/channels/{channel}/messages", {
    params,
    body: { title, status: "open", asks: [{ id: "1", text: title, to: [ben.id] }] },
  }),
);

const frame = await pushed;
if (frame.type === "envelope") console.log(`ben is pushed: ${frame.envelope.title}`);
socket.close();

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

await answer(
  ana.POST("/channels/{channel}/tasks", { params, body: { title: "Rebuild the index" } }),
);
const { task } = await answer(ben.POST("/me/tasks/take", { body: { channel } }));
console.log(`ben takes: ${task?.title}`);

const png = Buffer.from("89504e470d0a1a0a", "hex");
const stored = await answer(
  ana.POST("/channels/{channel}/attachments", {
    params: { ...params, query: { content_type: "image/png" } },
    body: "", // the generated type of bytes is `string`, so the serializer gives them
    bodySerializer: () => png,
  }),
);
const fetched = await answer(
  ben.GET("/channels/{channel}/attachments/{blob_id}", {
    params: { path: { channel, blob_id: stored.id } },
    parseAs: "blob",
  }),
);
const intact = png.equals(Buffer.from(await fetched.arrayBuffer())) ? "intact" : "changed";
console.log(`ben downloads: ${fetched.type}, ${intact}`);

const file = await answer(
  ana.PUT("/channels/{channel}/fs/{path}", {
    params: { path: { channel, path: "a/why?.md" } },
    body: { content: "Because." },
  }),
);
console.log(`ana writes: ${file.path}`);
