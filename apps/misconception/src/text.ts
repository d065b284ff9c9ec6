const SYMBOLS: Record<string, string> = { times: '×', div: '÷' };

/** LaTeX as a student would type it: `\( \frac{1}{3} \times 2 \)` is `1/3 × 2`, in a third of the tokens. */
export function plainMaths(text: string): string {
  const operand = (part: string) => (/^\s*-?[\w.]+\s*$/.test(part) ? part.trim() : `(${part})`);
  return text
    .replace(
      /\\frac\{([^{}]*)\}\{([^{}]*)\}/g,
      (_, top: string, bottom: string) => ` ${operand(top)}/${operand(bottom)} `,
    )
    .replace(/\\(times|div)\b/g, (_, name: string) => ` ${SYMBOLS[name] ?? name} `)
    .replace(/\\[()[\]]/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The first text of the encoder's pair: the question, or its first words, and the answer that the student chose. */
export function promptOf(question: string, answer: string, questionWords: number | null): string {
  if (questionWords === null) return `Question: ${plainMaths(question)} Answer: ${plainMaths(answer)}`;
  return [...plainMaths(question).split(' ', questionWords), plainMaths(answer)].join(' ');
}
