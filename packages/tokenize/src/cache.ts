const MAX_KEY_LENGTH = 64;
const MAX_ENTRIES = 100_000;

/** Remembers a pure function's results for short strings. Memory is bounded: a full cache starts again empty. */
export function cached<T>(compute: (key: string) => T, maxEntries = MAX_ENTRIES): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    if (key.length > MAX_KEY_LENGTH) return compute(key);
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= maxEntries) results.clear();
      // V8 keeps a whole text alive for as long as any slice of it is, so the stored key is a copy.
      const copy = ` ${key}`.slice(1);
      result = compute(copy);
      results.set(copy, result);
    }
    return result;
  };
}
