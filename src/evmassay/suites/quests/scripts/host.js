// Runs one script, read from standard input, and writes what came of it as the last line of the output.
const { code, mark, inputs } = JSON.parse(await new Response(Deno.stdin.readable).text());
const { exit, stdout } = Deno;

function say(line) {
  let bytes = new TextEncoder().encode(`${mark}${line}\n`);
  while (bytes.length) bytes = bytes.subarray(stdout.writeSync(bytes));
}

function finish(outcome) {
  say(JSON.stringify(outcome, (_, value) => (typeof value === "bigint" ? value.toString() : value)));
  exit(0);
}

function fail(error) {
  // The script's address is the whole script.
  const text = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  finish({ error: text.replace("TypeError: SyntaxError", "SyntaxError").replace(/data:application\/typescript[^\s:"']*/g, "script.ts") });
}

addEventListener("unhandledrejection", (event) => fail(event.reason));
addEventListener("error", (event) => fail(event.error));
// These three keep data on disk, or can reach what does, without asking for a permission.
for (const name of ["localStorage", "caches", "Worker"]) delete globalThis[name];

// From here on, a failure is the script's and not Deno's.
say("");
try {
  // Bun, which the original benchmark uses, lets a module call require.
  const required = new Map();
  for (const [, name] of code.matchAll(/\brequire\(\s*["']((?:ethers|viem)[\w/]*)["']\s*\)/g)) {
    required.set(name, await import(name));
  }
  globalThis.require = (name) => required.get(name) ?? fail(new Error(`There is no module ${name}.`));
  globalThis.module = { exports: (globalThis.exports = {}) };
  // Deno lets the imports of its main module read any file, but holds a computed import to the permissions.
  const script = await import(`data:application/typescript,${encodeURIComponent(code)}`);
  const skill = script.executeSkill ?? script.default?.executeSkill ?? script.default ?? module.exports.executeSkill;
  if (typeof skill !== "function") throw new Error("The script exports no function named executeSkill.");
  finish({ value: (await skill(...inputs)) ?? null });
} catch (error) {
  fail(error);
}
