/** Shorter texts, such as a name or "ok", say little about their language. */
const MIN_LATIN_LETTERS = 20;
/** The start of a text is enough. */
const READ_CHARACTERS = 500;

/** The share of texts in a language other than English, among those whose language can be told. */
export async function foreignShare(texts: readonly string[]): Promise<number> {
  // Loaded here, because its table of n-grams is of no use to any other command.
  const { eld } = await import('eld/extrasmall');
  function isForeign(text: string): boolean | undefined {
    const letters = text.match(/\p{L}/gu)?.length ?? 0;
    const latin = text.match(/\p{sc=Latin}/gu)?.length ?? 0;
    // The script settles it even for a language that the detector does not know.
    if (latin < letters / 2) return true;
    return latin < MIN_LATIN_LETTERS ? undefined : eld.detect(text).language !== 'en';
  }
  const starts = texts.map((text) => text.slice(0, READ_CHARACTERS));
  const verdicts = joinShort(starts)
    .map(isForeign)
    .filter((verdict) => verdict !== undefined);
  return verdicts.filter(Boolean).length / Math.max(verdicts.length, 1);
}

/** Short texts are run together, since a few English words alone are often taken for another language. */
function joinShort(texts: readonly string[]): string[] {
  const passages: string[] = [];
  let pending = '';
  for (const text of texts) {
    pending += `${text} `;
    if (pending.length < 3 * MIN_LATIN_LETTERS) continue;
    passages.push(pending);
    pending = '';
  }
  return [...passages, pending];
}
