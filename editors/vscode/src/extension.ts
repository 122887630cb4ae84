// Starts `dicewright lsp` once a YAML file is open. Every feature is the server's.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { commands, type ExtensionContext, type LogOutputChannel, type TextDocument, window, workspace } from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { candidates } from "./locate";
import { isSurelyOurs } from "./recognise";

const SETTING = "dicewright.command";
const FILES = { language: "yaml", scheme: "file" };

let log: LogOutputChannel;
let client: LanguageClient | undefined;
let hasLooked = false;
let hasComplained = false;
let pending = Promise.resolve();

export function activate(context: ExtensionContext): void {
  log = window.createOutputChannel("Dicewright", { log: true });
  context.subscriptions.push(
    log,
    commands.registerCommand("dicewright.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && restart()),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidOpenTextDocument(notice),
    workspace.onDidChangeTextDocument((change) => notice(change.document)),
  );
  workspace.textDocuments.forEach(notice);
}

export function deactivate(): Promise<void> {
  return inTurn(stop);
}

/** Starting and stopping take time, and must not overlap. */
function inTurn(step: () => Promise<void>): Promise<void> {
  pending = pending.then(step).catch((error) => log.error(String(error)));
  return pending;
}

async function restart(): Promise<void> {
  await inTurn(stop);
  hasLooked = false;
  hasComplained = false;
  workspace.textDocuments.forEach(notice);
}

function notice(document: TextDocument): void {
  if (client || document.languageId !== FILES.language || document.uri.scheme !== FILES.scheme) return;
  const mayComplain = !hasComplained && isSurelyOurs(document.getText());
  if (!hasLooked || mayComplain) inTurn(() => start(mayComplain));
}

async function start(mayComplain: boolean): Promise<void> {
  if (client) return;
  hasLooked = true;
  const setting = workspace.getConfiguration().get(SETTING, "");
  const command = locate(setting);
  if (!command) {
    if (mayComplain) complain(notFound(setting));
    return;
  }
  log.info(`Starting ${command} lsp`);
  client = new LanguageClient(
    "dicewright",
    "Dicewright",
    { command, args: ["lsp"], options: { cwd: homedir() } },
    { documentSelector: [FILES], outputChannel: log, revealOutputChannelOn: RevealOutputChannelOn.Never },
  );
  // A program that never answers must not hold up the restart that replaces it.
  client
    .start()
    .catch(() => complain(`"${command} lsp" did not start. It may be an older Dicewright: install it again.`));
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  await stopping?.dispose();
}

function locate(setting: string): string | undefined {
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
  const trustedFolders = folders.map((folder) => folder.uri.fsPath);
  const machine = { windows: process.platform === "win32", home: homedir(), env: process.env, trustedFolders };
  return candidates(setting, machine).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function notFound(setting: string): string {
  if (setting.trim()) return `There is no program at "${setting}". Correct the path in the settings, or empty it.`;
  const install = `To install it, run "pipx install ." in your copy of Dicewright's folder. If you have it, set its path.`;
  const trust = workspace.isTrusted ? "" : " A .venv in this folder is used only once you trust the folder.";
  return `The dicewright program was not found. ${install}${trust}`;
}

/** Once, until the next restart. */
async function complain(message: string): Promise<void> {
  if (hasComplained) return;
  hasComplained = true;
  const choice = await window.showWarningMessage(message, "Set the path", "Try again");
  if (choice === "Set the path") await commands.executeCommand("workbench.action.openSettings", SETTING);
  if (choice === "Try again") await restart();
}
