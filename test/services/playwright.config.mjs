import { defineConfig } from 'playwright/test';
import browserTests from '../../playwright.config.mjs';

export default defineConfig({
  ...browserTests,
  testDir: '.',
  outputDir: '../../test-results/services',
  // The services have their usual ports, and a change of network reaches every browser.
  workers: 1,
  reporter: [['list'], ['junit', { outputFile: '../../test-results/services.xml' }]],
});
