// Writes the two files beside this one. Given FOLDER [QUESTIONS [PARAGRAPHS]], it writes there that many training
// questions, on pages with that many more paragraphs: 250 make a page as long as a real one.
//
// A page is about a made-up town and states some of its facts. A question about a fact that it omits has no answer.
import { join } from 'node:path';
import { at, createRandom, pick, type Random, shuffled, writeWhole } from '../../../packages/core/src/index.ts';

const [folder = import.meta.dirname, trainCount = '150', paragraphs = '1'] = process.argv.slice(2);
const TEST_COUNT = 30;
const QUESTIONS_PER_PAGE = 3;

const words = (text: string) => text.split(' ');
const SYLLABLES = words('bel dor fen gal har kin lor mar nor pel ros tam ver wick');
const FILLER = words('visitors walk along quiet streets past old houses while traders sell bread cloth and fish');

function nameOf(random: Random): string {
  const name = [0, 1, 2].map(() => pick(SYLLABLES, random)).join('');
  return name.charAt(0).toUpperCase() + name.slice(1);
}

interface Fact {
  question: string;
  /** Short answers stand between `{` and `}`, and the long one, if it is not the whole, between `[` and `]`. */
  html: string;
  yesNo?: 'YES' | 'NO';
}

function factsOf(town: string, random: Random): Fact[] {
  const year = 1500 + Math.floor(400 * random());
  const mayor = `${pick(words('Ada Boris Clara Dmitri Elena'), random)} ${pick(words('Holm Novak Reyes'), random)}`;
  const [first, second] = shuffled(words('wool salt timber cheese glass'), random);
  const hasStation = random() < 0.5;
  const mayorRow = `[ <Tr> <Th> Mayor </Th> <Td> { ${mayor} } </Td> </Tr> ]`;
  return [
    { question: `when was ${town} founded`, html: `<P> ${town} was founded in { ${year} } by settlers . </P>` },
    {
      question: `who is the mayor of ${town}`,
      html: `<Table> <Tr> <Th_colspan="2"> Council </Th> </Tr> ${mayorRow} </Table>`,
    },
    {
      question: `what does ${town} export`,
      html: `<Ul> <Li> Exports : { ${first ?? ''} } and { ${second ?? ''} } </Li> <Li> Imports : tea </Li> </Ul>`,
    },
    {
      question: `does ${town} have a station`,
      html: `<P> Trains ${hasStation ? 'often' : 'never'} stop at a station in the town . </P>`,
      yesNo: hasStation ? 'YES' : 'NO',
    },
    {
      question: `why do people visit ${town}`,
      html: '<P> People visit because the air is clean and the hills are near . </P>',
    },
  ];
}

const span = (start: number, end: number) => ({ start_token: start, end_token: end });

/** The page's text and candidates, and the annotation that each block would have as the answer. */
function layOut(town: string, blocks: readonly Pick<Fact, 'html' | 'yesNo'>[]) {
  const tokens = words(`${town} - wikipedia <H1> ${town} </H1>`);
  const candidates: { start_token: number; end_token: number; top_level: boolean }[] = [];
  const annotations = blocks.map(({ html, yesNo = 'NONE' }) => {
    const open: typeof candidates = [];
    const shorts: ReturnType<typeof span>[] = [];
    let longIndex = candidates.length;
    for (const token of words(html)) {
      if (/^<(P|Table|Tr|Ul|Li)>$/.test(token)) {
        const candidate = { ...span(tokens.length, -1), top_level: open.length === 0 };
        candidates.push(candidate);
        open.push(candidate);
      }
      if (token === '[') longIndex = candidates.length;
      else if (token === '{') shorts.push(span(tokens.length, -1));
      else if (token === '}') at(shorts, shorts.length - 1).end_token = tokens.length;
      else if (token !== ']') tokens.push(token);
      if (/^<\/(P|Table|Tr|Ul|Li)>$/.test(token)) at(open.splice(-1), 0).end_token = tokens.length;
    }
    const { start_token: start, end_token: end } = at(candidates, longIndex);
    const long = { ...span(start, end), candidate_index: longIndex };
    return { yes_no_answer: yesNo, long_answer: long, short_answers: shorts };
  });
  return { document_text: tokens.join(' '), long_answer_candidates: candidates, annotations };
}

const NO_ANSWER = { yes_no_answer: 'NONE', long_answer: { ...span(-1, -1), candidate_index: -1 }, short_answers: [] };

function* linesOf(kind: 'train' | 'test', count: number): Generator<string> {
  for (let done = 0; done < count; done += QUESTIONS_PER_PAGE) {
    const random = createRandom(0, 'natural-questions', kind, done);
    const town = `${nameOf(random)}${done < 1000 ? '' : ` ${done}`}`;
    const facts = factsOf(town, random);
    const filler = Array.from({ length: Number(paragraphs) }, () => ({
      html: `<P> ${Array.from({ length: 24 }, () => pick(FILLER, random)).join(' ')} . </P>`,
    }));
    const blocks = shuffled([...shuffled(facts, random).slice(1), ...filler], random);
    const { annotations, ...page } = layOut(town, blocks);
    for (const fact of shuffled(facts, random).slice(0, Math.min(QUESTIONS_PER_PAGE, count - done))) {
      const bits = [0, 1].reduce((sum) => (sum << 32n) + BigInt(Math.floor(random() * 2 ** 32)), 0n);
      const id = BigInt.asIntN(64, bits).toString();
      const labels = {
        annotations: [annotations[blocks.indexOf(fact)] ?? NO_ANSWER],
        document_url: `https://example.org/w/index.php?title=${town.replace(' ', '_')}&amp;oldid=${done}`,
      };
      const row = { ...page, question_text: fact.question.toLowerCase(), ...(kind === 'train' ? labels : {}) };
      // As in the real files, the id is a number in one and a string in the other.
      yield `${JSON.stringify(row).slice(0, -1)},"example_id":${kind === 'train' ? id : `"${id}"`}}\n`;
    }
  }
}

await writeWhole(join(folder, 'simplified-nq-train.jsonl'), linesOf('train', Number(trainCount)));
await writeWhole(join(folder, 'simplified-nq-test.jsonl'), linesOf('test', TEST_COUNT));
