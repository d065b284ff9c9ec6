export { rocAuc } from './roc-auc.ts';
