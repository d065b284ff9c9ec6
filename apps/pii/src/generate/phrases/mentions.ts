// Clauses that give a detail. The author and the decoys share most frames, so the owner is all that differs.
import type { Kind } from '../../types.ts';

export type Channel = Exclude<Kind, 'name'>;

/** `noun` names the detail, `reach` uses it on <me>, and `state` is a clause that only suits this kind. */
export const CHANNELS: Record<Channel, { noun: string; reach: string; state: string; label: string }> = {
  email: {
    noun: '{|personal |work |private |new }{email|email address|e-mail|mail ID|inbox}',
    label: 'Email|E-mail|Mail|Email address|Contact',
    reach: '{email|write to|mail|contact|reach|cc} <me> {at|on|via}|{drop|send} <me> a {line|note|message} at',
    state: `the {confirmation|reply|report|reminder} {went|was sent|should go} to <my> {inbox|address}{,| at|} <value>
      <I> {signed up|registered|wrote in|sent the <thing>} {with|from|using} <value>`,
  },
  phone: {
    noun: '{|personal |direct |home |office }{phone|phone number|number|mobile|cell|line|telephone|WhatsApp}',
    label: 'Phone|Tel|Tel.|Mobile|Cell|Ph|Contact no.|WhatsApp',
    reach: '{call|ring|text|phone|reach|contact} <me> {at|on}|give <me> a {call|ring} {at|on}',
    state: `<I> {called|rang|texted|left a voicemail} from <value>
      {calls|texts|codes} to <my> {phone|mobile|number}{,| at| on|} <value> {go unanswered|keep coming|never arrive}`,
  },
  username: {
    noun: '{|<network> |<network> |online |forum }{username|handle|user name|screen name|login|account|profile|alias}',
    label: 'Username|User|Handle|Login|<network>',
    reach: '{find|follow|message|DM|add|look for|ping} <me> {on <network> |online |here |}{as|at|under|@|via}',
    state: `<I> {posted|commented|logged in|registered|shared it|signed in} {on <network> |}{as|under|under the name|with} <value>
      <I> <am> {known as |active as ||}<value> {on <network>|online|in the group|on this site}`,
  },
  url: {
    noun: '{|personal |own |professional }{website|blog|portfolio|page|profile|site|<network> page|<network> profile|channel}',
    label: 'Website|Blog|Portfolio|Web|Profile|Link|<network>',
    reach: '{find|follow|visit|read about|connect with|learn more about} <me> {at|on|via|here:}',
    state: `<I> {wrote about|documented|posted|described|uploaded} {it|the <thing>|the whole story|some photos} {at|on|on <my> blog,} <value>
      <my> {work|notes|projects|background|videos} {can be seen|can be viewed|went up} {at|on} <value>`,
  },
  address: {
    noun: '{|home |postal |mailing |current |office |billing }address|{home|flat|house|apartment|office|residence|studio}',
    label: 'Address|Home|Postal address|Location|Residence',
    reach:
      '{visit|write to|meet|find|reach|come and see} <me> at|{post|send|mail} {it|the <thing>|the papers} to <me> at',
    state: `<I> {moved to|settled at|used to live at|rented a place at|stayed at|grew up at|set up shop at} <value>
      <I> <am> {living|based|located|staying|residing|working} at <value>
      <my> {home|house|office|flat|property|business}{| is| which is| located| situated} at <value>{| needs work| is close to the <place>}`,
  },
  id: {
    noun: `{student|employee|patient|member|customer|policy|account|tax|passport|licence|case|social security} {ID|number|ID number|no.}
      {|personal |unique |national }{ID|identifier|identification number|reference|PIN|code}`,
    label: 'ID|Student ID|Roll No.|Reg. no|Employee number|Reference|Member ID|PIN',
    reach: '{look <me> up|identify <me>|find <me> in the system|verify <me>} {by|with|under|using}',
    state: `<I> <am> {registered|enrolled|listed|insured|on file} {under|as|with|under number} <value>
      <my> {file|record|card|badge|<thing>} {shows|carries|is marked|is tied to|is numbered} <value>`,
  },
};

