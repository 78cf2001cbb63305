// Lints the pages: Biome, tsc, and a search for what Chromium 85 lacks. With --write, Biome also
// formats them.

import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const HERE = dirname(fileURLToPath(import.meta.url));
const PYTHON = join(HERE, "../../.venv/bin/python");
const STATIC = join(HERE, "../../commands/web/static");
const EXPORTS = join(HERE, "../../projections/exports");
// tsc's `lib` dates the language, but not the DOM or CSS.
const TOO_NEW = {
  ".js":
    /AbortSignal\.(timeout|any)|signal\.reason|\.(at|findLast\w*|replaceChildren|toSorted|toReversed|randomUUID|showPicker)\(|Object\.(hasOwn|groupBy)\(|structuredClone|:(is|has|where)\(/,
  ".css":
    /:(is|has|where)\(|^\s*(inset|aspect-ratio|(margin|padding|inset)-(block|inline)):|\d(lh|[dsl]v[hw])\b|color-mix|@container|@layer/,
};

const linesOf = (path) => readFileSync(path, "utf8").split("\n");
const filesIn = (root) => readdirSync(root, { recursive: true }).map((name) => join(root, name));
const files = filesIn(STATIC);
const scripts = files.filter((path) => /\.[jt]s$/.test(path));

function biomePasses() {
  const flags = ["--error-on-warnings", `--config-path=${HERE}`, ...process.argv.slice(2)];
  const biome = join(HERE, "node_modules/.bin/biome");
  return spawnSync(biome, ["check", ...flags, ...scripts], { stdio: "inherit" }).status === 0;
}

/** Derive the types of the server's answers from its OpenAPI description, for tsc to read. */
async function writeAnswerTypes() {
  const program =
    "import json; from commands.web.server import new_app; print(json.dumps(new_app().openapi()))";
  const description = JSON.parse(execFileSync(PYTHON, ["-c", program], { encoding: "utf8" }));
  const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, emptyObjectsUnknown: true };
  writeFileSync(join(HERE, "answers.d.ts"), astToString(await openapiTS(description, options)));
}

function typeFaults() {
  const { config } = ts.readConfigFile(join(HERE, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, HERE);
  const host = ts.createCompilerHost(options);
  const faults = ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options, host));
  return [...errors, ...faults].map((fault) => ts.formatDiagnostic(fault, host).trimEnd());
}

function tooNew(path) {
  const pattern = TOO_NEW[path.slice(path.lastIndexOf("."))];
  return (pattern ? linesOf(path) : []).flatMap((line, at) => {
    const found = line.match(pattern);
    return found ? `${path}:${at + 1}: Chromium 85 lacks ${found[0].trim()}` : [];
  });
}

await writeAnswerTypes();
const passed = biomePasses();
const faults = [...typeFaults(), ...[...files, ...filesIn(EXPORTS)].flatMap(tooNew)];
for (const fault of faults) console.error(fault);
process.exitCode = passed && faults.length === 0 ? 0 : 1;
