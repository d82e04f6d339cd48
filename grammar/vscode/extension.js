// Runs `tenet lsp` for the window, and restarts it when its settings change.
"use strict";

const { execFile } = require("node:child_process");
const os = require("node:os");
const path = require("node:path");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

// Starts and stops take turns, so that two quick changes of a setting never leave two servers running.
let turn = Promise.resolve();

/** @param {string} setting */
function withHome(setting) {
    return /^~[/\\]/.test(setting) ? path.join(os.homedir(), setting.slice(2)) : setting;
}

/**
 * @param {vscode.WorkspaceConfiguration} settings
 * @returns {{command: string, args: string[], options: {cwd: string}}}
 */
function serverCommand(settings) {
    const onDisk = (vscode.workspace.workspaceFolders ?? []).filter((folder) => folder.uri.scheme === "file");
    const folders = onDisk.length ? onDisk.map((folder) => folder.uri.fsPath) : [os.homedir()];

    const program = withHome(settings.get("path") || "tenet");
    const command = program === path.basename(program) ? program : path.resolve(folders[0], program);

    /** @type {string[]} */
    const importDirs = settings.get("importDirs", []);
    const resolved = importDirs.flatMap((dir) => folders.map((folder) => path.resolve(folder, withHome(dir))));
    const args = ["lsp", ...[...new Set(resolved)].flatMap((dir) => ["-I", dir])];
    return { command, args, options: { cwd: folders[0] } };
}

/**
 * The client library would only say that its connection broke.
 * @param {ReturnType<typeof serverCommand>} server
 * @returns {Promise<string | undefined>} why the server cannot run, if it cannot
 */
async function findObstacle({ command, options }) {
    try {
        await promisify(execFile)(command, ["lsp", "--help"], { ...options, timeout: 10_000 });
        return undefined;
    } catch (error) {
        const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
        return code === "ENOENT" ? `"${command}" was not found.` : `"${command} lsp" does not run (${message.trim()}).`;
    }
}

/** @param {string} obstacle */
async function offerSettings(obstacle) {
    const message = `Tenet: ${obstacle} Install Tenet, or set "tenet.path" to its executable.`;
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
        await vscode.commands.executeCommand("workbench.action.openSettings", "tenet.path");
    }
}

/** @param {vscode.OutputChannel} outputChannel */
async function start(outputChannel) {
    // A folder can name any program in its settings, and on Windows can hold a tenet.exe that is found first.
    if (!vscode.workspace.isTrusted) return;

    const settings = vscode.workspace.getConfiguration("tenet");
    const server = serverCommand(settings);
    const obstacle = await findObstacle(server);
    if (obstacle) {
        void offerSettings(obstacle); // the message may stay open for long
        return;
    }
    client = new LanguageClient("tenet", "Tenet", server, {
        documentSelector: [
            ...["tenet", "talker"].flatMap((language) => [
                { language, scheme: "file" },
                { language, scheme: "untitled" },
            ]),
            { pattern: "**/*.{po,csv}", scheme: "file" }, // translations, which a program may import
        ],
        initializationOptions: { warnings: settings.get("warnings"), engine: settings.get("engine") },
        outputChannel,
    });
    await client.start();
}

async function stop() {
    const running = client;
    client = undefined;
    if (running?.isRunning()) await running.dispose();
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
    const output = vscode.window.createOutputChannel("Tenet");
    /** @param {unknown} error */
    const log = (error) => output.appendLine(String(error));
    const restart = () => (turn = turn.then(stop).catch(log).then(() => start(output)).catch(log));

    context.subscriptions.push(
        output,
        vscode.commands.registerCommand("tenet.restartServer", restart),
        vscode.workspace.onDidGrantWorkspaceTrust(restart),
        vscode.workspace.onDidChangeWorkspaceFolders(restart),
        vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("tenet") && restart()),
    );
    return restart();
}

function deactivate() {
    return turn.then(stop);
}

module.exports = { activate, deactivate };
