// What a copy of the program leaves out of a package. One that is not named here is copied with all that it depends on.

export interface Trimming {
  /** Its files and folders to copy, beside package.json and the licence. */
  paths?: readonly string[];
  /** The only dependencies to copy. */
  needs?: RegExp;
  /** Dependencies that it imports and never calls here, which become empty modules. */
  emptied?: readonly string[];
}

export interface Described {
  name: string;
  private?: boolean | undefined;
  main?: string | undefined;
  files?: readonly string[] | undefined;
}

export function trimmingOf({ name, private: isOurs, main = '.', files = [] }: Described): Trimming {
  // A workspace package's folder may also hold the user's data and runs.
  if (isOurs) return { paths: ['dist', ...files] };
  // Its other dependencies serve its installer, which the engine's set-up replaces.
  if (name === '@tensorflow/tfjs-node-gpu') {
    return { paths: ['binding', 'dist'], needs: /^(@tensorflow\/|google-protobuf$|progress$)/ };
  }
  // Each holds a dozen builds of itself, 250 MB in all, and Node loads one.
  if (name === '@tensorflow/tfjs') return { paths: [main], needs: /^@tensorflow\// };
  if (name.startsWith('@tensorflow/tfjs-')) return { paths: [main] };
  // Only its tokenizers are used, which run no model and read no image.
  if (name === '@xenova/transformers') {
    return { paths: ['src'], needs: /^@huggingface\//, emptied: ['onnxruntime-node', 'onnxruntime-web'] };
  }
  return {};
}
