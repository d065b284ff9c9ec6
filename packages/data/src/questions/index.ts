export { type QuestionLayout, questionLayout, type QuestionOptions } from './layout.ts';
export { type Annotation, type Question, type UnitRange, untitledDocument } from './question.ts';
export { questionOf, readQuestions } from './read-questions.ts';
export { writeAnswers } from './write-answers.ts';
