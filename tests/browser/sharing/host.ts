import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { lookup } from "mrmime";

/** Hosts a built site as docs/hosting.md advises. `change` may alter a file on its way out. */
export async function host(change = (_name, body) => body, folder = "dist") {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace("/play/", "") || "index.html";
    const body = await readFile(`${folder}/${name}`).catch(() => undefined);
    if (!body) return response.writeHead(404).end();
    response.setHeader("cache-control", name.startsWith("assets/") ? "max-age=31536000, immutable" : "no-cache");
    response.setHeader("content-type", lookup(name) ?? "").end(await change(name, body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/play/`, close };
}
