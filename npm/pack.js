// Packs a built binary: node npm/pack.js BINARY FOLDER. scripts/package is the way in.
import { execFileSync, execSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';

const [binary, dist] = process.argv.slice(2).map((path) => resolve(path));
const root = fileURLToPath(new URL('..', import.meta.url));
const launcher = JSON.parse(readFileSync(join(root, 'npm/listwright/package.json'), 'utf8'));
const { version, description, license } = launcher;
const platform = `${process.platform}-${process.arch}`;
const program = process.platform === 'win32' ? 'listwright.exe' : 'listwright';
const work = mkdtempSync(join(tmpdir(), 'listwright-pack-'));

/** @param {unknown} value */
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/**
 * @param {string} name
 * @param {Uint8Array} content
 */
function deliver(name, content) {
  writeFileSync(join(dist, name), content);
  console.log(`${(content.length / 1e6).toFixed(2).padStart(6)} MB  ${relative('.', join(dist, name))}`);
}

/**
 * @param {{name: string}} manifest
 * @param {string} source the package's one program
 * @param {string} target its name in the package
 */
function packTarball(manifest, source, target) {
  const folder = join(work, manifest.name);
  cpSync(source, join(folder, target), { dereference: true });
  chmodSync(join(folder, target), 0o755);
  cpSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
  writeFileSync(join(folder, 'package.json'), json(manifest));
  // Through a shell, since npm is a batch file on Windows.
  const tarball = execSync('npm pack --silent --offline', { cwd: folder, encoding: 'utf8' }).trim();
  deliver(tarball, readFileSync(join(folder, tarball)));
}

function packPlatform() {
  const manifest = {
    name: `listwright-${platform}`,
    version,
    description: `The listwright program for ${platform}`,
    license,
    os: [process.platform],
    // Windows on Arm runs the x64 program.
    cpu: platform === 'win32-x64' ? ['x64', 'arm64'] : [process.arch],
    // Yarn cannot run a program from inside its archives.
    preferUnplugged: true,
  };
  packTarball(manifest, binary, program);
}

function packLauncher() {
  // The MCP registry looks for its name for the server in the package.
  const mcpName = JSON.parse(readFileSync(join(root, 'server.json'), 'utf8')).name;
  packTarball({ ...launcher, mcpName }, join(root, 'npm/listwright/launcher.js'), 'launcher.js');
}

function packBundle() {
  const entry = `server/${program}`;
  const path = `\${__dirname}/${entry}`;
  // Claude Desktop unpacks a bundle without its files' modes.
  const start =
    process.platform === 'win32'
      ? { command: path, args: [] }
      : { command: '/bin/sh', args: ['-c', '[ -x "$0" ] || chmod u+x "$0"; exec "$0" "$@"', path] };
  const manifest = {
    manifest_version: '0.3',
    name: 'listwright',
    version,
    description,
    license,
    author: { name: 'The listwright project' },
    server: { type: 'binary', entry_point: entry, mcp_config: start },
    tools_generated: true,
    compatibility: { platforms: [process.platform] },
  };
  const asUnixProgram = { os: 3, attrs: (0o100755 << 16) >>> 0 };
  const bundle = zipSync({
    'manifest.json': Buffer.from(json(manifest)),
    LICENSE: readFileSync(join(root, 'LICENSE')),
    [entry]: [readFileSync(binary), asUnixProgram],
  });
  deliver(`listwright-${platform}-${version}.mcpb`, bundle);
}

/** With no pairing file it holds no secret, and pairs in the side panel. */
function packExtension() {
  const home = join(work, 'home');
  execFileSync(binary, ['--install-extension', '--no-native-host', '--home', home]);
  const folder = join(home, 'extension');
  rmSync(join(folder, 'pairing.json'));
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const files = paths.map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]);
  deliver(`listwright-extension-${version}.zip`, zipSync(Object.fromEntries(files)));
}

try {
  const built = execFileSync(binary, ['--version'], { encoding: 'utf8' }).trim();
  if (built !== `listwright ${version}`) throw new Error(`${binary} is ${built}, but the npm package is ${version}.`);
  mkdirSync(dist, { recursive: true });
  // `npm install dist/listwright-*.tgz` must not meet an earlier version.
  for (const name of readdirSync(dist)) if (/^listwright-.*\.(tgz|mcpb|zip)$/.test(name)) rmSync(join(dist, name));
  for (const pack of [packLauncher, packPlatform, packBundle, packExtension]) pack();
} finally {
  rmSync(work, { recursive: true, force: true });
}
