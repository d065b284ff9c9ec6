/** What the adapter uses of the library's tokenizers module, which ships no types under this path. */
declare module '@xenova/transformers/src/tokenizers.js' {
  interface Model {
    tokens_to_ids: Map<string, number>;
    unk_token_id: number | undefined;
    encode(words: string[]): (string | null | undefined)[];
    /** BPE only. */
    cache?: Map<string, string[]>;
  }

  interface UnigramModel extends Model {
    scores: number[];
    trie: { commonPrefixSearch(characters: string[]): Iterable<string> };
  }

  export const TokenizerModel: {
    fromConfig(config: { type: 'Unigram' }, settings: object): UnigramModel;
    fromConfig(config: { type: 'WordPiece' | 'BPE' }): Model;
  };
}
