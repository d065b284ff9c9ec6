import { defineConfig } from 'vitest/config';

/** Every package's test settings. Workspace imports resolve to source, so a test never sees a stale build. */
export default defineConfig({
  ssr: { resolve: { conditions: ['medalist-source', 'node'] } },
  test: {
    include: ['src/**/*.test.ts'],
    pool: 'forks',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Under turbo a command takes its paths from the repository's root, and one that a test starts must not.
    env: { TURBO_HASH: '' },
  },
});
