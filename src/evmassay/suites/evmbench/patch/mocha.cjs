// Loaded before Hardhat. It writes mocha's events to a file, since contracts can print to the console.
const fs = require("node:fs");
const Module = require("node:module");

const report = process.env.ASSAY_MOCHA_REPORT;
const load = Module._load;

Module._load = function (...given) {
  const loaded = load.apply(this, given);
  if (/(^|[\\/])mocha([\\/]index\.js)?$/.test(given[0]) && loaded.Runner) {
    Module._load = load;
    listen(loaded.Runner.prototype);
  }
  return loaded;
};

function listen(runner) {
  const emit = runner.emit;
  const events = [];
  runner.emit = function (event, test, ...rest) {
    if (["pass", "fail", "pending"].includes(event)) {
      events.push([test.fullTitle(), event === "fail" && test.type === "hook" ? "hook" : event]);
    } else if (event === "end") {
      fs.writeFileSync(report, JSON.stringify(events));
    }
    return emit.call(this, event, test, ...rest);
  };
}
