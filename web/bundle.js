// Writes the playground's page, scripts, styles and examples into a folder. build.sh runs it.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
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
const files = Object.fromEntries(
  names
    .filter((name) => /\.(pz|txt)$/.test(name))
    .sort()
    .map((name) => [name, readFileSync(join(examples, name), "latin1")]),
);
// `buggy-slide.pz` stands in for a student's program, and needs an argument.
const others = Object.keys(files).filter((name) => /^(?!buggy-slide)[^/]*\.pz$/.test(name));
const menu = [...new Set(["welcome.pz", "tour.pz", ...others])];
files["welcome.pz"] = readFileSync(join(web, "playground/welcome.pz"), "latin1");
writeFileSync(join(out, "examples.json"), JSON.stringify({ menu, files }));

// It is fetched only when a page is saved. Some hosts would unpack a file whose name ends in `.gz`.
copyFileSync(join(web, "../src/page/engine.wasm.gz"), join(out, "page-engine.bin"));

// Whoever hosts the folder hands the bundled packages and crates on, and so their licences too.
const packages = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const cargo = (/** @type {string} */ words) =>
  execFileSync("cargo", words.split(" "), { cwd: web, encoding: "utf8", maxBuffer: 1 << 26 });
const forBrowser = "--locked --no-default-features --features browser";
const target = "wasm32-unknown-unknown";
const tree = cargo(`tree ${forBrowser} --target ${target} --edges normal --prefix none`);
const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
const metadata = cargo(`metadata ${forBrowser} --filter-platform ${target} --format-version 1`);
const crates = JSON.parse(metadata).packages.flatMap(({ name, version, license, manifest_path }) =>
  linked.has(`${name} v${version}`)
    ? [[`${name} ${version} (Rust crate, ${license})`, dirname(manifest_path)]]
    : [],
);
const folders = [...new Set(packages)].map((path) => [
  `${path.replace("node_modules/", "")} (npm package)`,
  join(web, path),
]);

/** Each text once, with all that it covers. */
const licences = new Map();
for (const [title, folder] of [...crates, ...folders]) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name))
    .map(({ name }) => readFileSync(join(folder, name), "utf8").trim());
  for (const text of texts.length > 0 ? texts : ["These come with no text of their licence."])
    licences.set(text, [...(licences.get(text) ?? []), title]);
}
const sections = [...licences].map(([text, titles]) => `${titles.join("\n")}\n\n${text}\n`);
writeFileSync(join(out, "licences.txt"), sections.join("\n----\n\n"));
