// Writes dist/ from the built workspace: the program with all its dependencies, and the library's types in one file.
import { execFileSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { withScratchFolder, writeWhole } from '../packages/core/src/index.ts';
import { copyProgram } from '../packages/workflow/src/bundle/program.ts';

const ROOT = resolve(import.meta.dirname, '..');
const DIST = join(ROOT, 'dist');

/** Returns the packages that the types import. One file spares users the types of tfjs and Arrow. */
async function writeTypes(scratch: string): Promise<string[]> {
  const config = join(scratch, 'tsconfig.json');
  const paths = (folder: string, file: string) => ({ '@medalist/*': [join(folder, 'packages/*/src', file)] });
  const compilerOptions = { declaration: true, emitDeclarationOnly: true, noCheck: true, rootDir: ROOT };
  await writeWhole(
    config,
    JSON.stringify({
      extends: join(ROOT, 'tsconfig.base.json'),
      compilerOptions: { ...compilerOptions, outDir: scratch, paths: paths(ROOT, 'index.ts') },
      files: [join(ROOT, 'apps/cli/src/index.ts')],
      include: [join(ROOT, 'packages/*/src/**/*.d.ts')],
    }),
  );
  execFileSync(join(ROOT, 'node_modules/.bin/tsc'), ['-p', config], { stdio: 'inherit' });

  const types = await rollup({
    input: join(scratch, 'apps/cli/src/index.d.ts'),
    external: (name) => !/^(\.|@medalist\/)/.test(name) && !isAbsolute(name),
    treeshake: { moduleSideEffects: false },
    plugins: [dts({ tsconfig: config, compilerOptions: { paths: paths(scratch, 'index.d.ts') } })],
  });
  const { output } = await types.write({ file: join(DIST, 'index.d.ts') });
  return output[0].imports;
}

await rm(DIST, { recursive: true, force: true });
await copyProgram(join(ROOT, 'apps/cli'), DIST, { typed: await withScratchFolder(DIST, writeTypes) });
