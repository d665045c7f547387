import { once } from 'node:events';

const PARENT_CHECK_MS = 200;

/** npm and npx run us through a shell, which a SIGTERM may end without passing it on. */
function parentExit(): Promise<void> {
  const parent = process.ppid;
  return new Promise((resolve) =>
    setInterval(() => process.ppid !== parent && resolve(), PARENT_CHECK_MS).unref(),
  );
}

/** Resolves when the process is asked to stop. */
export function stopRequest(): Promise<unknown> {
  const signals = [once(process, 'SIGTERM'), once(process, 'SIGINT')];
  const isRunByNpm = /swc-server/.test(process.env.npm_lifecycle_script ?? '');
  return Promise.race(isRunByNpm ? [...signals, parentExit()] : signals);
}