export const MENTIONS = {
  network: 'Instagram|Twitter|Reddit|GitHub|LinkedIn|Facebook|Discord|TikTok|Telegram|Skype|YouTube|social media',
  please: 'please|you {can|may|could}|feel free to|do|kindly|it is best to|anyone can|just|you are welcome to',
  why: `|||| if {anything is unclear|that is easier|you have ideas|needed}| {after|before} <small>pm| {any time|on weekdays|directly}
    {| {about|regarding|to go over} the <thing>| for {details|a copy|the full history|follow-up}}`,
  detail: `<my> <noun> is <value>|<my> <noun>{ is:|:|, for the record, is| has changed to} <value>
    <please> <reach> <value><why>|<please> <reach> <value><why>|<please> <reach> <value> or <second>
    <I> can {be reached|be contacted|be found} {at|on|through|via} <value>{| or <second>}<why>
    <state>|<state>|<state>
    <my> <noun>{, <value>,| (<value>)| <value>| - <value> -} {is on the <thing>|was given to the <place>|no longer works|appears in their records|is the one to use}
    the <place> {has|asked for|mixed up|confirmed|published|keeps using} <my> <noun>{,| as|:|, which is|} <value>
    {use|try|note|quote|here is|check} <my> <noun>{,|:| at|} <value>{| or <second>}
    <value> is <my> <noun>{|, and <value2> is <my> <noun2>}
    <I> {gave them|shared|entered|listed|provided} <my> <noun>{ (<value>)|, <value>,| <value>} {and <my> <noun2> <value2>|<when>|on the form}`,
  second: '<value2>|{at|on|via|through} <value2>|{use|try|through|on} <my> <noun2>{,|| at} <value2>|<reach2> <value2>',

  /** Authors drop their own details in with hardly a cue. */
  aside: `<event>{ at| via| on| through| under| from| with| using} {|my |my <noun> }<value>
    <event> (<value>)|<event>, <value>, {and|but|so} <event>
    {my|our} <thing>{,| at| under| linked to| filed under} <value>{,|} {is overdue|was flagged|is still pending|has the details}
    I {kept track of|followed up on|discussed|raised|asked about} {it|the <thing>|this} {at|on|via|through|over|using} {my |}<value>
    {replies|answers|questions|any advice} {to|via|at} <value>{|, please| or <value2>}`,
  self: `{my name is|my name's|I am|I'm|I'm|this is|call me|I go by|my full name is|it's} <name>{|, a <job>| and I am a <job>| from <city>}
    {I am|I'm|this is} <name>{,| and|, and} <event>
    <name> here{|, a <job>|, and <event>}
    I, <name>, {confirm|believe|was told|must admit|declare} that <event>
    {as|speaking as|being} {|a <job>, }<name>, I {hope|need|have tried} to <goal>
    the <thing> {is in|was issued in|bears|is under} my name{,|:|} <name>
    {my|the} <expert> {said|asked|wrote|told me}{,|:} "{<first>, <question>?|Well done, <first>.|Dear <name>, <trouble>.}"
    {our team|the group} {was|consisted of} {me, <name>,|myself (<name>)} and {two others|a <expert>}
    {people|friends|they} {know me as|call me|have me down as} {<first>|<name>}
    {the <thing> was|it was} {signed|prepared|submitted|written} by {me, |myself, |}<name>
    {I am|I'm|this is} <handle>{|, a <job>| and <event>|, <name>}`,

  relation: `{my|our|their|the} <expert>|{my|our|their|the} <expert>|a {local|respected|senior|well-known} <expert>
    my {friend|colleague|neighbour|sister|brother|boss|cousin|assistant|partner|classmate}|the <place>'s {director|secretary|representative}`,
  who: '<name>|<name>|<relation>{,|} <name>|<relation>, <name>|{Dr.|Dr|Mr.|Ms.|Mrs.|Prof.} {<name>|<last>}|<name> {from|of|at} <company>',
  met: `I {spoke to|consulted|heard from|was referred to|met|have asked|wrote to|plan to see} <who>{| <when>}
    <who> {suggested|doubts|explained|mentioned|thinks} that {<trouble>|we could <goal>|I should wait}
    {a <expert>|someone|a man|a woman} {named|called} <name> {handled|looked at|knows about} the <thing>
    {thanks to|according to|with help from|unlike} <who>, <event>
    <name>, {a <expert>|who runs the <place>|an expert in <field>}, {disagrees|was very helpful|has seen this before}`,
  referral: `<met>{, and|;|. Also,| and} <detail>|<met>{, and|;| -} <detail>
    {<please>|I tried to|I was told to|I might} {contact|ask|reach out to|consult|get hold of} <who>{ at| on| via|,|:} <value>{| or <second>}<why>
    I {spoke to|copied in|contacted|got a reply from|was put in touch with} <who>{ (<value>)| (<value>, <value2>)| at <value>|, <value>,} {<when>|about the <thing>}
    <met>{, whose <noun> is|, who can be reached at|, who is at|, reachable on} <value>{| or <second>}
    <name>'s <noun> is <value>|{see|try|check} <name>'s <noun>{ at|,|:} <value>
    <who>{ (<value>)|, <value>,| at <value>} {recommended|has taken over|can vouch for|also questioned} the <thing>`,
  office: `{the <place>|<company>|their {support desk|head office|front desk|billing team}} {can be reached at|is at|lists|answers on|gave its <noun> as} <value>
    {the <place>'s|<company>'s|their|the company's} {|main |official }<label> is <value>
    I {contacted|tried|went to|complained to|got through to} {the <place>|<company>|customer service} {at|on|via} <value>{| <when>}
    {for bookings|in an emergency|for general enquiries}, {contact|try} {the <place>|<company>} {at|on} <value>{| or <value2>}`,

  teacher: `{Professor|Prof.|Dr.|our instructor|the lecturer,|my tutor|our teacher,} {<name>|<last>} {explained|showed|stressed|taught us} {how to <goal>|<tool>}{| in week <small>| in the video}
    {in the lecture|in the course|in module <small>|in class}{,| by| with} <name> {introduced|recommends|talks about} <tool>
    I {thank|am grateful to|learnt a lot from} {my instructor|Professor|our course leader} <name>`,
  cited: `{as|like} <name> {argues|wrote|puts it|observed}{| in <year>}, {<field> is about people|it is hard to <goal>}
    <last> {(<year>)|et al. (<year>)|and colleagues} {found|showed|report} that <trouble>
    {a book|a talk|the paper|a podcast} by <name> {inspired me|covers <tool>|changed my view of <field>}
    it is possible to <goal> (<last>, <year>)`,
  fictional: `{we created|I invented|imagine|meet|the story follows|picture} {a persona called|a character named|our fictional user,|a typical customer,} {<first>|<name>}{|, a <job> aged <small>}
    {our persona|the hero|the protagonist|the imaginary <job>}{,|} <first>{,|} {wants|struggles|sets out} to <goal>
    {in the story|in our scenario|in the novel|once upon a time}, <first> {visits the <place>|loses the <thing>|meets a <expert>}`,
};
