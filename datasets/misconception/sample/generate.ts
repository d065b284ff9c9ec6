// Writes train.csv and test.csv beside this file, or into the folder given as the argument.
//
// Each question has a right answer with a sound method, and two wrong ones, each the result of a misconception. A student
// mostly explains the answer that they chose, sometimes another, and sometimes says nothing of use.
import { join } from 'node:path';
import { at, createRandom, pick } from '../../../packages/core/src/index.ts';
import { writeCsv } from '../../../packages/data/src/index.ts';

const TRAIN_ROWS = 600;
const TEST_ROWS = 150;
const RIGHT_SHARE = 0.5;
const VAGUE_SHARE = 0.25;
const OTHER_METHOD_SHARE = 0.1;

/** The first choice is the right one. */
const QUESTIONS: { text: string; choices: [answer: string, misconception: string, ...methods: string[]][] }[] = [
  {
    text: 'Work out \\( \\frac{1}{4}+\\frac{2}{3} \\)',
    choices: [
      ['\\( \\frac{11}{12} \\)', 'NA', 'I made both twelfths and added 3 and 8', 'the common denominator is 12'],
      ['\\( \\frac{3}{7} \\)', 'Adds_denominators', 'I added the tops and added the bottoms', '4 plus 3 is 7'],
      [
        '\\( \\frac{3}{12} \\)',
        'Keeps_numerators',
        'I changed the bottom and left the tops',
        'only the bottom changes',
      ],
    ],
  },
  {
    text: 'Which is the longest plank?\n[Image: planks of 2.5 m, 2.45 m and 2.125 m]',
    choices: [
      ['\\( 2.5 \\) m', 'NA', 'it has the most tenths', 'I filled in zeros and compared'],
      ['\\( 2.125 \\) m', 'Counts_digits', 'it has the most digits', 'more digits make it longer'],
      ['\\( 2.45 \\) m', 'Ignores_place_value', '45 is more than 5', 'after the point 45 beats 5'],
    ],
  },
  {
    text: 'Solve \\( 5 k=35 \\)',
    choices: [
      ['\\( 7 \\)', 'NA', 'I divided 35 by 5', '5 times 7 makes 35'],
      ['\\( 30 \\)', 'Subtracts_factor', 'I took away 5', '5 plus 30 makes 35'],
      ['\\( 175 \\)', 'Repeats_operation', 'I multiplied 35 by 5', 'it says times so I did times'],
    ],
  },
  {
    text: 'A shelf holds \\( 40 \\) jars, and \\( \\frac{3}{4} \\) of them are full.\nHow many are "full"?',
    choices: [
      ['\\( 30 \\)', 'NA', 'a quarter is 10 and three quarters are 30', 'I divided by 4 and multiplied by 3'],
      ['\\( 10 \\)', 'Stops_early', 'I only divided by 4', 'a quarter is 10 so that is it'],
      ['\\( 37 \\)', 'Subtracts_numerator', 'I took away the top number', '40 minus 3'],
    ],
  },
];
const VAGUE = ['I guessed', 'it looks right', 'I did it in my head', 'I am not sure', 'we learned it last week'];
const OPENINGS = ['', 'because ', 'I think ', 'well, ', 'my reason is that '];
const ENDINGS = ['', '.', ', I hope.', ' and then I checked.', ' so I picked this one'];

function generateRow(id: number): (string | number)[] {
  const random = createRandom(0, 'misconception', id);
  const question = pick(QUESTIONS, random);
  const isRight = random() < RIGHT_SHARE;
  const chosen = isRight ? at(question.choices, 0) : pick(question.choices.slice(1), random);
  const [, misconception, ...methods] = random() < OTHER_METHOD_SHARE ? pick(question.choices, random) : chosen;
  const isVague = random() < VAGUE_SHARE;
  const explanation = pick(OPENINGS, random) + pick(isVague ? VAGUE : methods, random) + pick(ENDINGS, random);
  const kind = isVague ? 'Neither' : misconception === 'NA' ? 'Correct' : 'Misconception';
  const labels = [`${isRight ? 'True' : 'False'}_${kind}`, isVague ? 'NA' : misconception];
  return [id, 100 + QUESTIONS.indexOf(question), question.text, chosen[0], explanation, ...labels];
}

const folder = process.argv[2] ?? import.meta.dirname;
const header = ['row_id', 'QuestionId', 'QuestionText', 'MC_Answer', 'StudentExplanation'];
const rows = Array.from({ length: TRAIN_ROWS + TEST_ROWS }, (_, id) => generateRow(id));
await writeCsv(join(folder, 'train.csv'), [...header, 'Category', 'Misconception'], rows.slice(0, TRAIN_ROWS));
await writeCsv(
  join(folder, 'test.csv'),
  header,
  rows.slice(TRAIN_ROWS).map((row) => row.slice(0, header.length)),
);
