import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { assertPrivateNetwork, SERVICES_ADDRESS } from '../../../scripts/private-network.mjs';

const START_TIMEOUT_MS = 30_000;
const PROBE_MS = 50;

/** A file of `deploy/`, with its blanks filled in and nothing else changed. */
export async function sample(path, secret) {
  const text = await readFile(new URL(`../../../deploy/${path}`, import.meta.url), 'utf8');
  return text.replaceAll('CHANGE-ME-SECRET', secret).replaceAll('CHANGE-ME-ADDRESS', SERVICES_ADDRESS);
}

async function isListening(host, port) {
  const socket = connect(port, host);
  const isOpen = await once(socket, 'connect').catch(() => false);
  socket.destroy();
  return Boolean(isOpen);
}

/** Runs `command` in a temporary folder that holds `files`. It has started when `port` takes a TCP connection. */
export async function startService({ command: [program, ...args], files, host = '127.0.0.1', port }) {
  assertPrivateNetwork();
  const folder = await mkdtemp(join(tmpdir(), `${program}-`));
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  let child;
  let closed;
  let output = '';
  const isRunning = () => child?.pid !== undefined && child.exitCode === null && child.signalCode === null;

  async function start() {
    if (isRunning()) return;
    // In a process group of its own, so that its workers can be stopped with it.
    child = spawn(program, args, { cwd: folder, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    closed = once(child, 'close').catch((error) => (output += error.message));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (isRunning() && Date.now() < deadline) {
      if (await isListening(host, port)) return;
      await delay(PROBE_MS);
    }
    await stop();
    throw new Error(`${program} did not start:\n${output}`);
  }

  async function stop() {
    if (isRunning()) process.kill(-child.pid, 'SIGKILL');
    await closed;
  }

  await start();
  return {
    folder,
    output: () => output,
    /** Starts it again, unless it is running. */
    start,
    stop,
    async dispose() {
      await stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
