// Writes the playground's page, scripts, styles and examples into a folder. build.sh runs it.

import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = fileURLToPath(new URL(".", import.meta.url));
const out = process.argv[2];

const { metafile } = await build({
  absWorkingDir: web,
  entryPoints: ["main.js", "worker.js", "style.css"].map((name) => `playground/${name}`),
  bundle: true,
  minify: true,
  target: "es2022",
  metafile: true,
  outdir: out,
});
copyFileSync(join(web, "playground/index.html"), join(out, "index.html"));

const examples = join(web, "../examples");
const names = readdirSync(examples, { recursive: true, encoding: "utf8" });
const files = names
  .filter((name) => /\.(pz|txt)$/.test(name))
  .sort()
  .map((name) => [name, readFileSync(join(examples, name), "latin1")]);
writeFileSync(join(out, "examples.json"), JSON.stringify(Object.fromEntries(files)));

// Whoever hosts the folder hands the bundled packages on, and so must hand on their licences.
const packages = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const licences = ["..", ...new Set(packages)].map((folder) =>
  readFileSync(join(web, folder, "LICENSE"), "utf8"),
);
writeFileSync(join(out, "licences.txt"), [...new Set(licences)].join("\n----\n\n"));
