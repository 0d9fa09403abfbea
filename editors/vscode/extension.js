const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {string} */
function program() {
  return vscode.workspace.getConfiguration("pz").get("path") || "pz";
}

/**
 * Saves a script and gives it to a subcommand, as a task. No shell sees its name.
 * @param {"run" | "test"} subcommand
 * @param {vscode.Uri | undefined} uri The file whose button was pressed, if one was.
 * @returns {Promise<void>}
 */
async function launch(subcommand, uri = vscode.window.activeTextEditor?.document.uri) {
  const saved = uri && (await vscode.workspace.save(uri));
  if (!saved) return;
  const file = saved.fsPath;
  const task = new vscode.Task(
    { type: "process" },
    vscode.workspace.getWorkspaceFolder(saved) ?? vscode.TaskScope.Workspace,
    `${subcommand} ${path.basename(file)}`,
    "pz",
    new vscode.ProcessExecution(program(), [subcommand, file], { cwd: path.dirname(file) }),
  );
  task.presentationOptions = { clear: true, focus: true };
  await vscode.tasks.executeTask(task);
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("pz.run", (uri) => launch("run", uri)),
    vscode.commands.registerCommand("pz.test", (uri) => launch("test", uri)),
  );
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "pz" }));
  client = new LanguageClient("pz", { command: program(), args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    const advice = "Install pz, or give its place in the setting pz.path.";
    void vscode.window.showErrorMessage(`Can't start "${program()} lsp". ${advice}`);
  }
}

/** @returns {Promise<void>} */
async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
