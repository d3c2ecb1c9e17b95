#!/usr/bin/env node
// Runs the binary from this platform's package, and stands in for it: same stdio, signals and exit code.
// CommonJS, because Node starts it faster than a module.
const { spawn } = require('node:child_process');
const { dirname, join } = require('node:path');

const isWindows = process.platform === 'win32';
const FROM_SOURCE = 'build it from its source with `cargo install --locked --path server`';

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`listwright: ${message}`);
  process.exit(1);
}

function findBinary() {
  const { version, optionalDependencies } = require('./package.json');
  // Windows on Arm runs x64 programs.
  const platform = isWindows && process.arch === 'arm64' ? 'win32-x64' : `${process.platform}-${process.arch}`;
  const name = `listwright-${platform}`;
  if (!(name in optionalDependencies)) {
    const supported = Object.keys(optionalDependencies).join(', ').replaceAll('listwright-', '');
    fail(`there is no build for ${platform}, only for ${supported}. You can ${FROM_SOURCE}.`);
  }
  const fix = `Install ${name}-${version}.tgz beside this package, on this machine and without --omit=optional.`;
  let manifest;
  try {
    manifest = require.resolve(`${name}/package.json`);
  } catch {
    fail(`the package ${name}, which holds the program, is missing. ${fix}`);
  }
  const found = require(manifest).version;
  if (found !== version) fail(`the package ${name} is version ${found}, not ${version}. ${fix}`);
  return join(dirname(manifest), isWindows ? 'listwright.exe' : 'listwright');
}

const binary = findBinary();
/** @type {NodeJS.Signals[]} */
const signals = isWindows ? ['SIGINT', 'SIGBREAK'] : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
// On Windows the console tells the child itself, and `kill` would end it with no time to tidy up.
for (const signal of signals) process.on(signal, () => isWindows || child.kill(signal));

const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });
child.on('error', (error) =>
  fail(`${binary} did not start (${error.message}). Install it again; on a Linux without glibc, ${FROM_SOURCE}.`),
);
child.on('exit', (code, signal) => {
  if (!signal) process.exit(code);
  // Node ignores some signals, so the code that a shell would give stands by.
  process.exitCode = 128 + require('node:os').constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
