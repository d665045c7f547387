import { writeFile } from 'node:fs/promises';
import { callLaunchOptions, expect, test as base } from '../browser/call-fixtures.js';
import { startBaresip } from './support/baresip.js';
import { startCoturn } from './support/coturn.js';
import { startJanus } from './support/janus.js';
import { startKamailio } from './support/kamailio.js';

export { expect };

/** Each test that names a service gets a fresh one, and a failed test's report has its log. */
function service(name, start) {
  // Playwright wants the first parameter to be a pattern.
  // oxlint-disable-next-line no-empty-pattern
  return async ({}, provide, testInfo) => {
    const running = await start();
    await provide(running);
    await running.dispose();
    if (testInfo.status === 'passed') return;
    const path = testInfo.outputPath(`${name}.log`);
    await writeFile(path, running.output());
    await testInfo.attach(name, { path });
  };
}

/** No path over loopback, which would survive a change of network. The picture is slow, for five people's sake. */
const BROWSER_FLAGS = [
  '--use-fake-device-for-media-stream=fps=5',
  '--use-fake-ui-for-media-stream',
  '--autoplay-policy=no-user-gesture-required',
];

export const test = base.extend({
  launchOptions: [callLaunchOptions(BROWSER_FLAGS), { scope: 'worker' }],
  coturn: service('coturn', startCoturn),
  janus: service('janus', startJanus),
  trunk: service('trunk', startKamailio),
  phone: service('phone', startBaresip),
});
