import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const siteFolder = fileURLToPath(new URL("../../dist/site", import.meta.url));

export const isolation = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** A loopback server for a folder under `prefix`, and for `pages` by path. It lists the `requests` that reach it. */
export async function host({ folder = siteFolder, prefix = "/", headers = {}, pages = {} } = {}) {
  const files = sirv(folder, { dev: true });
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (request.url in pages)
      return response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(pages[request.url]);
    if (!request.url.startsWith(prefix)) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length - 1);
    return files(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}${prefix}`, requests, close };
}
