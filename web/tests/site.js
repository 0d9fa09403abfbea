// A folder of static files, as a plain web server would host it.

import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** It serves from a subfolder, and knows no type for WebAssembly. */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const name = request.url.replace(/^\/pz\//, "") || "index.html";
    if (!readdirSync(folder).includes(name)) return response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    response.end(readFileSync(join(folder, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/pz/`, close: () => server.close() };
}

/** Of what every visitor downloads. The pages' engine is fetched only when a page is saved. */
export function gzippedSize(folder) {
  const sizes = readdirSync(folder)
    .filter((name) => !["page-engine.bin", "licences.txt"].includes(name))
    .map((name) => gzipSync(readFileSync(join(folder, name))).length);
  return sizes.reduce((sum, size) => sum + size);
}
