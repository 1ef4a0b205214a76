import { defineConfig } from '@playwright/test';
import tests from './playwright.config.ts';

export default defineConfig(tests, { testMatch: 'screenshots.ts', use: { deviceScaleFactor: 2 } });
