// A page's tokens, tags among them, become plain text with a map back.
import { type Question, untitledDocument } from '@medalist/data';

/** Such as `<P>`, `</Td>` or `<Th_colspan="2">`. A lone `<` is a word. */
const TAG = /^<\/?[a-z][^<>]*>$/i;

const isWord = (token: string) => token.trim() !== '' && !(token.startsWith('<') && TAG.test(token));

/** The files count tokens between single spaces, so two spaces enclose an empty one. */
export function stripTags(page: string): { context: string; units: NonNullable<Question['units']> } {
  const tokens = page.split(' ');
  const [starts, ends] = [new Int32Array(tokens.length), new Int32Array(tokens.length)];
  const words: string[] = [];
  let end = 0;
  tokens.forEach((token, index) => {
    const isKept = isWord(token);
    const start = isKept && words.length > 0 ? end + 1 : end;
    if (isKept) {
      words.push(token);
      end = start + token.length;
    }
    starts[index] = start;
    ends[index] = end;
  });
  return { context: words.join(' '), units: { starts, ends } };
}

/** The page's name, which its revisions share. */
export function titleOf(page: string, url: string | null | undefined): string {
  const address = url?.replaceAll('&amp;', '&');
  const title = address && (new URLSearchParams(address.split('?')[1]).get('title') ?? address);
  const [start, end] = [page.indexOf('<H1> '), page.indexOf(' </H1>')];
  const heading = start >= 0 && end > start ? page.slice(start + '<H1> '.length, end) : '';
  // Hashed, because a slice of the page would keep all of it in memory.
  return untitledDocument(title?.replaceAll('_', ' ') ?? (heading === '' ? page : heading));
}
