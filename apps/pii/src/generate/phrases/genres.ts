export interface Genre {
  /** How often it is drawn, relative to the others. */
  weight: number;
  /** The chance that an author who gives details gives each one beyond a name. */
  detailChance: number;
  /** The first and last lines, where the author gives their name there and where not. */
  signed: { head: string; foot: string };
  unsigned: { head: string; foot: string };
  body: string;
  /** What mentions people other than the author. */
  decoys: readonly Decoy[];
}

export type Decoy = 'met' | 'referral' | 'office' | 'source' | 'teacher' | 'cited' | 'fictional';

export const LAYOUT = {
  gap: '¶|¶¶|¶¶',
  title: `{Reflection|Assignment|Final essay|Case study|Report|Week <small>|Peer review}{: | - | – | on }{<tool>|<field>|the <thing>}
    {How to|Learning to|A plan to} <goal>|<Tool>{| in <field>}|<Tool> {Reflection|Assignment|Tool}`,
  heading: 'Challenge|Selection|Application|Insight|Approach|Introduction|Background|Conclusion|Lessons learned|Method',
  byline: `<name>|<name>|<name>{, | - |  }{<date>|<month> <year>|<city>|<job>}
    {By|by|Name:|Author:|Student:|Student name -|Written by|Prepared by:|Submitted by} <name>`,
  greeting: `{Hi|Hello|Hey|Good morning|Greetings}{| all| there| everyone| folks| doctor}{,|!|.}
    Dear {Sir or Madam|team|<expert>|Hiring Manager|Customer Service|<addressee>},|To whom it may concern,`,
  thanks: `{Thanks|Thank you|Many thanks}{| for reading| for any help| for your patience}{.|!}
    {Any|Your} {thoughts|pointers|suggestions} would {mean a lot|be welcome}.|I {await|hope for} your {reply|answer}.`,
  farewell: '{Regards|Best|Kind regards|Sincerely|Yours faithfully|Cheers|Warmly|Thanks|Best wishes}{,|,|}',
  signature: '<farewell>{¶|¶¶| }{<name>|<name>|<first>}{||¶<job>|¶<card>|¶<card>}|{-|--|~} {<name>|<first>}',
  references: '{References|Sources|Bibliography}{:|}¶<citation>{|¶<citation>}',
};

const ADVISERS: readonly Decoy[] = ['referral', 'referral', 'referral', 'referral', 'met', 'office', 'source'];

export const GENRES: Readonly<Record<string, Genre>> = {
  'course essay': {
    weight: 4,
    detailChance: 0.1,
    signed: {
      head: `<title><gap><byline>{||¶<card>|¶Instructor: <addressee>}<gap><heading>{:|}<gap>
        <byline>{|¶<card>}<gap>{<title><gap>|}<heading>{:|}<gap>
        <title>{ - |-|, |  | / }{|<month> <year>{-| - | }}<byline><gap>{|<heading><gap>}`,
      foot: '||<gap><byline>|<gap><title>{ - |-|  }<name>{|  Page <small>}|<gap><references>',
    },
    unsigned: {
      head: '<title><gap>{|Instructor: <addressee><gap>}<heading>{:|}<gap>|<heading><gap>|<title><gap>',
      foot: '||<gap><references>',
    },
    body: '<reflection>',
    decoys: ['teacher', 'cited', 'fictional', 'met', 'source'],
  },
  'request for advice': {
    weight: 8,
    detailChance: 0.6,
    signed: {
      head: '{|||<greeting> |<greeting><gap>|Question: |"}<Self>. ',
      foot: '| <thanks>| <thanks><gap><signature>',
    },
    unsigned: { head: '||<greeting> |<greeting><gap>', foot: '| <thanks>' },
    body: '<event>|<event>|<event>|<question>?',
    decoys: ADVISERS,
  },
  complaint: {
    weight: 2,
    detailChance: 0.5,
    signed: {
      head: '{|From: <name>¶|<name>¶<card>¶¶}{Subject|Re}: {my|faulty|delayed} <thing><gap><greeting><gap>',
      foot: '<gap><signature>',
    },
    unsigned: { head: '{Complaint about|Review of} <company><gap>|<greeting><gap>', foot: '| <thanks>' },
    body: '<event>|<event>|I {expect|demand|am asking for} {an apology|<money> back|an answer within <small> days}',
    decoys: ['office', 'office', 'referral', 'met'],
  },
  application: {
    weight: 2,
    detailChance: 0.4,
    signed: {
      head: '{<name>|<byline>}¶<card><gap>{|<greeting><gap>}|<greeting><gap><Self>. ',
      foot: '|<gap><signature>',
    },
    unsigned: { head: '{Personal statement|Cover letter|About me}<gap>|<greeting><gap>', foot: '| <thanks>' },
    body: '<pitch>',
    decoys: ['referral', 'referral', 'teacher', 'met'],
  },
  'forum post': {
    weight: 2,
    detailChance: 0.35,
    signed: {
      head: '{Posted by |u/|@|}<handle>{ wrote:| on <date>|:}<gap>|<greeting> <Self>. ',
      foot: '| <thanks>|<gap><signature>',
    },
    unsigned: { head: '|{Help|Advice needed|Update}: <trouble><gap>', foot: '| <thanks>|<gap>Edit: <event>.' },
    body: '<event>|<event>|<question>?',
    decoys: [...ADVISERS, 'source', 'cited'],
  },
  letter: {
    weight: 2,
    detailChance: 0.35,
    signed: { head: '{|<card>¶<date>¶¶}{Dear|Hi|Hello} <addressee>,<gap>', foot: '<gap><signature>' },
    unsigned: { head: '{Dear|Hi} <addressee>,<gap>', foot: '<gap><farewell>¶{A <job>|The <place>|A friend}' },
    body: '<event>|<event>|<reflection>|<question>?',
    decoys: ['met', 'referral', 'referral', 'office', 'fictional'],
  },
};
