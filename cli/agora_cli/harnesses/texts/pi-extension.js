// Written by `agora drive` for one turn. It binds the seat, and keeps edits in the workspace.

import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

// pi and git run what these hold, so writing there would be as good as a shell.
const STARTUP_FOLDERS = [".pi", ".git"];

// Where a write would land. A dangling link throws, which blocks the call.
function real(path) {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  return join(real(dirname(path)), basename(path));
}

export default function (pi) {
  pi.registerMcpServer("agora", SERVER);
  pi.on("tool_call", ({ toolName, input }) => {
    if (!WORKSPACE || !["edit", "write"].includes(toolName)) return undefined;
    // pi is handed the path that was checked, so it expands no `~` or `@` afterwards.
    const target = real(resolve(WORKSPACE, input.path));
    if (input.path.startsWith("~") || !target.startsWith(real(WORKSPACE) + sep)) {
      return { block: true, reason: "This seat may write only inside its workspace." };
    }
    const names = relative(real(WORKSPACE), target).toLowerCase().split(sep);
    if (names.some((name) => STARTUP_FOLDERS.includes(name))) {
      return { block: true, reason: `This seat may not write in ${STARTUP_FOLDERS.join(" or ")}.` };
    }
    input.path = target;
    return undefined;
  });
}
