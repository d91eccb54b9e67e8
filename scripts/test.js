/** `node scripts/test.js [real | slow]`: installs what is missing, builds, and runs one tier of tests. */
import { findBrowser, findSoftwareDriver, useSoftwareDriver } from './browser.js';
import { fail, run, succeeds } from './run.js';

const TIERS = {
  default: { vitest: 'unit', playwright: 'e2e' },
  real: { vitest: 'real', playwright: 'real' },
  slow: { vitest: 'slow', playwright: 'slow' },
};

async function ensureBrowser() {
  const found = await findBrowser().catch((error) => fail(error.message));
  if (found) return found;
  // Debian's package brings the system libraries that Playwright's download lacks.
  const installers = [
    ...(process.getuid?.() === 0
      ? [
          'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium',
        ]
      : []),
    'npx playwright install --no-shell chromium',
  ];
  for (const installer of installers) {
    const installed = succeeds(installer) && (await findBrowser());
    if (installed) return installed;
  }
  fail(
    'The tests need Chrome or Chromium. Name yours in SEGUE_BROWSER, or run:\n' +
      '  npx playwright install --with-deps chromium',
  );
}

const name = process.argv[2] ?? 'default';
if (!Object.hasOwn(TIERS, name)) fail(`There is no tier "${name}". Give "real", "slow" or nothing.`);
const tier = TIERS[name];

run('node scripts/install.js');
process.env.SEGUE_BROWSER = await ensureBrowser();
const driver = findSoftwareDriver(process.env.SEGUE_BROWSER);
if (driver) useSoftwareDriver(driver);
run('npm run build');

// Both run, so that one failure does not hide another. Size and endurance may be checked in either alone.
const results = [
  succeeds(`npx vitest run --project ${tier.vitest}${name === 'slow' ? ' --passWithNoTests' : ''}`),
  succeeds(
    `npx playwright test --project ${tier.playwright}${name === 'slow' ? ' --pass-with-no-tests' : ''}`,
  ),
];
if (results.includes(false)) fail('Some tests failed.');
