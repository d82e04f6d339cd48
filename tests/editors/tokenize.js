// Reads a JSON list of texts. For each, prints the scopes of every character, and whether a rule is left open.
"use strict";

const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/**
 * @param {textmate.IGrammar} grammar
 * @param {string} text
 */
function tokenize(grammar, text) {
    let state = textmate.INITIAL;
    const scopes = text.split("\n").flatMap((line) => {
        const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
        state = ruleStack;
        const inLine = tokens.flatMap((token) =>
            Array.from(line.slice(token.startIndex, token.endIndex), () => token.scopes.slice(1).join(" ")),
        );
        return [...inLine, ""];
    });
    return { scopes, is_open: state.depth > 1 };
}

async function main() {
    await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
    const path = process.argv[2];
    const raw = textmate.parseRawGrammar(fs.readFileSync(path, "utf8"), path);
    const registry = new textmate.Registry({
        onigLib: Promise.resolve(oniguruma),
        loadGrammar: async () => raw,
    });
    const grammar = await registry.loadGrammar(raw.scopeName);
    if (!grammar) throw new Error(`${path} has no grammar`);
    /** @type {string[]} */
    const texts = JSON.parse(fs.readFileSync(0, "utf8"));
    console.log(JSON.stringify(texts.map((text) => tokenize(grammar, text))));
}

main();
