// How details are written, as templates. In a code, # is a digit, ? a capital, ~ a small letter and * any of the three.

/** What a person's own details look like: anything at all. */
export const VARIED = {
  username: `<first>{.|_|}<last>{|<digits>|<digits>}
    <initial><last>{|<digits>}
    <last><first>{|<digits>}
    {<first>|<last>}{<digits>|<digits>|<year>|}
    <word>{_||}<word>{|<digits>}
    <invented>{|<digits>|.<invented><digits>}
    ~~~~~{~|~~~|~~~~~}<digits>
    {??|?}<year>
    <first>_<word>|x<word>x<digits>|the{_|}<word><digits>`,
  email: `<mailbox>@<provider>
    <mailbox>@<provider>
    <mailbox>@example.{com|org|net}
    <mailbox>@<surname>{|-<surname>}.{com|com|org|net|info|biz|<country>}
    <mailbox>@{<surname>|student.<invented>|<invented>}.{edu|com|ac.uk|<country>}`,
  mailbox: '<username>|<username>|<first>{.|_|}<last>|<last><first>|<first><digits>|{##|}{?|??}{|##|<year>}',
  url: `<scheme>{www.|}<social>{<username>|<word><word>}{|/|}
    <scheme>{www.|}<social>{<username>|<word><word>}
    <scheme>{www.|}linkedin.com/in/<first>{-|}<last>{|/|-#~##~#}
    <scheme>{www.|}<surname>{|-<surname>}.{com|com|net|org|info|biz|co.uk}/<path>
    <scheme>{www.|}<surname>-<surname>.{com|com|net|org|co}/<path>
    <scheme>{<first><last>|<username>}.{com|me|dev|github.io|wordpress.com|blogspot.com|substack.com}{|/<path>}
    https://{youtu.be/|www.youtube.com/watch?v=|drive.google.com/file/d/|miro.com/app/board/}***********`,
  path: '<folder>/{|<folder>/|<folder>/<folder>/}{<folder>|<folder>/|<folder>{.html|.php|.htm|.jsp|.asp}|<word>-<word>}',
  folder:
    'blog|posts|tags|category|main|app|list|search|explore|wp-content|about|home|index|portfolio|profile|work|<word>',
  phone: `<localPhone>|<localPhone>|<localPhone>
    {|+1-|001-}###-###-####{||x###|x####|x#####}
    (###){| }###-####{||x###|x#####}
    ###.###.####{||x###|x####}
    +{2|3|4|5|6|8|9}#{|(0)| }#########{|#}
    {0|}########{|##}`,
  id: `######{|##|###|######|######|#########}
    #########{|#|###}
    ###-##-####|###{.| }##{.| }####|### ### ####|####-####-####
    ###.####.####.##|###-####-####-##|### #### #### ##|###.###.###-##
    ## ## ## ## {?##|###} #|##.##.##.##.?##.#|# ## ## ##### ### ##|######-####|######/####
    {?|??|???}{|-}######{|##|?}|########{?|?###}|??????##?##?###?|?? ## ## ## ?
    ********{|****|*******}|{~|~~}#######|####{/|-}???{/|-}####|{##|?~~}:########
    ?~~.?~~.##.?.##.#.???|?~~-?~~-##-?-##-#-???`,
};

/** What the details of colleagues, advisers and offices tend to look like: tidy, and made from their names. */
export const STOCK = {
  username: '<first>{_|.|}<last>{|<digits>}|<initial><last>{|<digits>}|{<first>|<last>}{_|}<trade>|<word><digits>',
  email: `{<first>.<last>|<first>.<last>|<initial><last>|<first><last>|<first>}@<domain>
    {<first>.<last>|<initial><last>|<first>_<last>}@<domain>
    <first>{.|}<last>{|<digits>|<trade>}@{gmail.com|outlook.com|email.com|yahoo.com|example.com}`,
  url: `https://{www.|}linkedin.com/in/<first>{|-}<last>{|/|<trade>}
    <scheme>{www.|}<social><first><last>{|<digits>}
    <scheme>{www.|}{<first>|dr|}<last>{|<trade>}.com{|/|/blog}`,
  phone: `{+1 |+1-||}{2|3|4|6|7|8}{0|1}#-{555|555|###|123}-{####|01##|1234|4567}
    {+1 |}({2|3|4|6|7|8}##) {555|###}-####|555-{###-|}####|+1 ### ### ####|1-8{00|88}-###-####
    +{44 20|61 2|49 30|91 22} #### ####|0##{-| }###{-| }####`,
  id: '{??|???|?}{-|}{####|#####|12345|123456}|{20##|??}-{####|######}|{12345|98765}{|6|67|####}|#######',
  address: `{1##|1##|4##|7##|1###|####} {Main|Oak|Elm|Maple|Park|Pine|Market|High|Cedar|Church|Lake|First} <road>{|, Suite #0#}{|, <bigCity> #####|, <bigCity> #####|, <bigCity>}`,
};

