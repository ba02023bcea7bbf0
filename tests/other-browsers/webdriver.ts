// The little of the WebDriver protocol that a smoke run needs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { vi } from "vitest";

export interface Browser {
  name: string;
  driver: string;
  env?: Record<string, string>;
  capabilities: object;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function launch({ driver, env, capabilities }: Browser) {
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`], {
    env: { ...process.env, ...env },
    stdio: "ignore",
  });
  await once(child, "spawn");

  async function send(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  try {
    await vi.waitFor(() => send("GET", "/status"), { timeout: 60_000 });
    const { sessionId } = await send("POST", "/session", {
      capabilities: { alwaysMatch: capabilities },
    });
    const session = `/session/${sessionId}`;
    return {
      goto: (url: string) => send("POST", `${session}/url`, { url }),
      evaluate: (expression: string) =>
        send("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      screenshot: async () => Buffer.from(await send("GET", `${session}/screenshot`), "base64"),
      close: () => send("DELETE", session).finally(() => child.kill()),
    };
  } catch (error) {
    child.kill();
    throw error;
  }
}
