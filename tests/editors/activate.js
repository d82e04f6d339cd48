// Runs an unpacked extension, with its own client library, against a stand-in for VS Code. Prints what it did, as JSON.
// Usage: node activate.js EXTENSION SCENE, where SCENE is JSON: {folder, isTrusted, settings, file, thenTrust, thenSet}
"use strict";

const childProcess = require("node:child_process");
const fs = require("node:fs");
const Module = require("node:module");
const url = require("node:url");

const scene = JSON.parse(process.argv[3]);
/** @type {Record<"programs" | "messages" | "diagnostics" | "log", unknown[]>} */
const seen = { programs: [], messages: [], diagnostics: [], log: [] };

for (const name of /** @type {const} */ (["spawn", "execFile"])) {
    const real = childProcess[name];
    /** @param {[string, string[], ...unknown[]]} args */
    const spy = (...args) => {
        seen.programs.push([args[0], ...args[1]]);
        return Reflect.apply(real, childProcess, args);
    };
    Object.assign(childProcess, { [name]: spy });
}

/**
 * Fills out an object: any member that it lacks can be called, constructed, extended or read from.
 * @param {object} known
 * @returns {any}
 */
function lenient(known) {
    return new Proxy(known, {
        get: (target, key) =>
            key in target || typeof key === "symbol" || key === "then" ? Reflect.get(target, key) : anything(),
    });
}

function anything() {
    return lenient(function () {
        return new.target ? undefined : { dispose() {} };
    });
}

/** @param {string} path */
function uriOf(path) {
    return { scheme: "file", fsPath: path, toString: () => url.pathToFileURL(path).href };
}

/** @type {Record<string, Function[]>} */
const listeners = { trust: [], settings: [] };
/** @param {string} event */
const subscriber = (event) => (/** @type {Function} */ listener) => (listeners[event].push(listener), { dispose() {} });

let onDiagnostics = () => {};
const text = fs.readFileSync(scene.file, "utf8");
const document = { uri: uriOf(scene.file), languageId: "tenet", version: 1, getText: () => text };
const workspace = {
    isTrusted: scene.isTrusted,
    workspaceFolders: [{ uri: uriOf(scene.folder), name: "game", index: 0 }],
    textDocuments: [document],
    notebookDocuments: [],
    getConfiguration: () => ({
        get: (/** @type {string} */ key, /** @type {unknown} */ fallback) => scene.settings[key] ?? fallback,
    }),
    onDidGrantWorkspaceTrust: subscriber("trust"),
    onDidChangeConfiguration: subscriber("settings"),
    createFileSystemWatcher: anything,
};
const vscode = lenient({
    version: "1.82.0",
    env: { appName: "test", language: "en" },
    Uri: { file: uriOf, parse: (/** @type {string} */ href) => uriOf(url.fileURLToPath(href)) },
    CodeActionKind: lenient({}),
    Diagnostic: class {
        constructor(/** @type {unknown} */ range, /** @type {string} */ message) {
            Object.assign(this, { range, message });
        }
    },
    EventEmitter: class {
        event = anything();
        fire() {}
        dispose() {}
    },
    CancellationTokenSource: class {
        token = { isCancellationRequested: false };
        cancel() {}
    },
    workspace: lenient(workspace),
    window: lenient({
        tabGroups: lenient({ all: [] }),
        createOutputChannel: () => lenient({ appendLine: (/** @type {string} */ line) => seen.log.push(line) }),
        showErrorMessage: async (/** @type {string} */ message) => void seen.messages.push(message),
    }),
    languages: lenient({
        match: (/** @type {{language: string}[]} */ filters) => Number(filters.some((f) => f.language === "tenet")),
        createDiagnosticCollection: () =>
            lenient({
                set(/** @type {unknown} */ _, /** @type {{code: string}[]} */ diagnostics) {
                    seen.diagnostics = diagnostics.map((diagnostic) => diagnostic.code);
                    if (diagnostics.length) onDiagnostics();
                },
            }),
    }),
});

const load = Reflect.get(Module, "_load");
Reflect.set(Module, "_load", (/** @type {unknown[]} */ ...args) => (args[0] === "vscode" ? vscode : load(...args)));

async function main() {
    const extension = require(process.argv[2]);
    await extension.activate({ subscriptions: [] });
    if (scene.thenTrust) {
        workspace.isTrusted = true;
        await Promise.all(listeners.trust.map((listener) => listener()));
    }
    if (scene.thenSet) {
        scene.settings = scene.thenSet;
        await Promise.all(listeners.settings.map((listener) => listener({ affectsConfiguration: () => true })));
    }
    setTimeout(() => process.exit(), 30_000).unref();
    // With no server running, nothing keeps Node.js alive, and this wait ends the process.
    if (!seen.diagnostics.length) await new Promise((resolve) => (onDiagnostics = () => resolve(undefined)));
    await extension.deactivate();
    process.exit();
}

process.on("exit", () => fs.writeSync(1, JSON.stringify(seen)));
main();
