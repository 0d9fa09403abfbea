// The grammar, run by the engine that VS Code uses.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const root = path.join(__dirname, "../../..");

const loading = (async () => {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const file = path.join(__dirname, "../pz.tmLanguage.json");
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file),
  });
  return registry.loadGrammar("source.pz");
})();

/**
 * Each piece of a text with its innermost scope, and how many rules are open at its end.
 * @param {string} text
 */
async function tokenize(text) {
  const grammar = await loading;
  assert.ok(grammar);
  let stack = textmate.INITIAL;
  const scopes = new Map();
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    for (const token of tokens) scopes.set(line.slice(token.startIndex, token.endIndex), token.scopes.at(-1));
    stack = ruleStack;
  }
  return { scopes, depth: stack.depth };
}

for (const [text, piece, scope] of [
  ["slide p1 up", "slide", "support.function.command"],
  ["if a { place 3 at r1c2 }", "place", "support.function.command"],
  ["  total and more", "total", "variable.other"],
  ["print r12c3", "r12c3", "constant.language.cell"],
  ["let p10 = letters(x)", "p10", "variable.other"],
  ["let p10 = letters(x)", "letters", "entity.name.function"],
  ["print 1..4", "..", "keyword.operator"],
  ["print 1.5", "1.5", "constant.numeric"],
  ['print "a {join(xs, "#")} b" # note', "# note", "comment.line.number-sign"],
  ['print "a {if b { 1 } else { 2 }} c"', " c", "string.quoted.double"],
  ['print "\\q"', "\\q", "invalid.illegal.escape"],
  ['load maze("""\n#1 "g\n""")', '#1 "g', "string.quoted.triple"],
  ['print "open\nlet n = 1', "let", "storage.type"],
  ["expect error { undo }", "error", "keyword.control"],
  ["let n = try { f() } catch e { 0 }", "try", "keyword.control"],
  ["let n = try { f() } catch e { 0 }", "catch", "keyword.control"],
  ["if try { n = catch }", "try", "variable.other"],
  ["if a { breakpoint }", "breakpoint", "keyword.control"],
  ["print m.up", "up", "variable.other.property"],
  ["print a..up", "up", "constant.language"],
  ['print "\\u{e9}"', "\\u{e9}", "constant.character.escape"],
]) {
  test(`${piece} in ${JSON.stringify(text)} is ${scope}`, async () => {
    assert.equal((await tokenize(text)).scopes.get(piece), `${scope}.pz`);
  });
}

test("the project's own scripts leave no string or block open", async () => {
  const names = fs.readdirSync(path.join(root, "scripts"), { recursive: true, encoding: "utf8" });
  const scripts = names.filter((name) => name.endsWith(".pz"));
  assert.ok(scripts.length > 0);
  for (const name of scripts) {
    const { depth } = await tokenize(fs.readFileSync(path.join(root, "scripts", name), "utf8"));
    assert.equal(depth, 1, name);
  }
});
