// Clauses without personal details. They are full of what could be taken for one: figures, places, brands and links.
export const PROSE = {
  when: `last {week|month|year|spring|winter}|in <month>{| <year>}|on <month> <small>{|, <year>}|on <weekday>|recently|on <date>
    {two|three|six|a few|<small>} {days|weeks|months} ago|at first|earlier this year|back in <year>|yesterday`,
  month: 'January|February|March|April|May|June|July|August|September|October|November|December',
  weekday: 'Monday|Tuesday|Wednesday|Thursday|Friday|Saturday',
  link: 'However,|Also,|Meanwhile,|In the end|Honestly,|For context,|Unfortunately,|Since then|In addition,|Even so,|So|Anyway,',
  feeling:
    'worried|confused|frustrated|hopeful|exhausted|unsure|overwhelmed|curious|stuck|embarrassed|determined|at a loss',
  money: '{$|$|€|£|USD |Rs. }{<small>0|<small>,000|<small>,500|<small>9.99|<small> million}',
  brand: `Google|Amazon|Excel|Zoom|Slack|IBM|Toyota|IKEA|Airbnb|PayPal|Netflix|WhatsApp|Salesforce|Microsoft Teams|SAP|Uber
    Johnson & Johnson|Wells Fargo|Walt Disney World|Mayo Clinic|Morgan Stanley|Coursera|Miro|LinkedIn|YouTube`,
  site: `{https://|https://www.|https://www.|http://www.|www.}<siteName>{|/|/<slug>|/{resources|guides|news|articles|help}/<slug>}
    https://en.wikipedia.org/wiki/<slug>|https://doi.org/10.<small>0<small>/<slug>.<year>`,
  siteName: `hbr.org|who.int|nytimes.com|gov.uk|bbc.com|forbes.com|ted.com|mit.edu|cdc.gov|investopedia.com|webmd.com|ideo.com
    <placeSlug>{|online|help|direct|group}.{com|org|gov}|<thingSlug>{guide|advice|experts|hub|101}.{com|org|net}
    <placeSlug>.{com|org}|<thingSlug>{tips|center|info}.com`,
  event: `<trouble>|<trouble> <when>|<when> <trouble>|things were fine until <trouble>
    I {have been|was|am still} {dealing with|waiting for|struggling with|reading up on} {the|my|a new} <thing>{| for <small> weeks}
    I {have worked|work|started out|trained} as a <job> {in <city>|at <company>|for <small> years|near <city>, <country>}
    the <place> {promised|refused|forgot|agreed|offered} to {review|replace|explain|look at|cancel} {the|my|our} <thing>
    {my|our|the} <expert> {said|insists|warned me|doubts|wrote} that {<trouble>|the <thing> was fine|we could <goal>}
    {it|the <thing>|the whole business} {has cost|came to|was quoted at} {about |over |}<money>{| so far| a month}
    I {am|feel|was|have been} {quite |really |a little |}<feeling> {about|by|after} {the <thing>|all this|their answer}
    {all I want is|my aim is|we set out|the plan was|it seems impossible} to <goal>
    {we|I} {moved|travelled|drove|transferred} {from <city> |}to {<city>|<country>} <when>
    I {rang|emailed|visited|wrote to|messaged} the <place> {twice|<small> times|at <small>:30|<when>} {and got nowhere|without any luck|to no effect}
    {section|page|clause|table|form|room} {<small>|<small>.<small>|<small>-<small>|B<small>} {says otherwise|was no help|covers the <thing>}
    {we|they|I} {rely on|switched to|tried|compared it with} <brand>{| and <brand>}{| for the <thing>}
    {<company>|the <place>} {took over|handles|was hired for|sent} the <thing> <when>
    {only |about |}{<small>%|<small> of <small>0|<small>,<small>00} {people|cases|customers|replies} {were affected|came back|improved}{| between <year> and <year>| in <year>-<year>}
    I {would rather not|do not want to|cannot} {share|give out|remember|change} my {phone number|address|username|email|real name|ID}{| here}
    my {name|email|number|address|account|profile} {is|was} {misspelt|missing|out of date|wrong|still listed} on the <thing>
    I{'m| am} {writing|asking|posting|new|not sure|sorry|Canadian|Indian|<small>|based in <city>|from <country>} {and|but} {I need|would like|hope} to <goal>
    {friends|relatives|people at work} {keep telling me|think I ought|urged me} to {wait|complain|ask a <expert>|start again}
    nothing in {my background|the paperwork|<field>} prepared me for {this|the <thing>|what came next}
    the {ISO 9001|COVID-19|GDPR|B2B|Q3|24/7|401(k)|Windows 11|v2.4.1} {rules|figures|issue|side} made the <thing> harder`,
  question: `{what|which} {options|steps|risks|alternatives} {should I consider|am I missing|are there} {here|with the <thing>|if I want to <goal>}
    {is it|would it be} {normal|wise|too late|realistic|worth it} to {<goal>|challenge the <thing>|see another <expert>}
    {how|where} {do|can|should} {I|a <job>} {begin|<goal>|find a good <expert>}
    has anyone {else |}{seen this|dealt with a <place> like this|managed to <goal>}
    could {you|someone} {explain|check|walk me through} {the <thing>|why <trouble>}`,
  tool: `{mind mapping|storytelling|visualization|a learning launch|journey mapping|brainstorming|rapid prototyping}
    {Design Thinking|a SWOT analysis|Lean Six Sigma|Scrum|the Five Whys|assumption testing|a Gantt chart|Kanban}`,
  reflection: `{I|we|our team} {chose|applied|selected|experimented with} <tool> {to|in order to|because we had to} <goal>
    the {challenge|problem|brief|hard part} was {to <goal>|that <trouble>}
    <tool> {helped us|allowed me to|made everyone|pushed the group to} {see the whole picture|question old habits|listen to users|agree on priorities}
    we {interviewed|observed|surveyed|invited} <small> {stakeholders|colleagues|users|volunteers} {at the <place>|in <city>|over two weeks}
    {the main insight|what surprised me|the lesson|one finding} was {that <trouble>|how little we knew about the <thing>|the value of empathy}
    {next time|in future|looking back,} I would {involve the <expert> sooner|test on a smaller scale|combine it with <tool>}
    {ideas|notes|answers} were {grouped|ranked|sketched|shared} {on a whiteboard|by theme|in <brand>|with sticky notes}
    in <field>, {innovation|progress|trust|good practice} {depends on|begins with|suffers without} {evidence|small experiments|honest feedback}
    <event>|<event>`,
  pitch: `I {bring|have|offer} <small> years {of experience in <field>|as a <job>}{| at <company>}
    {at <company>|in my last post} I {led|redesigned|looked after} the <thing> and helped to <goal>
    I {studied|hold a degree in|took a course on} <field> {in <city>|at the University of <city>}{| in <year>}
    I {am fluent in|also speak} {Spanish|French|Hindi|German|Arabic} and {know|use} <brand> {well|daily}
    your <place> {appeals to me|stands out} because it {tries|knows how} to <goal>
    <event>`,
  source: `{there is|I found|I read|they publish} {a guide|an article|a checklist|a study|a video} {about|on} {the <thing>|<field>} {at|on|here:} <site>
    {according to|going by|as explained on} <site>, {<trouble>|one can <goal>}
    the <place>{'s web site|'s page| portal} {(<site>)|at <site>} {says little|lists the fees|was down}
    {see|source:|more at|details are on|you can also look at|I have checked|I often use} <site>{| and <site>}
    {<company>|the <place>} {has a site,|is online at|posts updates on} <site>`,
};
