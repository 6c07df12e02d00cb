import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import * as z from "zod";
import { InputError } from "../src/errors.ts";
import { count } from "../src/options.ts";

export const serveOptions = z.strictObject({
  port: count(0, 65535, 4173).meta({ description: "0 picks a free port." }),
});

/** Serves the page on loopback, with the two headers that browsers require for threads. Returns its address. */
export function serve({ port }: z.output<typeof serveOptions>): Promise<string> {
  const site = sirv(fileURLToPath(new URL("../site", import.meta.url)), {
    dev: true,
    setHeaders(response) {
      response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    },
  });
  return new Promise((resolve, reject) => {
    const server = createServer(site)
      .on("error", ({ code }: NodeJS.ErrnoException) =>
        reject(new InputError(`Port ${port} cannot be used (${code}). Choose another with --port.`)),
      )
      .listen(port, "127.0.0.1", () => resolve(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`));
  });
}
