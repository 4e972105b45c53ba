// Written by `agora setup`, which overwrites it. It shows the model what the hub has for it.

import { execFile } from "node:child_process";

function news(event) {
  return new Promise((resolve) => {
    const child = execFile(COMMAND[0], [...COMMAND.slice(1), event], { timeout: 15000 }, (_, out) => {
      try {
        resolve(JSON.parse(out).hookSpecificOutput.additionalContext);
      } catch {
        resolve("");
      }
    });
    child.stdin.end();
  });
}

export const Agora = async () => ({
  "chat.message": async (_, { message, parts }) => {
    const text = await news("UserPromptSubmit");
    if (!text) return;
    const id = `prt_${message.id.slice(4)}agora`;
    parts.push({ id, sessionID: message.sessionID, messageID: message.id, type: "text", text });
  },
  "tool.execute.after": async (_, result) => {
    const text = await news("PostToolUse");
    if (!text) return;
    if (typeof result.output === "string") result.output += `\n\n${text}`;
    else result.content?.push({ type: "text", text });
  },
});