export const OFFICE = {
  email: '{info|support|help|contact|hr|admin|office|billing|service|admissions|team|sales|complaints}@<domain>',
  username: '<trade>{_|}{official|hq|team|help|daily}|<word><trade>',
};

export const PARTS = {
  digits: '#|##|##|###|<year>',
  year: '19{6|7|8|9}#|200#',
  scheme: 'https://|https://|https://|https://|http://|',
  provider: `gmail.com|gmail.com|yahoo.com|hotmail.com|outlook.com|aol.com|icloud.com|protonmail.com|gmx.<country>|live.com
    mail.com|yandex.com|zoho.com|tutanota.com`,
  country: 'de|fr|es|it|nl|in|br|dk|se|pl|ca|mx',
  social: `facebook.com/|instagram.com/|twitter.com/|x.com/|github.com/|tiktok.com/{@|}|youtube.com/{@|c/|user/|}|medium.com/@
    behance.net/|pinterest.com/|reddit.com/user/|soundcloud.com/|twitch.tv/`,
  trade: 'law|legal|health|care|clinic|tech|consulting|finance|design|realty|coach|advisors|media|tax|travel|fitness',
  domain: `{<word>|<last>|city|abc|the|}<trade>{|group|firm|services|center}.{com|com|org|net}
    {company|university|hospital|agency|school|bank|firm|council}.{com|org|edu|gov}`,
  road: 'St|Street|Street|Ave|Avenue|Road|Rd|Drive|Blvd|Lane',
  bigCity: `New York, NY|Los Angeles, CA|Chicago, IL|Houston, TX|Boston, MA|Seattle, WA|Austin, TX|San Francisco, CA
    Portland, OR|Miami, FL|Atlanta, GA|Springfield, MO|Anytown, USA`,
};

const NORTH_AMERICAN = `<street>{ | |, |¶}<city>, <state> <zip>
  <street>{ | |, |¶}<city>, <state> <zip>
  <street>{ | |, |¶}<city>, <state> <zip>
  <street>{|, <city>}
  {<street> <city>, <state>|{PSC ####, Box|Unit #### Box|P.O. Box} #### {APO AE|DPO AA|FPO AP|<city>, <state>}} <zip>`;
const CITY_FIRST = '<street>{, |, | |¶}<city>{ |, }<zip>|<street>, <city>';
const CODE_FIRST = '<street>{ | |, |¶}<zip> <city>';
const WITH_PROVINCE = '<street>{ |, |¶}<zip>{, | }<city>{ (??)| (??)|}';

/** Faker's locales that write in Latin letters, by how they order an address. */
export const LOCALES = [
  { weight: 8, value: { address: NORTH_AMERICAN, names: ['en_US', 'en_US', 'en_US', 'en_US', 'en_CA', 'en_AU'] } },
  { weight: 3, value: { address: CITY_FIRST, names: ['en_GB', 'en_IN', 'en_IN', 'en_NG', 'en_ZA', 'en_GH', 'id_ID'] } },
  { weight: 3, value: { address: CITY_FIRST, names: ['es', 'es', 'es_MX', 'pt_BR', 'vi'] } },
  { weight: 3, value: { address: CODE_FIRST, names: ['de', 'de_AT', 'fr', 'fr', 'da', 'da', 'nl', 'sv', 'nb_NO'] } },
  { weight: 1, value: { address: CODE_FIRST, names: ['fi', 'pl', 'tr', 'ro', 'cs_CZ', 'hr', 'lv', 'hu', 'pt_PT'] } },
  { weight: 1, value: { address: WITH_PROVINCE, names: ['it'] } },
] as const;
