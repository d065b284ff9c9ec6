export interface Models<Model> {
  /** Uses each model in turn. */
  forEach(use: (model: Model, index: number) => Promise<unknown>): Promise<void>;
  close: () => void;
}

/** The models that a run predicts with. Unless they are `resident`, only the one in use is loaded. */
export async function openModels<Source, Model extends { close(): void }>(
  sources: readonly Source[],
  load: (source: Source) => Model | Promise<Model>,
  resident: boolean,
): Promise<Models<Model>> {
  const loaded: Model[] = [];
  const close = () => loaded.splice(0).forEach((model) => model.close());
  try {
    for (const source of resident ? sources : []) loaded.push(await load(source));
  } catch (error) {
    close();
    throw error;
  }
  return {
    close,
    async forEach(use) {
      for (const [index, source] of sources.entries()) {
        const model = loaded[index] ?? (await load(source));
        try {
          await use(model, index);
        } finally {
          if (model !== loaded[index]) model.close();
        }
      }
    },
  };
}
