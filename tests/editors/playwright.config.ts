import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: 'results',
  reporter: 'list',
  workers: 1,
  forbidOnly: true,
  retries: 0,
  // Only a failure waits this long.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1180, height: 720 },
    actionTimeout: 45_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
