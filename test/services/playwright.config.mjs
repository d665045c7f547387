import { defineConfig } from 'playwright/test';
import browserTests from '../../playwright.config.mjs';

const { launchOptions } = browserTests.use;

export default defineConfig({
  ...browserTests,
  testDir: '.',
  outputDir: '../../test-results/services',
  // The services have their usual ports, and a change of network reaches every browser.
  workers: 1,
  reporter: [['list'], ['junit', { outputFile: '../../test-results/services.xml' }]],
  use: {
    ...browserTests.use,
    launchOptions: {
      ...launchOptions,
      args: [
        ...launchOptions.args,
        '--use-fake-device-for-media-stream=fps=5',
        '--use-fake-ui-for-media-stream',
        '--autoplay-policy=no-user-gesture-required',
      ],
    },
  },
});
