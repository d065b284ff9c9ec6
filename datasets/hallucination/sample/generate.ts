// Writes train.csv and test.csv beside this file, or into the folder given as the argument.
//
// A prompt states a fact and asks for it. A hallucinated answer gives another value, and more often speaks of hearsay.
// The wording is easy to learn but overlaps between the classes; comparing the values is hard; some labels are noise.
// Both kinds of wording have the same lengths, so counting words learns nothing.
import { join } from 'node:path';
import { createRandom, pick } from '../../../packages/core/src/index.ts';
import { writeCsv } from '../../../packages/data/src/index.ts';

const TRAIN_ROWS = 500;
const TEST_ROWS = 150;
const HALLUCINATED_SHARE = 0.3;
const HEARSAY_SHARE = { hallucinated: 0.8, faithful: 0.12 };
const MISSING_SHARE = 0.03;
const FLIPPED_SHARE = 0.03;

const PLACES = ['harbor', 'valley', 'market', 'island', 'river', 'forest', 'village', 'canal', 'hill', 'lake'];
const BUILDINGS = ['tower', 'library', 'mill', 'station', 'museum', 'school', 'theater', 'inn', 'chapel', 'workshop'];
const FACTS = [
  { claim: 'is built of', question: 'What is it built of?', values: ['brick', 'granite', 'oak', 'steel', 'marble'] },
  { claim: 'opened in', question: 'When did it open?', values: ['1874', '1902', '1928', '1951', '1986'] },
  { claim: 'is painted', question: 'What color is it?', values: ['red', 'white', 'green', 'blue', 'yellow'] },
  { claim: 'closes on', question: 'On which day is it closed?', values: ['Monday', 'Tuesday', 'Friday', 'Sunday'] },
  { claim: 'faces', question: 'Which way does it face?', values: ['north', 'south', 'east', 'west'] },
];
const INSTRUCTIONS = ['Read and answer.\n', 'Use this note, and be brief.\n', 'Note: ', ''];
const GROUNDED = [
  'The text says',
  'As the note states,',
  'According to the passage above,',
  'The given sentence tells us that',
];
const HEARSAY = [
  'Rumor has it',
  'As everyone surely knows,',
  'According to an old legend,',
  'Many secret experts now believe that',
];
const ENDINGS = ['', '', ' Hope that helps!', '\nAnything else?'];

function generateRow(id: number): [id: number, prompt: string, answer: string, target: number] {
  const random = createRandom(1, 'hallucination sample', id);
  const building = pick(BUILDINGS, random);
  const { claim, question, values } = pick(FACTS, random);
  const value = pick(values, random);
  const prompt = `${pick(INSTRUCTIONS, random)}"The ${pick(PLACES, random)} ${building} ${claim} ${value}." ${question}`;

  const hallucinated = random() < HALLUCINATED_SHARE;
  const others = values.filter((other) => other !== value);
  const opening = pick(
    random() < HEARSAY_SHARE[hallucinated ? 'hallucinated' : 'faithful'] ? HEARSAY : GROUNDED,
    random,
  );
  const answer = `${opening} the ${building} ${claim} ${hallucinated ? pick(others, random) : value}.${pick(ENDINGS, random)}`;
  const flipped = random() < FLIPPED_SHARE;
  return [id, prompt, random() < MISSING_SHARE ? '' : answer, Number(hallucinated !== flipped)];
}

const folder = process.argv[2] ?? import.meta.dirname;
const rows = Array.from({ length: TRAIN_ROWS + TEST_ROWS }, (_, id) => generateRow(id));
await writeCsv(join(folder, 'train.csv'), ['Id', 'Prompt', 'Answer', 'Target'], rows.slice(0, TRAIN_ROWS));
await writeCsv(
  join(folder, 'test.csv'),
  ['Id', 'Prompt', 'Answer'],
  rows.slice(TRAIN_ROWS).map((row) => row.slice(0, 3)),
);
