import { defaultReporter } from '@web/test-runner';
import { junitReporter } from '@web/test-runner-junit-reporter';
import { playwrightLauncher } from '@web/test-runner-playwright';
import { launchOptions } from './scripts/chromium.mjs';
import { backendPlugin } from './test/support/backend-plugin.js';

/** The tests load the built elements from a real server, as a host page does. */
export default {
  files: 'test/elements/*.test.js',
  hostname: '127.0.0.1',
  nodeResolve: true,
  concurrency: 1,
  browsers: [playwrightLauncher({ product: 'chromium', launchOptions: launchOptions() })],
  plugins: [backendPlugin()],
  reporters: [
    defaultReporter({ reportTestProgress: false }),
    junitReporter({ outputPath: 'test-results/elements.xml' }),
  ],
  testFramework: { config: { timeout: 30_000 } },
  testsFinishTimeout: 300_000,
  filterBrowserLogs: ({ type }) => type === 'error' || type === 'log',
};
