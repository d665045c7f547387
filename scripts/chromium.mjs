import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

function findChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return process.env.CHROMIUM_PATH || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** Takes the distribution's package where we may install one, and otherwise Playwright's download. */
export function ensureChromium() {
  const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  const installers = [
    ...(canUseApt ? [['sh', '-c', 'apt-get update -qq && apt-get install -y -qq chromium']] : []),
    [process.execPath, 'node_modules/playwright/cli.js', 'install', 'chromium', '--no-shell'],
  ];
  for (const [command, ...args] of installers) {
    if (findChromium()) return;
    try {
      execFileSync(command, args, {
        stdio: 'inherit',
        env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
      });
    } catch (error) {
      console.error(error.message);
    }
  }
  if (!findChromium()) throw new Error('Chromium could not be installed. Install it, or set CHROMIUM_PATH.');
}

export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  };
}
