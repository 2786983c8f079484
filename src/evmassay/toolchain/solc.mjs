// Runs the Emscripten build of solc that lies beside this file, with no access to the user's files.
import { createRequire } from "node:module";

function loadCompiler() {
  // The builds expect Node. Left with the real `process`, old ones would take over its error handling.
  const process = { argv: [], versions: { node: "20.0.0" }, on() {}, stdout: Deno.stderr, stderr: Deno.stderr };
  const scope = {
    process,
    require: createRequire(import.meta.url),
    module: { exports: {} },
    __dirname: ".",
    __filename: "soljson.js",
    window: undefined,
  };
  const body = Deno.readTextFileSync("soljson.js") + "\n;return Module;";
  return new Function(...Object.keys(scope), body)(...Object.values(scope));
}

function exported(solc, ...names) {
  return names.find((name) => `_${name}` in solc);
}

function version(solc) {
  const text = solc.cwrap(exported(solc, "solidity_version", "version"), "string", [])();
  return `solc, the solidity compiler commandline interface\nVersion: ${text}\n`;
}

function compile(solc, request) {
  // A string argument would be copied to the build's fixed stack, which a large project overflows.
  const size = solc.lengthBytesUTF8(request) + 1;
  const address = solc[`_${exported(solc, "solidity_alloc", "malloc")}`](size);
  solc.stringToUTF8(request, address, size);
  const entry = exported(solc, "solidity_compile", "compileStandard");
  return solc.cwrap(entry, "string", ["number", "number", "number"])(address, 0, 0);
}

const solc = loadCompiler();
const answer = Deno.args[0] === "--version"
  ? version(solc)
  : compile(solc, await new Response(Deno.stdin.readable).text());
await new Response(answer).body.pipeTo(Deno.stdout.writable);
