import { type Tensor, tf } from '../tfjs.ts';
import { Variable } from '../variable.ts';

export type Leaf = Tensor | Variable;

/** Copies nested arrays and objects, replacing each tensor and variable. Any other value is kept. */
export function mapLeaves(tree: unknown, replace: (leaf: Leaf) => unknown): unknown {
  if (tree instanceof tf.Tensor || tree instanceof Variable) return replace(tree as Leaf);
  if (Array.isArray(tree)) return tree.map((item) => mapLeaves(item, replace));
  if (typeof tree === 'function' || ArrayBuffer.isView(tree)) {
    throw new TypeError('A recorded function takes and returns tensors, variables and plain data only.');
  }
  if (typeof tree !== 'object' || tree === null) return tree;
  return Object.fromEntries(Object.entries(tree).map(([key, item]) => [key, mapLeaves(item, replace)]));
}

export function leavesOf(tree: unknown): Leaf[] {
  const leaves: Leaf[] = [];
  mapLeaves(tree, (leaf) => leaves.push(leaf));
  return leaves;
}

/** `tree` with its leaves replaced, in order, by `leaves`. */
export function withLeaves<Tree>(tree: Tree, leaves: readonly Leaf[]): Tree {
  let next = 0;
  return mapLeaves(tree, () => leaves[next++]) as Tree;
}
