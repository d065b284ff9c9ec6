export { docsPage, medalistCommand } from '../cli/context.ts';
export { BUNDLE_OPTIONS, bundleRun } from './bundle.ts';
